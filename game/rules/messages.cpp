#include "game/rules/game.hpp"

namespace fivefold {
namespace {

/// A move joins at most two runs of four, so `length` is at most 9.
Message describe_line_length(int length) {
    switch (length) {
        case 5: return Message("Five in a row");
        case 6: return Message("Six in a row");
        case 7: return Message("Seven in a row");
        case 8: return Message("Eight in a row");
        default: return Message("Nine in a row");
    }
}

Message describe_line(const Line& winning_line, int board_size) {
    const MessageArguments arguments{{"name", describe_line_length(winning_line.length)},
                                     {"first", format_point(winning_line.first, board_size)},
                                     {"last", format_point(winning_line.get_last_point(), board_size)}};
    if (winning_line.direction.y == 0) {
        // TRANSLATORS: A list of facts. {name} is a line's name, such as "Five in a row".
        return Message("{name}, horizontal, {first} to {last}.", arguments);
    }
    return winning_line.direction.x == 0 ? Message("{name}, vertical, {first} to {last}.", arguments)
                                         : Message("{name}, diagonal, {first} to {last}.", arguments);
}

}  // namespace

Message describe(const ReplayError& error) {
    const int size = error.board_size;
    if (!error.reason) {
        return Message("The board size must be from {min} to {max}, not {size}.",
                       {{"min", min_board_size}, {"max", max_board_size}, {"size", size}});
    }
    if (error.reason == IllegalMoveReason::GameOver) {
        return Message("Play goes on after a winning line at move {number}.",
                       {{"number", error.move_number - 1}});
    }
    if (error.reason == IllegalMoveReason::OffBoard) {
        return Message("Move {number} is off the {size}×{size} board.",
                       {{"number", error.move_number}, {"size", size}});
    }
    return Message("Move {number} is on a stone, at {point}.",
                   {{"number", error.move_number}, {"point", format_point(error.point, size)}});
}

Message describe_winning_lines(const Game& game) {
    const std::vector<Line>& lines = game.get_winning_lines();
    Message message = describe_line(lines.at(0), game.get_board_size());
    for (const Line& line : std::span(lines).subspan(1)) {
        message = join_sentences(std::move(message), describe_line(line, game.get_board_size()));
    }
    return message;
}

}  // namespace fivefold
