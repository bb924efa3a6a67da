#include "engine/coach/messages.hpp"

namespace fivefold::coach {
namespace {

using enum AttemptVerdict;
using enum CriticalMoveKind;
using Mode = ReviewSession::Mode;
using Tone = CoachMessage::Tone;

/// Adds `{number}`, `{better}`, and the win probabilities `{before}` and `{after}` to the usual arguments.
MessageArguments make_critical_arguments(const CriticalMove& move, const Notation& notation) {
    return notation.make_arguments(move.color, move.played_move,
                                   {{"number", move.move_number},
                                    {"better", format_point(move.get_better_move(), notation.board_size)},
                                    {"before", describe_percentage(move.before.get_probability(move.color))},
                                    {"after", describe_percentage(move.after.get_probability(move.color))}});
}

Message describe_probability(const std::string& color_name, double probability) {
    return Message("{player}'s winning chances are {percentage}.",
                   {{"player", color_name}, {"percentage", describe_percentage(probability)}});
}

Message describe_verdict(AttemptVerdict verdict, const MessageArguments& names) {
    switch (verdict) {
        case Wins: return Message("{point} wins", names);
        case Resists: return Message("{point} is tougher", names);
        case Holds: return Message("{point} holds", names);
        case Improves: return Message("{point} is better", names);
        case WinsTooSlowly: return Message("{point} is slower", names);
        case Loses: return Message("{point} loses", names);
        case SameAsGame: return Message("{point} is the move from the game", names);
        case OnlyAvoidsLoss: return Message("{point} is a step forward", names);
        default: return Message("{point} is not it", names);
    }
}

std::optional<Message> describe_shortcoming(const AttemptResult& attempt) {
    switch (attempt.verdict) {
        case NoWinFound: return Message("The engine finds no forced win after it.");
        case NotProvedLonger: return Message("The engine cannot prove that it lasts longer.");
        case OnlyAvoidsLoss: return Message("It avoids that loss, but there is a stronger move.");
        case Weaker: return Message("There is a stronger move.");
        default: return std::nullopt;
    }
}

Message describe_reason(const AttemptResult& attempt, const CriticalMove& move, const Notation& notation) {
    const std::optional<Proof>& proof = attempt.evaluation.proof;
    if (attempt.verdict == SameAsGame) {
        return describe(move, notation);
    }
    if (!proof) {
        const double probability = attempt.evaluation.get_probability(move.color);
        return append_sentence(describe_shortcoming(attempt),
                               describe_probability(notation.color_names[move.color], probability));
    }
    if (proof->winner != move.color) {
        return attempt.loss_cause ? describe(*attempt.loss_cause, notation)
                                  : Message("{player} can still win, but it is much harder to see how.",
                                            notation.make_arguments(proof->winner));
    }
    Message text = proof->move_count == 0 ? Message("It completes the line.")
                                          : Message::with_plural("It starts a forced win in {count} move.",
                                                                 "It starts a forced win in {count} moves.",
                                                                 proof->move_count + 1);
    if (const auto count = attempt.shorter_win_length) {
        // TRANSLATORS: "One" is a forced win.
        return join_sentences(text, Message::with_plural("There is one in {count} move.",
                                                         "There is one in {count} moves.", *count));
    }
    return text;
}

Message describe_better_move(const CriticalMove& move, const Notation& notation) {
    if (const auto& proof = move.before.proof; proof && proof->winner == move.color) {
        return describe(*proof, notation);
    }
    const MessageArguments names = make_critical_arguments(move, notation);
    return move.objective == Objective::Resist
               ? Message("{better} was the tougher defence.", names)
               : Message("{better} was better, with winning chances of {before}.", names);
}

CoachMessage describe_evidence_line(const CriticalMove& move, const Notation& notation) {
    const std::vector<Point> line = move.get_evidence_line();
    if (line.size() < 2) {
        return {Message("The move played"), describe(move, notation)};
    }
    MessageArguments names = notation.make_arguments(move.color, move.played_move);
    names.emplace_back("reply", format_point(line[1], notation.board_size));
    names.emplace_back("last", format_point(line.back(), notation.board_size));
    if (!move.after.is_won_by(get_opponent(move.color))) {
        const auto text = Message(
            "After {point}, {opponent} plays {reply}. The stones show the best play for both sides.", names);
        return {Message("How {opponent} can answer", names), text};
    }
    const auto long_win = Message(
        "After {point}, {opponent} plays {reply} and wins by force, here with five at {last}.", names);
    const auto immediate_win = Message("After {point}, {opponent} plays the fifth stone at {last}.", names);
    return {Message("How {opponent} wins", names), line.size() > 2 ? long_win : immediate_win};
}

CoachMessage describe_exploration(const Game& game, const Notation& notation) {
    if (const auto winner = game.get_winner()) {
        return {Message("{player} wins", notation.make_arguments(*winner)), describe_winning_lines(game)};
    }
    const MessageArguments names = notation.make_arguments(game.get_color_to_move());
    return {Message("Exploring"),
            game.is_over() ? Message("The board is full.")
                           : Message("{player} to move. The percentages are {player}'s chances.", names)};
}

/// For a position of the reviewed game that does not follow a critical move.
CoachMessage describe_position(const Game& game, const Review& review, const Notation& notation) {
    const int ply = game.get_move_count();
    if (ply == 0) {
        return {Message("The empty board"), Message("Step through the game, or place a stone to explore.")};
    }
    std::optional<Message> text;
    const std::optional<double> probability = review.win_probabilities[ply];
    if (game.is_over()) {
        text = game.get_winner() ? describe_winning_lines(game) : Message("The board is full.");
    } else if (probability && clamp_win_probability(*probability) != *probability) {
        text = Message("{player} has a forced win.",
                       notation.make_arguments(*probability > 0.5 ? Color::Black : Color::White));
    } else if (probability) {
        text = describe_probability(notation.color_names[Color::Black], *probability);
    }
    if (ply + 1 == std::ssize(review.win_probabilities) && review.progress == 1 &&
        review.critical_moves.empty()) {
        text = append_sentence(text, Message("No single move stands out in this game."));
    }
    return {describe_heading(ply, game.get_moves().back(), notation), text};
}

}  // namespace

Message describe(CriticalMoveKind kind) {
    switch (kind) {
        case LosingMove: return Message("Losing move");
        case QuickLoss: return Message("Quick loss");
        case AllowedWin: return Message("Allowed a forced win");
        case MissedWin: return Message("Missed a forced win");
        default: return Message("Mistake");
    }
}

Message describe(Objective objective) {
    switch (objective) {
        case Objective::Win: return Message("Can you find the winning move?");
        case Objective::Resist: return Message("Can you find a tougher defence?");
        case Objective::Hold: return Message("Can you find a move that holds?");
        default: return Message("Can you find a better move?");
    }
}

Message describe_heading(int move_number, Point move, const Notation& notation) {
    // TRANSLATORS: A move's number, point and colour, such as "14. J9, White".
    return Message("{number}. {point}, {player}", notation.make_arguments(get_color_at_ply(move_number - 1),
                                                                          move, {{"number", move_number}}));
}

Message describe_title(const CriticalMove& move, const Notation& notation) {
    const MessageArguments names = make_critical_arguments(move, notation);
    switch (move.kind) {
        case LosingMove: return Message("{number}. {point} loses the game", names);
        case QuickLoss: return Message("{number}. {point} loses quickly", names);
        case AllowedWin: return Message("{number}. {point} allows a forced win", names);
        case MissedWin: return Message("{number}. {point} misses a forced win", names);
        default: return Message("{number}. {point} is a mistake", names);
    }
}

Message describe(const CriticalMove& move, const Notation& notation) {
    const MessageArguments names = make_critical_arguments(move, notation);
    const auto drop = Message("{player}'s winning chances fall from {before} to {after}.", names);
    auto text = move.kind == Mistake ? std::optional(drop) : std::nullopt;
    if (move.loss_cause) {
        text = append_sentence(text, describe(*move.loss_cause, notation));
    }
    if (move.missed_win) {
        return append_sentence(text, describe_missed_win(*move.missed_win, notation));
    }
    const Message losing =
        move.kind == QuickLoss
            ? Message("{player} was in trouble already, but could have held out longer.", names)
            : Message("{player} was in trouble already.", names);
    return move.was_already_losing ? append_sentence(text, losing) : text.value_or(drop);
}

CoachMessage describe(const AttemptResult& attempt, const CriticalMove& move, const Notation& notation) {
    const Message title =
        describe_verdict(attempt.verdict, notation.make_arguments(move.color, attempt.move));
    Message text = describe_reason(attempt, move, notation);
    if (!attempt.evaluation.line.empty()) {
        const MessageArguments names = notation.make_arguments(move.color, attempt.evaluation.line.front());
        text = join_sentences(text, Message("{opponent} answers {point}.", names));
    }
    return attempt.is_correct()
               ? CoachMessage{title, text, Tone::Good}
               : CoachMessage{title, join_sentences(text, Message("Try another move.")), Tone::Bad};
}

Message describe(const Suggestion& suggestion) {
    const int distance = suggestion.win_distance;
    if (distance == 0) {
        return describe_percentage(suggestion.win_probability);
    }
    // TRANSLATORS: {count} is a number of moves.
    return distance > 0 ? Message::with_plural("Wins in {count}", "Wins in {count}", distance)
                        : Message::with_plural("Loses in {count}", "Loses in {count}", -distance);
}

CoachMessage describe(const ReviewSession& session, const Notation& notation) {
    const Game& game = session.get_displayed_game();
    const CriticalMove* move = session.get_critical_move();
    const Mode mode = session.get_mode();
    if (move == nullptr) {
        return mode == Mode::Exploring ? describe_exploration(game, notation)
                                       : describe_position(game, session.get_review(), notation);
    }
    if (mode == Mode::Game) {
        return {describe_title(*move, notation),
                join_sentences(describe(*move, notation), describe(move->objective)), Tone::Bad};
    }
    if (mode == Mode::Line) {
        return session.is_showing_better_move()
                   ? CoachMessage{Message("The better move"), describe_better_move(*move, notation),
                                  Tone::Good}
                   : describe_evidence_line(*move, notation);
    }
    if (const auto& attempt = session.get_attempt()) {
        return describe(*attempt, *move, notation);
    }
    const auto names = notation.make_arguments(move->color, game.get_last_move().value_or(Point{}));
    return session.is_thinking()
               ? CoachMessage{Message("{point}", names), Message("The engine is thinking.")}
               : CoachMessage{Message("Your move, as {player}", names), describe(move->objective)};
}

}  // namespace fivefold::coach
