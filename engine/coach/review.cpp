#include "engine/coach/review.hpp"

#include <map>
#include <mutex>

#include "engine/coach/attempt.hpp"
#include "engine/search/search_resources.hpp"

namespace fivefold::coach {
namespace {

constexpr AnalysisLimits first_pass_limits{80'000};
constexpr AnalysisLimits recheck_limits{200'000};
/// Consecutive positions that one analyzer evaluates, last first, so that they share transposition tables.
constexpr int batch_size = 6;
constexpr double first_pass_progress = 0.6;

PositionAnnotation annotate_position(PositionAnalyzer& analyzer, const Game& game, AnalysisLimits limits) {
    PositionAnnotation annotation{analyzer.evaluate_position(game, limits)};
    if (const auto& proof = annotation.evaluation.proof; proof && proof->winner != game.get_color_to_move()) {
        annotation.resistance = proof->attack_move_count;
    }
    return annotation;
}

/// Evaluates `game`, then the position after its best move, and searches again if that move is refuted.
PositionAnnotation recheck_position(PositionAnalyzer& analyzer, const Game& game, Point played) {
    constexpr int max_attempts = 2;
    PositionAnnotation annotation;
    for (int attempt = 0; attempt < max_attempts; ++attempt) {
        annotation = annotate_position(analyzer, game, recheck_limits);
        const Point best = annotation.evaluation.line.front();
        if (annotation.evaluation.proof || best == played) {
            break;
        }
        const PositionEvaluation after = analyzer.evaluate_position(play_move(game, best), recheck_limits);
        annotation.evaluation = {clamp_win_probability(after.win_probability),
                                 prepend_move(best, after.line)};
        if (!after.proof || after.proof->winner == game.get_color_to_move()) {
            break;
        }
        annotation.resistance = after.proof->attack_move_count;
    }
    annotation.is_checked = true;
    return annotation;
}

class Reviewer {
public:
    Reviewer(const Game& game, std::stop_token stop_token, const ReviewProgressCallback& on_progress)
        : game_(game), stop_token_(std::move(stop_token)), on_progress_(on_progress) {}

    Review run_review() {
        engine::run_in_parallel(game_.get_move_count() / batch_size + 1,
                                [this](int index) { evaluate_batch(index); });
        while (!stop_token_.stop_requested() && (recheck_critical_moves() || verify_better_moves())) {
        }
        Review review = get_partial_review();
        review.critical_moves = select_moves(&Reviewer::is_unreliable, max_critical_moves);
        review.progress = stop_token_.stop_requested() ? review.progress : 1;
        return review;
    }

private:
    /// The first `max_count` of the current critical moves that are not excluded.
    std::vector<CriticalMove> select_moves(bool (Reviewer::*is_excluded)(const CriticalMove&) const,
                                           std::size_t max_count) const {
        auto moves = select_critical_moves(game_, propagate_evaluations(game_, annotations_));
        std::erase_if(moves, std::bind_front(is_excluded, this));
        moves.resize(std::min(moves.size(), max_count));
        return moves;
    }

    void evaluate_batch(int batch_index) {
        const int last_ply = game_.get_move_count() - batch_index * batch_size;
        PositionAnalyzer analyzer(stop_token_);
        for (int ply = last_ply; ply > last_ply - batch_size && ply >= 0 && !analyzer.is_stopped(); --ply) {
            auto annotation = annotate_position(analyzer, get_game_prefix(game_, ply), first_pass_limits);
            if (!analyzer.is_stopped()) {
                const std::scoped_lock lock(mutex_);
                annotations_[ply] = std::move(annotation);
                report_progress(first_pass_progress / static_cast<double>(annotations_.size()));
            }
        }
    }

    /// Returns whether there was a move to recheck. A recheck may drop it or make an earlier move critical.
    bool recheck_critical_moves() {
        const std::vector<CriticalMove> moves = select_moves(&Reviewer::is_checked, recheck_budget_);
        recheck_budget_ -= moves.size();
        std::vector<PositionAnnotation> before(moves.size());
        std::vector<PositionAnnotation> after(moves.size());
        engine::run_in_parallel(static_cast<int>(moves.size()), [&](int index) {
            PositionAnalyzer analyzer(stop_token_);
            const Game game = get_game_prefix(game_, moves[index].move_number - 1);
            after[index] =
                annotate_position(analyzer, play_move(game, moves[index].played_move), recheck_limits);
            before[index] = recheck_position(analyzer, game, moves[index].played_move);
            const std::scoped_lock lock(mutex_);
            report_progress((1 - progress_) / 4);
        });
        for (std::size_t index = 0; index < moves.size() && !stop_token_.stop_requested(); ++index) {
            merge_annotation(moves[index].move_number - 1, before[index]);
            merge_annotation(moves[index].move_number, after[index]);
        }
        return !moves.empty();
    }

    /// Returns whether there was a move to verify. Rejecting one may make another critical.
    bool verify_better_moves() {
        const std::vector<CriticalMove> moves = select_moves(&Reviewer::is_verified, verification_budget_);
        verification_budget_ -= moves.size();
        engine::run_in_parallel(static_cast<int>(moves.size()), [&](int index) {
            const CriticalMove& move = moves[index];
            PositionAnalyzer analyzer(stop_token_);
            const bool is_valid =
                verify_better_move(analyzer, get_game_prefix(game_, move.move_number - 1), move);
            if (analyzer.is_stopped()) {
                return;
            }
            const std::scoped_lock lock(mutex_);
            if (is_valid) {
                verified_moves_[move.move_number] = {move.get_better_move(), move.objective};
            } else if (auto& annotation = annotations_[move.move_number - 1]) {
                annotation->is_best_move_rejected = true;
            }
        });
        return !moves.empty();
    }

    /// A proof outranks any estimate, and a checked estimate outranks an unchecked one.
    void merge_annotation(int ply, const PositionAnnotation& annotation) {
        const PositionAnnotation stored = annotations_[ply].value_or(annotation);
        const auto& old_proof = stored.evaluation.proof;
        const auto& proof = annotation.evaluation.proof;
        const bool is_better = proof ? !old_proof || proof->move_count <= old_proof->move_count
                                     : !old_proof && !stored.is_checked;
        PositionAnnotation& merged = annotations_[ply].emplace(is_better ? annotation : stored);
        merged.is_checked = stored.is_checked || annotation.is_checked;
    }

    bool is_checked(const CriticalMove& move) const {
        const auto& annotation = annotations_[move.move_number - 1];
        return annotation && annotation->is_checked;
    }

    bool is_verified(const CriticalMove& move) const {
        const auto found = verified_moves_.find(move.move_number);
        return found != verified_moves_.end() &&
               found->second == std::pair(move.get_better_move(), move.objective);
    }

    /// The first pass is reliable about a win by a single tactic, but not about which defence lasts longer.
    bool is_unreliable(const CriticalMove& move) const {
        const auto& proof = move.kind == CriticalMoveKind::MissedWin ? move.before.proof : move.after.proof;
        const bool is_single_tactic = proof && proof->attack_move_count <= max_single_tactic_length;
        return (move.objective == Objective::Resist && !is_verified(move)) ||
               !(is_checked(move) || is_single_tactic);
    }

    /// Requires `mutex_` to be locked.
    void report_progress(double increment) {
        progress_ += increment;
        if (on_progress_) {
            on_progress_(get_partial_review());
        }
    }

    Review get_partial_review() const {
        Review review{.progress = progress_};
        for (const auto& annotation : propagate_evaluations(game_, annotations_)) {
            review.win_probabilities.push_back(
                annotation ? std::optional(annotation->evaluation.win_probability) : std::nullopt);
        }
        return review;
    }

    const Game& game_;
    std::stop_token stop_token_;
    const ReviewProgressCallback& on_progress_;
    std::mutex mutex_;
    Annotations annotations_ = Annotations(game_.get_move_count() + 1);
    double progress_ = 0;
    std::size_t recheck_budget_ = 10;
    std::size_t verification_budget_ = 16;
    std::map<int, std::pair<Point, Objective>> verified_moves_;  ///< By move number.
};

}  // namespace

Review review_game(const Game& game, const std::stop_token& stop_token,
                   const ReviewProgressCallback& on_progress) {
    return Reviewer(game, stop_token, on_progress).run_review();
}

}  // namespace fivefold::coach
