#include "engine/coach/puzzle_validation.hpp"

#include "engine/position/move_generation.hpp"

namespace fivefold::coach {
namespace {

constexpr AnalysisLimits validation_limits{800'000};
constexpr AnalysisLimits fallback_limits{6'000'000};
constexpr AnalysisLimits reply_limits{100'000};

/// `best_reply`, then the replies to a four or an open three, or else all candidate moves.
std::vector<Point> list_defences(const Game& game, Point best_reply) {
    const engine::Position position(game);
    if (const engine::Cell forced = engine::find_forced_move(position); forced != engine::no_cell) {
        return {best_reply, engine::to_point(forced)};
    }
    std::vector<Point> points{best_reply};
    for (const engine::Cell cell : position.faces_open_three()
                                       ? engine::generate_open_three_defences(position)
                                       : position.get_candidate_cells()) {
        points.push_back(engine::to_point(cell));
    }
    return points;
}

/// Returns nothing if every listed defence still loses within `remaining_move_count`.
std::optional<MoveValidation> find_refutation(PositionAnalyzer& analyzer, const Game& game,
                                              int remaining_move_count) {
    using enum MoveValidation::Verdict;
    const Color player = get_opponent(game.get_color_to_move());
    const PositionEvaluation evaluation = analyzer.evaluate_position(game, reply_limits);
    if (const auto& loss = evaluation.proof; loss && loss->winner != player) {
        constexpr int max_displayed_moves = 4;
        return MoveValidation{
            Loses, loss->move_count <= max_displayed_moves ? loss->line : std::vector{loss->line[0]},
            classify_loss(game, *loss)};
    }
    for (const Point reply : list_defences(game, evaluation.line.front())) {
        const auto win =
            analyzer.find_win_within(play_move(game, reply), player, remaining_move_count, reply_limits);
        if (!win.proof) {
            return MoveValidation{
                win.is_ruled_out ? Refuted : NoWinFound, {reply}, {}, evaluation.is_won_by(player)};
        }
    }
    return std::nullopt;
}

}  // namespace

Proof shorten_proof(PositionAnalyzer& analyzer, const Game& game, Proof proof, AnalysisLimits limits) {
    while (const auto shorter =
               analyzer.find_win_within(game, proof.winner, proof.move_count - 1, limits).proof) {
        proof = *shorter;
    }
    return proof;
}

Proof find_longest_defence(PositionAnalyzer& analyzer, const Game& game, Proof proof, AnalysisLimits limits) {
    int longest = 0;
    for (const Point reply : list_defences(game, proof.line.front())) {
        const Game next = play_move(game, reply);
        if (longest == proof.move_count ||
            analyzer.find_win_within(next, proof.winner, longest, limits).proof) {
            continue;
        }
        if (const auto win =
                analyzer.find_win_within(next, proof.winner, proof.move_count, fallback_limits).proof) {
            const Proof shortest = shorten_proof(analyzer, next, *win, limits);
            if (shortest.move_count > longest) {
                longest = shortest.move_count;
                proof.line = prepend_move(reply, shortest.line);
            }
        }
    }
    return proof;
}

MoveValidation validate_puzzle_move(PositionAnalyzer& analyzer, const Game& game, int remaining_move_count,
                                    std::optional<Proof> proof) {
    const Color player = get_opponent(game.get_color_to_move());
    if (!proof) {
        proof = analyzer.find_win_within(game, player, remaining_move_count, validation_limits).proof;
    }
    if (!proof) {
        if (const auto refutation = find_refutation(analyzer, game, remaining_move_count)) {
            return *refutation;
        }
        proof = analyzer.find_win_within(game, player, remaining_move_count, fallback_limits).proof;
    }
    if (!proof) {
        return {MoveValidation::Verdict::Unproved};
    }
    return {MoveValidation::Verdict::Correct,
            find_longest_defence(analyzer, game, *proof, reply_limits).line};
}

}  // namespace fivefold::coach
