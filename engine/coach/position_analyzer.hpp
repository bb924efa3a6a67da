#pragma once

#include <algorithm>
#include <stop_token>

#include "engine/search/solver.hpp"
#include "game/base/task_runner.hpp"

namespace fivefold::coach {

/// A win that holds against every defence. The coach says "forced" or "loses" only with a proof.
struct Proof {
    Color winner = Color::Black;
    int move_count = 0;         ///< Upper bound on the winner's remaining moves.
    int attack_move_count = 0;  ///< Excludes the moves that only block the loser's fours.
    std::vector<Point> line;    ///< Ends with the five.

    /// Whether `line` is as long as `move_count` allows. Requires `winner` to be the colour to move.
    bool is_length_attained() const { return (std::ssize(line) + 1) / 2 == move_count; }
};

/// Converts Black's win probability to that of `color`. It is its own inverse.
constexpr double get_probability_for(Color color, double probability) {
    return color == Color::Black ? probability : 1 - probability;
}

/// Keeps an estimate away from 0 and 1, which are reserved for proofs.
constexpr double clamp_win_probability(double probability) {
    return std::clamp(probability, 0.01, 0.99);
}

struct PositionEvaluation {
    double win_probability = 0.5;  ///< Black's.
    std::vector<Point> line;       ///< The principal variation. Empty only when the game is over.
    std::optional<Proof> proof;

    double get_probability(Color color) const { return get_probability_for(color, win_probability); }
    bool is_won_by(Color color) const { return proof && proof->winner == color; }
    /// All of a proved `line`, but only the first moves of an estimated one, since the rest are unreliable.
    std::vector<Point> get_display_line() const {
        return {line.begin(), proof || line.size() < 5 ? line.end() : line.begin() + 5};
    }
};

/// A candidate move, evaluated for the colour that plays it.
struct Suggestion {
    std::vector<Point> line;  ///< Starts with the move.
    double win_probability = 0.5;
    int win_distance = 0;  ///< Moves to a proved win if positive, or to a proved loss if negative.

    Point get_move() const { return line.front(); }
};

Game play_move(Game game, Point move);
Game get_game_prefix(Game game, int move_count);
std::vector<Point> prepend_move(Point move, std::vector<Point> continuation);

/// Limits for one search. Without a `timeout`, the result is the same on every machine.
struct AnalysisLimits {
    std::uint64_t max_nodes = 0;
    std::optional<Milliseconds> timeout;
};

/// Runs the engine's search and solver on the calling thread, keeping their transposition tables between
/// calls. After a stop request every call returns at once, with a result that must be discarded.
class PositionAnalyzer {
public:
    /// If neither member is set, the search reached its limits first.
    struct BoundedProof {
        std::optional<Proof> proof;
        bool is_ruled_out = false;
    };

    explicit PositionAnalyzer(std::stop_token stop_token = {}) : stop_token_(std::move(stop_token)) {}

    bool is_stopped() const { return stop_token_.stop_requested(); }

    PositionEvaluation evaluate_position(const Game& game, AnalysisLimits limits);
    /// The three best moves, best first; fewer if all others lose at once. Requires an unfinished `game`.
    std::vector<Suggestion> find_suggestions(const Game& game);
    /// Whether `winner`, to move or not, makes five within `max_moves` of its own moves.
    BoundedProof find_win_within(const Game& game, Color winner, int max_moves, AnalysisLimits limits);

private:
    static constexpr std::size_t table_bytes = 8 * engine::megabyte;

    /// The shortest proof found within `limits`, for either colour.
    std::optional<Proof> find_proof(const Game& game, AnalysisLimits limits);
    engine::SearchLimits to_search_limits(AnalysisLimits limits) const;

    std::stop_token stop_token_;
    engine::Searcher searcher_{table_bytes};
    engine::Solver solver_{table_bytes};
};

/// Runs `analyze(PositionAnalyzer&)` on the thread of `runner`, with an analyzer that lives only there and
/// only for that call. `analyze` must capture by value.
void submit_analysis(TaskRunner& runner, auto analyze, auto on_result) {
    auto task = [analyze = std::move(analyze)](const std::stop_token& stop_token) {
        PositionAnalyzer analyzer(stop_token);
        return analyze(analyzer);
    };
    runner.submit(std::move(task), std::move(on_result));
}

}  // namespace fivefold::coach
