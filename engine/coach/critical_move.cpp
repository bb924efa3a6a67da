#include "engine/coach/critical_move.hpp"

namespace fivefold::coach {
namespace {

using enum CriticalMoveKind;

// Win lengths, in the winner's moves.
constexpr int max_short_length = 4;
constexpr int max_findable_length = 8;
// A swing is the drop in a colour's win probability across its own move.
constexpr double large_swing = 0.25;
constexpr double small_swing = 0.1;

/// A move that may be selected as critical.
struct Candidate {
    int ply = 0;
    double swing = 0;
    CriticalMoveKind kind = Mistake;
    int win_length = 0;  ///< The `attack_move_count` of the win that was allowed or missed.

    bool is_loss() const { return kind != MissedWin && kind != Mistake; }
    /// Short wins rank highest, then large swings, then long wins.
    double get_priority() const { return kind == Mistake ? swing : 1.5 / win_length + swing / 2; }
    /// Whether both are one oversight that persisted over consecutive turns.
    bool is_duplicate_of(const Candidate& other) const {
        const int distance = std::abs(ply - other.ply);
        return (kind == other.kind || (is_loss() && other.is_loss())) && distance % 2 == 0 && distance <= 4;
    }
};

/// Whether the move that leads to `after` gives up a `win` that a player could have found.
bool is_missed_win(const Proof& win, const PositionEvaluation& after, double swing) {
    if (const auto& slower = after.proof; slower && slower->winner == win.winner) {
        const bool is_long = slower->attack_move_count > max_single_tactic_length;
        return slower->move_count > 0 && (win.move_count == 1 || (win.move_count == 2 && is_long));
    }
    return win.attack_move_count <= max_short_length ||
           (win.move_count <= max_findable_length && swing >= large_swing);
}

/// `is_final`: the game's winner stays clearly ahead from this move to the end.
std::optional<Candidate> classify_error(int ply, const PositionAnnotation& before,
                                        const PositionEvaluation& after, bool is_final) {
    const Color color = get_color_at_ply(ply);
    const double swing = before.evaluation.get_probability(color) - after.get_probability(color);
    const bool is_lost = after.is_won_by(get_opponent(color));
    const std::optional<Proof>& win = before.evaluation.proof;
    if (win && win->winner == color && !(is_lost && is_final) && is_missed_win(*win, after, swing)) {
        return Candidate{ply, swing, MissedWin, win->attack_move_count};
    }
    if (after.proof && is_lost) {
        const int length = after.proof->attack_move_count;
        if (before.resistance > max_short_length && before.resistance >= length + min_resistance_gain &&
            length <= max_single_tactic_length) {
            return Candidate{ply, swing, QuickLoss, length};
        }
        if (!before.resistance && (length <= max_short_length || (is_final && swing >= small_swing))) {
            return Candidate{ply, swing, is_final ? LosingMove : AllowedWin, length};
        }
    }
    // An estimated swing is not reported to a player who is still ahead.
    const bool is_mistake = swing >= small_swing && after.get_probability(color) < 0.5;
    return is_mistake ? std::optional(Candidate{ply, swing}) : std::nullopt;
}

bool has_better_move(const PositionAnnotation& before, Point played) {
    return before.evaluation.line.front() != played && !before.is_best_move_rejected;
}

/// In reverse order of play.
std::vector<Candidate> find_candidates(const Game& game, const Annotations& annotations,
                                       std::optional<Color> winner) {
    constexpr double min_winning_probability = 0.9;
    std::vector<Candidate> candidates;
    bool is_final = true;
    for (int ply = game.get_move_count() - 1; ply >= 0; --ply) {
        const auto& before = annotations[ply];
        const auto& after = annotations[ply + 1];
        if (before && after) {
            is_final =
                is_final && winner && after->evaluation.get_probability(*winner) >= min_winning_probability;
            const auto candidate = classify_error(ply, *before, after->evaluation, is_final);
            if (candidate && has_better_move(*before, game.get_moves()[ply])) {
                candidates.push_back(*candidate);
            }
        }
    }
    return candidates;
}

/// The last short, avoidable loss of `loser`, and the move that decided the game.
std::vector<Candidate> find_defeat_causes(std::vector<Candidate> candidates, Color loser) {
    std::erase_if(candidates, [&](const Candidate& move) { return get_color_at_ply(move.ply) != loser; });
    const auto last_short = std::ranges::find_if(candidates, [](const Candidate& move) {
        return move.is_loss() && move.win_length <= max_short_length;
    });
    auto decisive = std::ranges::find_if(candidates, [](const Candidate& move) {
        return move.swing >= (move.kind == LosingMove ? small_swing : large_swing);
    });
    if (decisive == candidates.end()) {
        decisive = std::ranges::max_element(candidates, {}, &Candidate::swing);
    }
    std::vector<Candidate> causes;
    if (last_short != candidates.end()) {
        causes.push_back(*last_short);
    }
    if (decisive != last_short) {
        causes.push_back(*decisive);
    }
    return causes;
}

std::vector<Candidate> select_candidates(std::vector<Candidate> candidates, std::optional<Color> winner) {
    auto selected = winner ? find_defeat_causes(candidates, get_opponent(*winner)) : std::vector<Candidate>{};
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::get_priority);
    for (const Candidate& move : candidates) {
        if (selected.size() < max_critical_moves && (move.kind != Mistake || move.swing >= large_swing) &&
            std::ranges::none_of(selected, std::bind_front(&Candidate::is_duplicate_of, move))) {
            selected.push_back(move);
        }
    }
    if (!selected.empty()) {
        std::ranges::sort(selected.begin() + 1, selected.end(), {}, &Candidate::ply);
    }
    return selected;
}

/// For a gradual defeat: the last move of `loser` that had a better alternative.
std::optional<Candidate> find_last_inaccuracy(const Game& game, const Annotations& annotations, Color loser) {
    constexpr double min_swing = 0.02;
    for (int ply = game.get_move_count() - 1; ply >= 0; --ply) {
        const auto& before = annotations[ply];
        const auto& after = annotations[ply + 1];
        if (get_color_at_ply(ply) != loser || !before || !after || before->resistance ||
            !has_better_move(*before, game.get_moves()[ply])) {
            continue;
        }
        const double swing =
            before->evaluation.get_probability(loser) - after->evaluation.get_probability(loser);
        if (const bool is_lost = after->evaluation.is_won_by(get_opponent(loser));
            is_lost || swing >= min_swing) {
            return Candidate{ply, swing, is_lost ? LosingMove : Mistake};
        }
    }
    return std::nullopt;
}

CriticalMove make_critical_move(const Candidate& candidate, const Game& game,
                                const Annotations& annotations) {
    const int ply = candidate.ply;
    const Color color = get_color_at_ply(ply);
    CriticalMove move{candidate.kind,
                      ply + 1,
                      color,
                      game.get_moves()[ply],
                      annotations[ply].value_or(PositionAnnotation{}).evaluation,
                      annotations[ply + 1].value_or(PositionAnnotation{}).evaluation};
    if (const auto& loss = move.after.proof; loss && loss->winner != color && move.kind != MissedWin) {
        move.loss_cause = classify_loss(get_game_prefix(game, ply + 1), *loss);
    }
    if (const auto& win = move.before.proof; win && win->winner == color && move.kind != Mistake) {
        move.missed_win = classify_win(get_game_prefix(game, ply), *win);
        move.objective = Objective::Win;
    } else if (move.kind == QuickLoss || move.before.get_probability(color) < small_swing) {
        move.was_already_losing = true;
        move.objective = move.after.is_won_by(get_opponent(color)) ? Objective::Resist : Objective::Improve;
    } else {
        move.objective = move.kind == Mistake ? Objective::Improve : Objective::Hold;
    }
    return move;
}

void propagate_backward(PositionEvaluation& before, Color color, Point played,
                        const PositionEvaluation& after) {
    const std::vector<Point> line = prepend_move(played, after.line);
    if (const auto& win = after.proof; win && win->winner == color) {
        if (!before.proof || before.proof->move_count > win->move_count) {
            before = {after.win_probability, line,
                      Proof{color, win->move_count + 1, win->attack_move_count + 1, line}};
        }
    } else if (!before.proof && (before.line.front() == played ||
                                 after.get_probability(color) > before.get_probability(color))) {
        before = {clamp_win_probability(after.win_probability), line};
    }
}

}  // namespace

std::vector<Point> CriticalMove::get_evidence_line() const {
    return kind == MissedWin ? before.get_display_line()
                             : prepend_move(played_move, after.get_display_line());
}

Annotations propagate_evaluations(const Game& game, Annotations annotations) {
    for (int ply = game.get_move_count() - 1; ply >= 0; --ply) {
        auto& before = annotations[ply];
        if (const auto& after = annotations[ply + 1]; before && after) {
            propagate_backward(before->evaluation, get_color_at_ply(ply), game.get_moves()[ply],
                               after->evaluation);
        }
    }
    // A proved loss holds after any move of the loser, even where no search has found the new line.
    for (int ply = 0; ply < game.get_move_count(); ++ply) {
        const auto& before = annotations[ply];
        auto& after = annotations[ply + 1];
        if (before && after && before->evaluation.is_won_by(get_color_at_ply(ply + 1))) {
            after->evaluation.win_probability = before->evaluation.win_probability;
        }
    }
    return annotations;
}

std::vector<CriticalMove> select_critical_moves(const Game& game, const Annotations& annotations) {
    const auto& last = annotations.back();
    std::optional<Color> winner;
    if (last && last->evaluation.proof) {
        winner = last->evaluation.proof->winner;
    }
    std::vector<Candidate> selected = select_candidates(find_candidates(game, annotations, winner), winner);
    const auto is_by_loser = [&](const Candidate& move) { return get_color_at_ply(move.ply) != winner; };
    if (winner && std::ranges::none_of(selected, is_by_loser)) {
        if (const auto inaccuracy = find_last_inaccuracy(game, annotations, get_opponent(*winner))) {
            selected.resize(std::min(selected.size(), max_critical_moves - 1));
            std::ranges::sort(selected, {}, &Candidate::ply);
            selected.insert(selected.begin(), *inaccuracy);
        }
    }
    std::vector<CriticalMove> moves(selected.size());
    std::ranges::transform(selected, moves.begin(), [&](const Candidate& move) {
        return make_critical_move(move, game, annotations);
    });
    return moves;
}

}  // namespace fivefold::coach
