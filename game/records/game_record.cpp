#include "game/records/game_record.hpp"

#include <fmt/chrono.h>

namespace fivefold {

std::tm to_local_time(Date date) {
    return fmt::localtime(static_cast<std::time_t>(date.time_since_epoch().count()));
}

std::string format_date(Date date) {
    return fmt::format("{:%Y-%m-%d}", to_local_time(date));
}

RecordResult<ImportedRecord> import_moves(int board_size, std::span<const Point> moves) {
    const auto replayed = Game::replay({board_size}, moves);
    if (replayed) {
        return ImportedRecord{{.game = *replayed, .result = get_board_result(*replayed)}};
    }
    RecordError error{.move = replayed.error()};
    if (!error.move.reason) {
        return make_error(error);
    }
    const Game game = *Game::replay({board_size}, moves.first(error.move.move_number - 1));
    if (error.move.move_number == std::ssize(moves) && !game.get_board().is_free(moves.back())) {
        error.move.reason =
            is_on_board(moves.back(), board_size) ? IllegalMoveReason::Occupied : IllegalMoveReason::OffBoard;
        const MatchResult forfeit{EndReason::Forfeit, get_opponent(game.get_color_to_move())};
        return ImportedRecord{{.game = game, .result = get_board_result(game).value_or(forfeit)},
                              {{ImportNotice::Kind::IllegalLastMove, error.move}}};
    }
    if (game.get_winner()) {
        error.won_game = game;
    }
    return make_error(error);
}

}  // namespace fivefold
