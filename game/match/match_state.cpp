#include "game/match/match_state.hpp"

#include <algorithm>
#include <cassert>

namespace fivefold {

std::optional<Outcome> MatchResult::get_outcome(Color color) const {
    if (reason == EndReason::Aborted) {
        return std::nullopt;
    }
    if (!winner) {
        return Outcome::Draw;
    }
    return winner == color ? Outcome::Win : Outcome::Loss;
}

std::optional<MatchResult> get_board_result(const Game& game) {
    if (!game.is_over()) {
        return std::nullopt;
    }
    return MatchResult{game.get_winner() ? EndReason::WinningLine : EndReason::FullBoard, game.get_winner()};
}

MatchState::MatchState(Game game, PlayerIndex black_player, TimeControl time_control, Time turn_start_time)
    : game_(std::move(game)),
      black_player_(black_player),
      time_control_(time_control),
      turn_start_time_(turn_start_time),
      result_(get_board_result(game_)) {}

PlayerIndex MatchState::get_player(Color color) const {
    return color == Color::Black ? black_player_ : get_opponent(black_player_);
}

std::optional<Outcome> MatchState::get_outcome(PlayerIndex player) const {
    return result_ ? result_->get_outcome(get_color(player)) : std::nullopt;
}

Result<void, IllegalMoveReason> MatchState::check_move(PlayerIndex player, Point point) const {
    if (!is_turn_of(player)) {
        return make_error(is_over() ? IllegalMoveReason::GameOver : IllegalMoveReason::NotYourTurn);
    }
    return game_.check_move(point);
}

void MatchState::make_move(Point point, Time now) {
    assert(!is_over());
    game_.make_move(point);
    turn_start_time_ = now;
    result_ = get_board_result(game_);
}

void MatchState::undo_move() {
    assert(!is_over());
    game_.undo_move();
}

MatchResult MatchState::make_loss_result(PlayerIndex loser, EndReason reason) const {
    return {reason, get_color(get_opponent(loser))};
}

std::optional<Time> MatchState::get_turn_deadline() const {
    const auto limit = time_control_.move_time_limit;
    return limit && !is_over() ? std::optional(turn_start_time_ + *limit) : std::nullopt;
}

Milliseconds MatchState::get_remaining_time(PlayerIndex player, Time now) const {
    const Milliseconds limit = time_control_.move_time_limit.value_or(Milliseconds(0));
    if (is_turn_of(player)) {
        return std::clamp(std::chrono::ceil<Milliseconds>(turn_start_time_ + limit - now), {}, limit);
    }
    return result_ == make_loss_result(player, EndReason::Timeout) ? Milliseconds(0) : limit;
}

std::optional<MatchResult> MatchState::check_timeout(Time now) const {
    const auto deadline = get_turn_deadline();
    if (!deadline || now < *deadline) {
        return std::nullopt;
    }
    return make_loss_result(get_player_to_move(), EndReason::Timeout);
}

}  // namespace fivefold
