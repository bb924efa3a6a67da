#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "game/rules/game.hpp"

namespace fivefold::coach {

/// A forced win for the colour to move, on the default board.
struct Puzzle {
    Game game;
    std::vector<Point> solution;  ///< Against the longest defence, up to the five.

    /// The N of "win in N".
    int get_move_count() const { return static_cast<int>(solution.size() + 1) / 2; }
};

/// Invariant under rotation, reflection, translation and move order. Saved progress uses it, so it must
/// never change.
std::string get_puzzle_key(const Game& game);

/// A version line, then a line for each puzzle: the position and the solution, in pos text.
std::string serialize_puzzles(std::span<const Puzzle> puzzles);
Result<std::vector<Puzzle>> parse_puzzles(std::string_view text);

/// Plays engine games and takes at most one proved puzzle from each, until every length from 1 to 12 has its
/// quota of `count` or about 2 * `count` games are played. Shortest first, and deterministic for a `seed`.
std::vector<Puzzle> generate_puzzles(
    int count, std::uint64_t seed, const std::function<void(int puzzle_count, int game_count)>& on_progress);

}  // namespace fivefold::coach
