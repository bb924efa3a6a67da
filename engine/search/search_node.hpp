#pragma once

#include "engine/eval/score.hpp"
#include "engine/position/cell.hpp"

namespace fivefold::engine {

/// Remaining depth in fractional plies, so that reductions and extensions can be less than a ply.
using Depth = int;

inline constexpr Depth one_ply = 16;
inline constexpr int max_search_depth = 100;  ///< In plies.
/// The nominal depth of an exhaustive search, which only mate distance pruning ends.
inline constexpr Depth exhaustive_depth = 1000 * one_ply;

enum class SearchMode {
    Play,       ///< Selective. May report a loss without searching beyond the candidate cells.
    Proof,      ///< Searches every defence, so mate scores are sound. May miss a win.
    Exhaustive  ///< Sound and complete. Requires a null window at a mate score.
};

/// The open interval (`alpha`, `beta`). The search is fail-soft: a score outside it is a bound.
struct SearchWindow {
    Score alpha = -infinite_score;
    Score beta = infinite_score;

    SearchWindow operator-() const { return {-beta, -alpha}; }
    SearchWindow to_null_window() const { return {alpha, alpha + 1}; }
    bool is_null_window() const { return beta - alpha == 1; }
    /// Whether this null window tests only for a forced win, at any distance.
    bool is_win_probe() const { return is_null_window() && beta == min_win_score; }
};

/// The state of one node while its moves are searched.
struct SearchNode {
    SearchWindow window;
    Depth depth = 0;
    bool is_cut_node = false;  ///< A fail-high is expected.
    bool faces_open_three = false;
    Score static_eval = 0;
    bool is_pv_node = !window.is_null_window();

    bool has_only_forced_defences = false;  ///< Every move that was not generated is proved to lose.
    Score best_score = -infinite_score;
    Cell best_move = no_cell;
    int move_count = 0;
    CellSet searched_moves;

    bool has_beta_cutoff() const { return best_score >= window.beta; }
};

}  // namespace fivefold::engine
