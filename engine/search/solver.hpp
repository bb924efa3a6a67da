#pragma once

#include <vector>

#include "engine/search/searcher.hpp"
#include "game/base/enum_names.hpp"

namespace fivefold::engine {

/// For the side to move.
enum class Verdict { Win, Loss, Unknown };

constexpr auto get_enum_names(Verdict /*tag*/) {
    return std::to_array<std::string_view>({"win", "loss", "unknown"});
}

/// A win or a loss is proved against every legal reply.
struct Solution {
    Verdict verdict = Verdict::Unknown;
    /// An upper bound on the winner's remaining moves, including the one that completes five.
    int move_count = 0;
    /// The moves up to the five, against the longest defence found, so it may be shorter than `move_count`
    /// implies. Only the stop token truncates it.
    std::vector<Point> line;
    /// No win is shorter than `move_count` or, for `Unknown`, none exists within the requested move count.
    bool is_exact = false;
    std::uint64_t node_count = 0;
};

/// Proves wins and losses. Its transposition table persists between calls. Each call requires an empty cell
/// and no five on the board, and slightly exceeds `limits` to extract the line.
class Solver {
public:
    explicit Solver(std::size_t table_bytes = default_table_bytes) : table_(table_bytes) {}

    /// Stops at the first proof, which may not be the shortest.
    Solution solve(const Position& position, const SearchLimits& limits);

    /// Shortens the proof until it is exact or `limits` are exhausted.
    Solution solve_shortest(const Position& position, const SearchLimits& limits);

    /// Tests whether `winner`, to move or not, completes five within `max_move_count` of its own moves.
    /// `Unknown` is a disproof only if `is_exact`, which takes about fifty times longer for each move beyond
    /// five.
    Solution solve_within(const Position& position, Color winner, int max_move_count,
                          const SearchLimits& limits);

private:
    TranspositionTable table_;
};

}  // namespace fivefold::engine
