#include "game/records/game_record.hpp"

namespace fivefold {
namespace {

Message describe_cause(const RecordError& error, const MessageArguments& values) {
    using enum RecordError::Kind;
    switch (error.kind) {
        case IllegalGame: break;
        case TooLarge: return Message("The text is over the limit of {max_mib} MiB.", values);
        case NotRegularFile: return Message("It is not a plain file.");
        case InvalidUtf16: return Message("The UTF-16 text is cut off or damaged.");
        case UnknownFormat: return Message("It does not start like a game in SGF, psq or pos text.");
        case Empty: return Message("There is no game in it.");
        case PosInvalidMove:
            return Message("Move {number} is not a point such as h8 (at character {column}).", values);
        case PosOffBoard:
            return Message(
                "Move {number} is off the {size}×{size} board, and pos text cannot name another size.",
                values);
        case PosTooManyMoves:
            return Message("There are more moves than any board has points (at character {column}).", values);
        case PsqTooLarge: return Message("The file is over the limit of {max_psq_mib} MiB for psq.", values);
        case PsqMissingSize: return Message("The first line does not give a board size such as 15x15.");
        case PsqNotSquare:
            return Message("The board in the first line is {first}×{second}, not square.", values);
        case PsqInvalidMove: return Message("Line {line} is not a move such as 8,8,120.", values);
        case PsqTruncated: return Message("The file is cut off in the middle of line {line}.", values);
        case SgfInvalidToken: return Message("This is not SGF.");
        case SgfTruncated: return Message("The file is cut off, with the game still open.");
        case SgfTooDeep: return Message("Variations are nested more than {max_depth} deep.", values);
        case SgfTooManyValues: return Message("The main line has over {max_values} values.", values);
        case SgfMissingProperty: return Message("A value has no property.");
        case SgfNotSquare: return Message("SZ is not the size of a square board.");
        case SgfKomi: return Message("This is a game of Go, since it has komi.");
        case SgfHandicap: return Message("This is a game of Go, since it has a handicap.");
        case SgfPass: return Message("This is a game of Go, since move {number} is a pass.", values);
        case SgfRepeatedPoint:
            return Message("This looks like a game of Go, since move {number} plays {point} again.", values);
        case SgfInvalidMove: return Message("Move {number} is not a point such as [hh].", values);
        case SgfBlackOutOfTurn:
            return Message("The moves do not alternate, since move {number} is Black's, out of turn.",
                           values);
        case SgfWhiteOutOfTurn:
            return Message("The moves do not alternate, since move {number} is White's, out of turn.",
                           values);
        case SgfStonesRemoved:
            return Message("Stones are taken off the board, which cannot be turned into moves.");
        case SgfSetupOffBoard: return Message("A set-up stone is not on a point of the board.");
        case SgfSetupRepeated: return Message("Two stones are set up on {point}.", values);
        case SgfSetupUnbalanced:
            return Message(
                "{first} black and {second} white set-up stones cannot be turned into alternating moves.",
                values);
    }
    if (!error.won_game) {
        return describe(error.move);
    }
    return join_sentences(
        Message(
            "Play goes on after a winning line at move {number}, so the game was played under another rule.",
            {{"number", error.won_game->get_move_count()}}),
        describe_winning_lines(*error.won_game));
}

}  // namespace

Message describe(const RecordError& error) {
    const MessageArguments values{{"number", error.move.move_number},
                                  {"size", error.move.board_size},
                                  {"point", format_point(error.move.point, error.move.board_size)},
                                  {"line", error.line_number},
                                  {"column", error.column_number},
                                  {"first", error.counts.first},
                                  {"second", error.counts.second},
                                  {"max_mib", max_record_bytes >> 20},
                                  {"max_psq_mib", max_psq_bytes >> 20},
                                  {"max_depth", max_sgf_nesting},
                                  {"max_values", max_sgf_main_line_values}};
    const Message cause = describe_cause(error, values);
    const bool has_sgf_location = error.line_number > 0 && error.column_number > 0;
    return has_sgf_location ? join_sentences(cause, Message("See line {line}, column {column}.", values))
                            : cause;
}

Message describe(const ImportNotice& notice) {
    using enum ImportNotice::Kind;
    switch (notice.kind) {
        case LaterMovesOmitted: return Message("The moves after it are left out.");
        case PossiblyTruncated: return Message("Nothing follows the last move, so the file may be cut off.");
        case ColorsSwapped: return Message("White moves first in this file, so the colours are swapped.");
        case IllegalLastMove: break;
    }
    return join_sentences(describe(notice.move), Message("The game opens up to the move before it."));
}

Message describe(const std::optional<MatchResult>& result, int move_count,
                 const PerColor<std::string>& winner_names) {
    if (!result || !result->winner) {
        return is_finished(result)
                   ? Message::with_plural("Drawn after {count} move", "Drawn after {count} moves", move_count)
                   : Message::with_plural("Unfinished after {count} move", "Unfinished after {count} moves",
                                          move_count);
    }
    const MessageArguments winner{{"name", winner_names[*result->winner]}};
    switch (result->reason) {
        case EndReason::WinningLine:
            return Message::with_plural("{name} won in {count} move", "{name} won in {count} moves",
                                        move_count, winner);
        case EndReason::Resignation:
            return Message::with_plural("{name} won by resignation after {count} move",
                                        "{name} won by resignation after {count} moves", move_count, winner);
        case EndReason::Timeout:
            return Message::with_plural("{name} won on time after {count} move",
                                        "{name} won on time after {count} moves", move_count, winner);
        case EndReason::Forfeit:
            return Message::with_plural("{name} won by forfeit after {count} move",
                                        "{name} won by forfeit after {count} moves", move_count, winner);
        default:
            return Message::with_plural("{name} won after {count} move", "{name} won after {count} moves",
                                        move_count, winner);
    }
}

}  // namespace fivefold
