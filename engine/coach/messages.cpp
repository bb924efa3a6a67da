#include "engine/coach/messages.hpp"

#include <cmath>

namespace fivefold::coach {
namespace {

/// Appends a sentence on `WinPlan::method` to `text`.
Message append_win_method(const Message& text, Tactic method) {
    switch (method) {
        case Tactic::Four: return join_sentences(text, Message("The win comes from one four after another."));
        case Tactic::DoubleThree:
            return join_sentences(text, Message("The win builds up to two open threes at once."));
        case Tactic::FourThree:
            return join_sentences(text, Message("The win builds up to a four and an open three at once."));
        case Tactic::DoubleFour:
            return join_sentences(text, Message("The win builds up to two fours at once."));
        default: return text;
    }
}

Message describe_allowed_win(const WinPlan& plan, const MessageArguments& names) {
    switch (plan.decisive_tactic) {
        case Tactic::OpenFour:
            return Message("It lets {player} make an open four, which cannot be stopped.", names);
        case Tactic::DoubleFour: return Message("It lets {player} make two fours at once.", names);
        case Tactic::FourThree:
            return Message("It lets {player} make a four and an open three at once.", names);
        case Tactic::DoubleThree: return Message("It lets {player} make two open threes at once.", names);
        default: break;
    }
    const int count = plan.proof.move_count;
    const Message outcome =
        plan.proof.is_length_attained()
            ? Message::with_plural("It lets {player} force a win in {count} move.",
                                   "It lets {player} force a win in {count} moves.", count, names)
            : Message::with_plural("It lets {player} force a win in at most {count} move.",
                                   "It lets {player} force a win in at most {count} moves.", count, names);
    return append_win_method(outcome, plan.method);
}

Message describe_attack(Tactic tactic, const MessageArguments& names) {
    switch (tactic) {
        case Tactic::None: return Message("{point} is the engine's choice.", names);
        case Tactic::OpenTwo: return Message("{point} makes an open two.", names);
        case Tactic::DoubleOpenTwo: return Message("{point} makes open twos on several lines.", names);
        case Tactic::Three: return Message("{point} makes a three, a stone short of a four.", names);
        case Tactic::OpenThree: return Message("{point} makes an open three.", names);
        case Tactic::Four: return Message("{point} makes a four, which must be blocked.", names);
        case Tactic::DoubleThree:
            return Message("{point} makes two threats at once, two open threes.", names);
        case Tactic::FourThree:
            return Message("{point} makes two threats at once, a four and an open three.", names);
        case Tactic::DoubleFour: return Message("{point} makes two threats at once, two fours.", names);
        case Tactic::OpenFour:
            return Message("{point} makes an open four: only one end can be blocked, so it wins next move.",
                           names);
        default: return Message("{point} wins: it completes the line.", names);
    }
}

/// Follows another sentence about the same move.
Message describe_additional_attack(Tactic tactic) {
    switch (tactic) {
        case Tactic::OpenTwo: return Message("It also makes an open two.");
        case Tactic::DoubleOpenTwo: return Message("It also makes open twos on several lines.");
        case Tactic::Three: return Message("It also makes a three, a stone short of a four.");
        case Tactic::OpenThree: return Message("It also makes an open three.");
        case Tactic::DoubleThree: return Message("It also makes two open threes at once.");
        case Tactic::FourThree: return Message("It also makes a four and an open three at once.");
        case Tactic::DoubleFour: return Message("It also makes two fours at once.");
        default: return Message("It also makes a four, which must be blocked.");
    }
}

Message describe_defence(Defence defence, const MessageArguments& names) {
    switch (defence.tactic) {
        case Tactic::Five:
            return defence.is_partial
                       ? Message("{point} blocks a four, but {opponent} has another way to make five.", names)
                       : Message("{point} blocks {opponent}'s four.", names);
        case Tactic::OpenFour:
            return defence.is_partial ? Message("{point} blocks one of {opponent}'s threats.", names)
                                      : Message("{point} blocks {opponent}'s open three.", names);
        case Tactic::DoubleFour: return Message("{point} stops {opponent} making two fours at once.", names);
        case Tactic::FourThree:
            return Message("{point} stops {opponent} making a four and an open three at once.", names);
        case Tactic::DoubleThree:
            return Message("{point} stops {opponent} making two open threes at once.", names);
        case Tactic::Four: return Message("{point} takes a point where {opponent} could make a four.", names);
        case Tactic::OpenThree:
            return Message("{point} takes a point where {opponent} could make an open three.", names);
        default: return Message("{point} takes a point where {opponent} could make an open two.", names);
    }
}

Message describe_winning_fork(Tactic fork, int count, const MessageArguments& names) {
    if (fork == Tactic::DoubleThree) {
        return Message::with_plural(
            "{point} makes two threats at once, two open threes, and starts a forced win in {count} move.",
            "{point} makes two threats at once, two open threes, and starts a forced win in {count} moves.",
            count, names);
    }
    if (fork == Tactic::DoubleFour) {
        return Message::with_plural(
            "{point} makes two threats at once, two fours, and starts a forced win in {count} move.",
            "{point} makes two threats at once, two fours, and starts a forced win in {count} moves.", count,
            names);
    }
    return Message::with_plural(
        "{point} makes two threats at once, a four and an open three, and starts a forced win in {count} "
        "move.",
        "{point} makes two threats at once, a four and an open three, and starts a forced win in {count} "
        "moves.",
        count, names);
}

Message describe_clue(PuzzleClue clue, const MessageArguments& names) {
    if (clue.blocks_four && clue.tactic != Tactic::Five) {
        return Message("{opponent} has a four. Block it first.", names);
    }
    switch (clue.tactic) {
        case Tactic::Five: return Message("Look for four of your stones on one line, with room for a fifth.");
        case Tactic::OpenFour: return Message("Make a four that is open at both ends.");
        case Tactic::DoubleFour: return Message("Look for a point that makes two fours at once.");
        case Tactic::FourThree:
            return Message("Look for a point that makes a four and an open three at once.");
        case Tactic::DoubleThree: return Message("Look for a point that makes two open threes at once.");
        case Tactic::Four: return Message("Make a four, so that the answer is forced.");
        case Tactic::OpenThree: return Message("Make an open three that leads to more threats.");
        default: return Message("The next move is a quiet one, which prepares a threat.");
    }
}

/// `count` is the number of moves that were allowed after the validated move of `player`.
Message describe_validation(const MoveValidation& validation, Color player, int count,
                            const Notation& notation) {
    using enum MoveValidation::Verdict;
    if (validation.verdict == Unproved) {
        return Message("The engine cannot prove that it wins in time.");
    }
    if (validation.verdict == Loses) {
        return describe(validation.loss_cause, notation);
    }
    const MessageArguments names = notation.make_arguments(player, validation.line.front());
    if (validation.verdict == Correct) {
        return Message::with_plural("{opponent} answers {point}. Now win in {count} move.",
                                    "{opponent} answers {point}. Now win in {count} moves.", count, names);
    }
    if (count == 0) {
        return Message("It does not make five, and {opponent} answers {point}.", names);
    }
    const Message text =
        validation.verdict == Refuted
            ? Message::with_plural("{opponent} answers {point}, and there is no win in {count} more move.",
                                   "{opponent} answers {point}, and there is no win in {count} more moves.",
                                   count, names)
            : Message::with_plural(
                  "{opponent} answers {point}, and the engine finds no win in {count} more move.",
                  "{opponent} answers {point}, and the engine finds no win in {count} more moves.", count,
                  names);
    const auto too_slow = Message("The move does win, but too slowly.");
    return validation.wins_too_slowly ? join_sentences(text, too_slow) : text;
}

}  // namespace

MessageArguments Notation::make_arguments(Color color, Point point, MessageArguments arguments) const {
    arguments.insert(arguments.end(), {{"player", color_names[color]},
                                       {"opponent", color_names[get_opponent(color)]},
                                       {"point", format_point(point, board_size)}});
    return arguments;
}

Message append_sentence(const std::optional<Message>& text, const Message& sentence) {
    return text ? join_sentences(*text, sentence) : sentence;
}

Message describe_percentage(double fraction) {
    return Message("{percent}%", {{"percent", std::lround(fraction * 100)}});
}

std::string format_line(std::span<const Point> line, int board_size) {
    std::string text;
    for (const Point point : line) {
        text += (text.empty() ? "" : " ") + format_point(point, board_size);
    }
    return text;
}

Message describe(const Proof& proof, const Notation& notation) {
    const MessageArguments names = notation.make_arguments(proof.winner, proof.line.front());
    const int count = proof.move_count;
    if (count == 1) {
        return Message("{point} wins at once.", names);
    }
    return proof.is_length_attained()
               ? Message::with_plural("{point} starts a forced win in {count} move.",
                                      "{point} starts a forced win in {count} moves.", count, names)
               : Message::with_plural("{point} starts a forced win in at most {count} move.",
                                      "{point} starts a forced win in at most {count} moves.", count, names);
}

Message describe(const LossCause& cause, const Notation& notation) {
    using enum LossCause::Kind;
    const MessageArguments names = notation.make_arguments(cause.plan.proof.winner);
    switch (cause.kind) {
        // TRANSLATORS: "It" is a move. {player} and {opponent} are names of colours, such as Black.
        case UnblockedFour: return Message("It leaves {player}'s four unblocked.", names);
        case UnblockedOpenThree: return Message("It leaves {player}'s open three unblocked.", names);
        case WinningBlock:
            return join_sentences(Message("It makes a four, but the block wins."),
                                  describe_allowed_win(cause.plan, names));
        default: return describe_allowed_win(cause.plan, names);
    }
}

Message describe_missed_win(const WinPlan& plan, const Notation& notation) {
    const MessageArguments names = notation.make_arguments(plan.proof.winner);
    switch (plan.decisive_tactic) {
        case Tactic::Five: return Message("{player} had the chance to make five in a row.", names);
        case Tactic::OpenFour:
            return Message("{player} had the chance to make an open four, which cannot be stopped.", names);
        case Tactic::DoubleFour: return Message("{player} had the chance to make two fours at once.", names);
        case Tactic::FourThree:
            return Message("{player} had the chance to make a four and an open three at once.", names);
        case Tactic::DoubleThree:
            return Message("{player} had the chance to make two open threes at once.", names);
        default: break;
    }
    const int count = plan.proof.move_count;
    const Message outcome =
        plan.proof.is_length_attained()
            ? Message::with_plural("{player} had the chance to force a win in {count} move.",
                                   "{player} had the chance to force a win in {count} moves.", count, names)
            : Message::with_plural("{player} had the chance to force a win in at most {count} move.",
                                   "{player} had the chance to force a win in at most {count} moves.", count,
                                   names);
    return append_win_method(outcome, plan.method);
}

Message describe(const Hint& hint, const Notation& notation) {
    const MessageArguments names = notation.make_arguments(hint.color, hint.point);
    if (hint.is_first_move) {
        return Message("{point} is in the centre, where lines have the most room.", names);
    }
    if (hint.defence.tactic == Tactic::Five && hint.attack != Tactic::Five) {
        return describe_defence(hint.defence, names);
    }
    if (hint.attack >= Tactic::OpenFour) {
        return describe_attack(hint.attack, names);
    }
    if (const auto& win = hint.proof; win && win->winner == hint.color) {
        if (!is_fork(hint.attack)) {
            return describe(*win, notation);
        }
        return win->is_length_attained()
                   ? describe_winning_fork(hint.attack, win->move_count, names)
                   : join_sentences(describe(*win, notation), describe_additional_attack(hint.attack));
    }
    // Denying an open two is mentioned only if the move makes nothing.
    const bool has_attack = hint.attack != Tactic::None;
    const bool has_defence = hint.defence.tactic > (has_attack ? Tactic::OpenTwo : Tactic::None);
    Message text = has_defence ? describe_defence(hint.defence, names) : describe_attack(hint.attack, names);
    if (has_defence && has_attack) {
        text = join_sentences(text, describe_additional_attack(hint.attack));
    }
    const auto warning = Message("It is the best try, though {opponent} can force a win.", names);
    return hint.proof ? join_sentences(text, warning) : text;
}

Message describe(const PuzzleGrade& grade) {
    switch (grade.kind) {
        case PuzzleGrade::Kind::Fives: return Message("Five in a row");
        case PuzzleGrade::Kind::OpenFours: return Message("Unstoppable fours");
        case PuzzleGrade::Kind::Forks: return Message("Two threats at once");
        case PuzzleGrade::Kind::Combinations: return Message("Combinations");
        case PuzzleGrade::Kind::Attacks: return Message("Attacks");
        default: return Message("Long attacks");
    }
}

Message describe_goal(const PuzzleGrade& grade) {
    const MessageArguments range{{"min", grade.min_move_count}, {"max", grade.max_move_count}};
    if (grade.kind == PuzzleGrade::Kind::LongAttacks) {
        // TRANSLATORS: The numbers count moves.
        return Message("Win in {min} or more", range);
    }
    switch (grade.max_move_count - grade.min_move_count) {
        case 0: return Message("Win in {min}", range);
        case 1: return Message("Win in {min} or {max}", range);
        default: return Message("Win in {min} to {max}", range);
    }
}

Message describe_heading(const PuzzleGrade& grade, std::size_t puzzle_index) {
    const std::size_t number = puzzle_index - grade.first_index + 1;
    return Message("{grade}, {number} of {total}",
                   {{"grade", describe(grade)}, {"number", number}, {"total", grade.puzzle_count}});
}

CoachMessage describe(const PuzzleSession& session, const Notation& notation) {
    using enum CoachMessage::Tone;
    using enum PuzzleSession::State;
    const Color player = session.get_player_color();
    const int move_count = session.get_remaining_move_count();
    const MessageArguments names = notation.make_arguments(player, session.get_played_move());
    const std::string solution = format_line(session.get_winning_line(), notation.board_size);
    switch (session.get_state()) {
        case Solved: return {Message("Solved"), describe_winning_lines(session.get_displayed_game()), Good};
        case Thinking: return {Message("{point}", names), Message("{opponent} is thinking.", names)};
        case Solution: return {Message("The solution"), Message("{moves}.", {{"moves", solution}})};
        default: break;
    }
    if (const auto& validation = session.get_validation()) {
        const bool is_correct = validation->is_correct();
        const Message text =
            describe_validation(*validation, player, move_count - (is_correct ? 0 : 1), notation);
        return is_correct ? CoachMessage{Message("{point} is right", names), text, Good}
                          : CoachMessage{Message("{point} is not it", names),
                                         join_sentences(text, Message("Try again.")), Bad};
    }
    if (const auto& clue = session.get_clue()) {
        const auto point = session.get_hint_point();
        const Message advice = point ? Message("Play {point}.", notation.make_arguments(player, *point))
                                     : Message("Ask again to see the point.");
        return {Message("Hint"), join_sentences(describe_clue(*clue, names), advice)};
    }
    return {Message::with_plural("{player} to win in {count} move", "{player} to win in {count} moves",
                                 move_count, names),
            move_count == 1 ? Message("Make five in a row.")
                            : Message("Find a move that wins against every defence.")};
}

}  // namespace fivefold::coach
