#pragma once

#include <algorithm>
#include <bit>

#include "engine/search/search_node.hpp"

// The search's pruning, reduction and extension heuristics. None can produce a mate score. Each Elo figure is
// the loss when that heuristic alone is disabled, with an error of ±45: see docs/engine.md.

namespace fivefold::engine::pruning {

/// The static evaluation cannot prune a PV node, or be compared with a mate bound.
inline bool allows_static_pruning(const SearchNode& node) {
    return !node.is_pv_node && !is_mate_score(node.window.alpha) && !is_mate_score(node.window.beta);
}

/// In a win probe, static pruning compares the attacker's evaluation with this instead of the mate bound.
inline constexpr Score win_probe_min_eval = 500;

/// Reverse futility pruning: `static_eval` exceeds beta by a depth-dependent margin. 80 Elo.
inline bool should_apply_reverse_futility(const SearchNode& node) {
    const Score margin = (node.faces_open_three ? 100 : 0) + 45 * node.depth / one_ply;
    if ((-node.window).is_win_probe()) {
        return node.static_eval - margin >= -win_probe_min_eval;
    }
    return allows_static_pruning(node) && node.static_eval - margin >= node.window.beta;
}

/// Razoring: `static_eval` is below alpha by a depth-dependent margin, so only VCF is searched. 50 Elo.
inline bool should_apply_razoring(const SearchNode& node) {
    const Score margin = 50 + 60 * node.depth / one_ply;
    if (node.window.is_win_probe()) {
        return node.static_eval + margin <= win_probe_min_eval;
    }
    return allows_static_pruning(node) && node.static_eval + margin <= node.window.alpha;
}

/// Late move pruning (LMP), by move count and by `policy_gap`, the next move's policy score below the best
/// one's. Disabled while every move so far loses. 370 Elo.
inline bool should_prune_late_moves(const SearchNode& node, int policy_gap) {
    const int max_move_count = 3 + node.depth / one_ply + (node.is_pv_node ? 2 : 0);
    const int max_policy_gap = 400 + 60 * node.depth / one_ply;
    return !is_loss(node.best_score) && (node.move_count >= max_move_count || policy_gap > max_policy_gap);
}

/// Approximates 16 * log2(`n`) for `n` >= 1 in integers, so that it is identical on every platform.
constexpr int get_scaled_log2(unsigned n) {
    const int integer_part = static_cast<int>(std::bit_width(n)) - 1;
    return 16 * (integer_part - 1) + static_cast<int>(16 * n >> integer_part);
}

/// Late move reduction (LMR), by depth, move count and `policy_gap`. Elo within the error.
inline Depth get_late_move_reduction(const SearchNode& node, int policy_gap) {
    if (node.move_count == 0) {
        return 0;
    }
    const Depth move_count_reduction =
        get_scaled_log2(node.depth / one_ply + 1) * get_scaled_log2(node.move_count + 1) * 6 / 256;
    const Depth policy_reduction = std::min(policy_gap, 1200) * 11 / score_per_logit;
    const Depth total =
        move_count_reduction + policy_reduction + (node.is_cut_node ? 12 : 0) - (node.is_pv_node ? 12 : 0);
    if (total < one_ply / 2) {
        return 0;
    }
    // A proof often needs a move with a low policy score, so the attacker's moves are reduced less.
    return node.window.is_win_probe() ? total * 6 / 10 : total;
}

/// Internal iterative reduction (IIR), for a node without a TT move: one ply, if `depth` exceeds 3 plies. Elo
/// within the error.
inline Depth get_internal_iterative_reduction(const SearchNode& node) {
    return node.depth > 3 * one_ply ? one_ply : 0;
}

/// An open three has few defences, so they are searched even just past the horizon. Elo within the error.
inline Depth apply_open_three_extension(Depth depth) {
    return depth > -one_ply ? std::max(depth, 1) : depth;
}

/// The forced block of a four costs no depth, and extends by a fraction of a ply. Elo within the error, but
/// without it the solver proves about half as many hard wins.
inline Depth apply_forced_block_extension(Depth depth) {
    return depth + 6;
}

/// LMP and LMR for the root, whose moves are ordered by earlier iterations. Elo within the error.
inline int get_root_move_count_limit(int depth_in_plies) {
    return 8 + 3 * depth_in_plies;
}

inline Depth get_root_late_move_reduction(int depth_in_plies, int move_count) {
    return move_count < 2 ? 0
                          : (get_scaled_log2(move_count) + 8) * (get_scaled_log2(depth_in_plies) + 8) / 128;
}

}  // namespace fivefold::engine::pruning
