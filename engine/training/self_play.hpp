#pragma once

#include <iosfwd>

#include "engine/levels/engine.hpp"

namespace fivefold::engine {

/// Games between two difficulties from an empty board, with alternating colours.
struct LevelMatchConfig {
    Difficulty player;
    Difficulty opponent;
    int board_size = 0;
    int game_count = 0;
    std::uint64_t seed = 0;
    SearchLimits limits;  ///< Per move.
};

/// From the perspective of `LevelMatchConfig::player`.
struct LevelMatchResult {
    int win_count = 0;
    int draw_count = 0;
    int loss_count = 0;
    std::vector<Clock::duration> move_times;

    /// In [0, 1], with a draw counted as 0.5.
    double get_score() const {
        return (win_count + draw_count / 2.0) / (win_count + draw_count + loss_count);
    }
};

LevelMatchResult play_level_match(const LevelMatchConfig& config);

/// Generates 3 to 8 clustered random stones, anywhere on the board, that a search of `node_count` nodes
/// scores within ±`max_score`. Requires `size` >= 9.
Game generate_balanced_opening(int size, Random& random, Searcher& searcher, std::uint64_t node_count = 2000,
                               Score max_score = 150);

/// A self-play game from a random opening.
struct TrainingGame {
    Game game;                  ///< Counts as a draw if it has no winner.
    std::vector<Score> scores;  ///< The search score of each move after the opening, for the side to move.

    int get_opening_length() const { return game.get_move_count() - static_cast<int>(scores.size()); }
    bool operator==(const TrainingGame&) const = default;
};

/// `node_count` is the soft node limit per move.
TrainingGame play_training_game(int size, std::uint64_t node_count, Random& random, Searcher& searcher);

/// One line: the format version, the board size, the moves as pos text, the scores, and the terminator ".".
std::string serialize_training_game(const TrainingGame& game);

/// Skips unterminated lines, which a killed writer leaves behind.
Result<std::vector<TrainingGame>> read_training_games(std::istream& lines);

}  // namespace fivefold::engine
