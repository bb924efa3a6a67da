#include "engine/coach/attempt.hpp"

namespace fivefold::coach {
namespace {

constexpr AnalysisLimits attempt_limits{300'000};
/// Ruling a win out takes an exhaustive search, and so far more nodes than finding one.
constexpr AnalysisLimits rule_out_limits{2'000'000};
/// How far below the best move's win probability a correct attempt may be.
constexpr double probability_tolerance = 0.12;

/// Searches for an opponent's win after `move` that is as short as the one after the move played. Returns an
/// undecided result unless the move played is a proved loss.
PositionAnalyzer::BoundedProof find_equal_loss(PositionAnalyzer& analyzer, const Game& game,
                                               const CriticalMove& original, Point move) {
    const std::optional<Proof>& loss = original.after.proof;
    if (!loss || loss->winner == original.color) {
        return {};
    }
    const AnalysisLimits limits = original.objective == Objective::Resist ? rule_out_limits : attempt_limits;
    return analyzer.find_win_within(play_move(game, move), loss->winner, loss->move_count, limits);
}

/// The better move keeps the review's estimate and reply unless a proof replaces them.
PositionEvaluation evaluate_new_move(PositionAnalyzer& analyzer, const Game& attempted,
                                     const CriticalMove& original) {
    const bool is_better_move = attempted.get_last_move() == original.get_better_move();
    PositionEvaluation evaluation = analyzer.evaluate_position(attempted, attempt_limits);
    if (is_better_move && !evaluation.proof) {
        evaluation.win_probability = clamp_win_probability(original.before.win_probability);
        if (const std::vector<Point>& line = original.before.line; line.size() > 1) {
            evaluation.line.assign(line.begin() + 1, line.end());
        }
    }
    if (const auto& win = original.before.proof; win && win->winner == original.color && !evaluation.proof) {
        const Proof rest{win->winner, win->move_count - 1};
        evaluation.proof =
            is_better_move
                ? rest
                : analyzer.find_win_within(attempted, rest.winner, rest.move_count, attempt_limits).proof;
    }
    return evaluation;
}

/// `lasts_longer`: the attempt is proved to outlast the move played.
AttemptVerdict decide_verdict(const AttemptResult& attempt, const CriticalMove& original, bool lasts_longer) {
    using enum AttemptVerdict;
    const Color color = original.color;
    const bool is_better_move = attempt.move == original.get_better_move();
    const bool must_resist = original.objective == Objective::Resist;
    const std::optional<Proof>& game_proof = original.after.proof;
    if (attempt.evaluation.is_won_by(color)) {
        return attempt.shorter_win_length && original.after.is_won_by(color) ? WinsTooSlowly : Wins;
    }
    if (const auto& loss = attempt.evaluation.proof) {
        // A longer search may prove that even the better move loses. It is still the correct answer.
        const bool is_tougher =
            game_proof && must_resist &&
            loss->attack_move_count >= game_proof->attack_move_count + min_resistance_gain;
        return lasts_longer && (is_better_move || is_tougher) ? Resists : Loses;
    }
    if (original.objective == Objective::Win) {
        return NoWinFound;
    }
    if (must_resist && !lasts_longer) {
        return NotProvedLonger;
    }
    const double probability = attempt.evaluation.get_probability(color);
    if (is_better_move || (probability >= original.before.get_probability(color) - probability_tolerance &&
                           probability > original.after.get_probability(color))) {
        return must_resist ? Resists : original.objective == Objective::Hold ? Holds : Improves;
    }
    return game_proof ? OnlyAvoidsLoss : Weaker;
}

}  // namespace

AttemptResult evaluate_attempt(PositionAnalyzer& analyzer, const Game& game, const CriticalMove& original,
                               Point move) {
    if (move == original.played_move) {
        return {move, original.after, AttemptVerdict::SameAsGame};
    }
    const Game attempted = play_move(game, move);
    AttemptResult attempt{move, evaluate_new_move(analyzer, attempted, original)};
    PositionEvaluation& evaluation = attempt.evaluation;
    const bool is_better_move = move == original.get_better_move();
    const bool must_resist = original.objective == Objective::Resist;
    bool lasts_longer = must_resist && is_better_move;  // `verify_better_move` has proved it.
    if (!lasts_longer &&
        (must_resist || (is_better_move && evaluation.is_won_by(get_opponent(original.color))))) {
        const auto [loss, is_ruled_out] = find_equal_loss(analyzer, game, original, move);
        lasts_longer = is_ruled_out;
        if (loss && !evaluation.proof) {
            evaluation = {get_probability_for(loss->winner, 1), loss->line, loss};
        }
    }
    const std::optional<Proof>& proof = evaluation.proof;
    const std::optional<Proof>& best = original.before.proof;
    if (proof && proof->winner == original.color && best && best->move_count <= proof->move_count) {
        attempt.shorter_win_length = best->move_count;
    }
    attempt.verdict = decide_verdict(attempt, original, lasts_longer);
    if (proof && attempt.verdict == AttemptVerdict::Loses) {
        attempt.loss_cause = classify_loss(attempted, *proof);
    }
    return attempt;
}

bool verify_better_move(PositionAnalyzer& analyzer, const Game& game, const CriticalMove& original) {
    if (original.objective == Objective::Win) {
        return true;
    }
    const auto equal_loss = find_equal_loss(analyzer, game, original, original.get_better_move());
    return original.objective == Objective::Resist ? equal_loss.is_ruled_out : !equal_loss.proof;
}

}  // namespace fivefold::coach
