#pragma once

#include "game/records/record_error.hpp"

namespace fivefold {

/// The moves in order, such as "h8i9g7". The text does not store `board_size`.
std::string to_pos_text(std::span<const Point> moves, int board_size);

inline std::string to_pos_text(const Game& game) {
    return to_pos_text(game.get_moves(), game.get_board_size());
}

/// Also accepts upper case, separators and move numbers ("1. H8 I9"). Does not check the bounds of points.
RecordResult<std::vector<Point>> parse_pos_moves(std::string_view text, int board_size);

/// `parse_pos_moves`, then `Game::replay`.
RecordResult<Game> parse_pos_game(std::string_view text, int board_size = default_board_size);

}  // namespace fivefold
