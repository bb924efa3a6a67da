#include "game/rules/game.hpp"

#include <cassert>

namespace fivefold {

Result<Game, ReplayError> Game::replay(GameConfig config, std::span<const Point> moves) {
    if (!is_valid_board_size(config.board_size)) {
        return make_error(ReplayError{config.board_size});
    }
    Game game(config);
    for (const Point point : moves) {
        if (const auto legality = game.check_move(point); !legality) {
            return make_error(
                ReplayError{config.board_size, legality.error(), game.get_move_count() + 1, point});
        }
        game.make_move(point);
    }
    return game;
}

std::optional<Point> Game::get_last_move() const {
    return moves_.empty() ? std::nullopt : std::optional(moves_.back());
}

Result<void, IllegalMoveReason> Game::check_move(Point point) const {
    if (winner_) {
        return make_error(IllegalMoveReason::GameOver);
    }
    if (!board_.is_free(point)) {
        return make_error(board_.contains(point) ? IllegalMoveReason::Occupied : IllegalMoveReason::OffBoard);
    }
    return {};
}

void Game::make_move(Point point) {
    assert(is_legal_move(point));
    const Color color = get_color_to_move();
    winning_lines_ = board_.find_winning_lines(point, color);
    if (!winning_lines_.empty()) {
        winner_ = color;
    }
    board_.place_stone(point, color);
    moves_.push_back(point);
}

void Game::undo_move() {
    assert(!moves_.empty());
    board_.remove_stone(moves_.back());
    moves_.pop_back();
    winning_lines_.clear();
    winner_.reset();
}

}  // namespace fivefold
