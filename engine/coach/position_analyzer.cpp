#include "engine/coach/position_analyzer.hpp"

namespace fivefold::coach {
namespace {

using engine::Position;

std::optional<Proof> make_proof(Position position, const engine::Solution& solution) {
    if (solution.verdict == engine::Verdict::Unknown || solution.line.empty()) {
        return std::nullopt;
    }
    const Color mover = position.get_side_to_move();
    const Color winner = solution.verdict == engine::Verdict::Win ? mover : get_opponent(mover);
    Proof proof{winner, solution.move_count, solution.move_count, solution.line};
    for (const Point move : solution.line) {
        const engine::Cell cell = engine::to_cell(move);
        if (position.get_side_to_move() != winner &&
            position.get_threat(cell, get_opponent(winner)) >= engine::Threat::Four) {
            --proof.attack_move_count;
        }
        position.make_move(cell);
    }
    return proof;
}

}  // namespace

Game play_move(Game game, Point move) {
    game.make_move(move);
    return game;
}

Game get_game_prefix(Game game, int move_count) {
    while (game.get_move_count() > move_count) {
        game.undo_move();
    }
    return game;
}

std::vector<Point> prepend_move(Point move, std::vector<Point> continuation) {
    continuation.insert(continuation.begin(), move);
    return continuation;
}

PositionEvaluation PositionAnalyzer::evaluate_position(const Game& game, AnalysisLimits limits) {
    PositionEvaluation evaluation;
    if (!game.is_over()) {
        const engine::SearchResult result = searcher_.search(Position(game), to_search_limits(limits));
        const double probability = engine::to_win_probability(result.get_score());
        evaluation = {clamp_win_probability(get_probability_for(game.get_color_to_move(), probability)),
                      result.variations.front().moves};
        if (std::abs(result.get_score()) < engine::max_eval) {
            return evaluation;
        }
    }
    if (const auto proof = find_proof(game, limits)) {
        evaluation = {get_probability_for(proof->winner, 1), proof->line, proof};
    }
    return evaluation;
}

std::vector<Suggestion> PositionAnalyzer::find_suggestions(const Game& game) {
    constexpr AnalysisLimits search_limits{600'000, Milliseconds(500)};
    constexpr AnalysisLimits proof_limits{150'000, Milliseconds(150)};
    const engine::SearchResult result =
        searcher_.search(Position(game), to_search_limits(search_limits), {.multi_pv_count = 3});
    std::vector<Suggestion> suggestions;
    for (const auto& [line, score] : result.variations) {
        const double probability = engine::to_win_probability(score);
        Suggestion suggestion{line, clamp_win_probability(probability)};
        const bool is_clamped = suggestion.win_probability != probability;
        if (const auto proof =
                is_clamped ? find_proof(play_move(game, line[0]), proof_limits) : std::nullopt) {
            suggestion.line = prepend_move(line[0], proof->line);
            suggestion.win_distance =
                proof->winner == game.get_color_to_move() ? proof->move_count + 1 : -proof->move_count;
        }
        suggestions.push_back(std::move(suggestion));
    }
    // Short wins rank above 1 and short losses below 0, with the estimates between them.
    std::ranges::stable_sort(suggestions, std::greater(), [](const Suggestion& move) {
        const int distance = move.win_distance;
        return distance == 0 ? move.win_probability : (distance > 0 ? 1 : 0) + 1.0 / distance;
    });
    return suggestions;
}

std::optional<Proof> PositionAnalyzer::find_proof(const Game& game, AnalysisLimits limits) {
    if (game.is_over()) {
        const auto winner = game.get_winner();
        return winner ? std::optional(Proof{*winner}) : std::nullopt;
    }
    const Position position(game);
    return make_proof(position, solver_.solve_shortest(position, to_search_limits(limits)));
}

PositionAnalyzer::BoundedProof PositionAnalyzer::find_win_within(const Game& game, Color winner,
                                                                 int max_moves, AnalysisLimits limits) {
    if (game.get_winner() == winner) {
        return {Proof{winner}};
    }
    if (game.is_over() || max_moves < 1) {
        return {.is_ruled_out = true};
    }
    const Position position(game);
    const auto solution = solver_.solve_within(position, winner, max_moves, to_search_limits(limits));
    return {make_proof(position, solution),
            solution.verdict == engine::Verdict::Unknown && solution.is_exact};
}

engine::SearchLimits PositionAnalyzer::to_search_limits(AnalysisLimits limits) const {
    return {.max_time = limits.timeout, .soft_nodes_per_thread = limits.max_nodes, .stop_token = stop_token_};
}

}  // namespace fivefold::coach
