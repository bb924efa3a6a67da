#pragma once

#include <optional>

#include "game/base/time.hpp"
#include "game/rules/game.hpp"

namespace fivefold {

/// Identifies a participant, independently of the colour that they play.
enum class PlayerIndex : std::uint8_t { First, Second };

inline constexpr std::array all_players{PlayerIndex::First, PlayerIndex::Second};

constexpr PlayerIndex get_opponent(PlayerIndex player) {
    return player == PlayerIndex::First ? PlayerIndex::Second : PlayerIndex::First;
}

template <class T>
using PerPlayer = EnumPair<PlayerIndex, T>;

struct TimeControl {
    std::optional<Milliseconds> move_time_limit;  ///< Empty for an untimed match.

    bool is_timed() const { return move_time_limit.has_value(); }
    bool operator==(const TimeControl&) const = default;
};

/// Each stored format and the protocol map these to their own names.
enum class EndReason : std::uint8_t {
    WinningLine,
    FullBoard,
    Resignation,
    Timeout,
    Forfeit,   ///< An illegal move, or leaving an online match.
    Declared,  ///< An agreed draw, or a result that a file states without its cause.
    Aborted,   ///< Counts for neither player.
};

enum class Outcome : std::uint8_t { Win, Loss, Draw };

struct MatchResult {
    EndReason reason = EndReason::Aborted;
    std::optional<Color> winner;

    /// Nothing for an aborted match.
    std::optional<Outcome> get_outcome(Color color) const;
    bool operator==(const MatchResult&) const = default;
};

/// The result that the moves alone determine: a winning line, a full board, or nothing.
std::optional<MatchResult> get_board_result(const Game& game);

/// A game with its players, clock and result, for local play, the client and the server alike. All times
/// given to one instance must share an epoch; an untimed match needs none.
class MatchState {
public:
    /// `game` may already have moves. The current turn began at `turn_start_time`.
    explicit MatchState(Game game = {}, PlayerIndex black_player = PlayerIndex::First,
                        TimeControl time_control = {}, Time turn_start_time = {});

    const Game& get_game() const { return game_; }
    TimeControl get_time_control() const { return time_control_; }
    const std::optional<MatchResult>& get_result() const { return result_; }
    bool is_over() const { return result_.has_value(); }

    Color get_color(PlayerIndex player) const {
        return player == black_player_ ? Color::Black : Color::White;
    }
    PlayerIndex get_player(Color color) const;
    PlayerIndex get_player_to_move() const { return get_player(game_.get_color_to_move()); }
    bool is_turn_of(PlayerIndex player) const { return !is_over() && get_player_to_move() == player; }
    /// Nothing while the match is running, and if it was aborted.
    std::optional<Outcome> get_outcome(PlayerIndex player) const;

    Result<void, IllegalMoveReason> check_move(PlayerIndex player, Point point) const;
    /// Plays for the player to move and starts the opponent's turn at `now`. Requires a legal move.
    void make_move(Point point, Time now = {});
    /// Requires a running match with at least one move.
    void undo_move();

    /// The result in which `loser` loses for `reason`.
    MatchResult make_loss_result(PlayerIndex loser, EndReason reason) const;
    void set_result(MatchResult result) { result_ = result; }

    Time get_turn_start_time() const { return turn_start_time_; }
    void set_turn_start_time(Time time) { turn_start_time_ = time; }
    /// When the player to move loses on time. Nothing if the match is untimed or over.
    std::optional<Time> get_turn_deadline() const;
    /// What the clock of `player` shows. Zero in an untimed match.
    Milliseconds get_remaining_time(PlayerIndex player, Time now) const;
    /// The loss on time of the player to move, if `now` has reached the deadline.
    std::optional<MatchResult> check_timeout(Time now) const;

    bool operator==(const MatchState&) const = default;

private:
    Game game_;
    PlayerIndex black_player_;
    TimeControl time_control_;
    Time turn_start_time_;
    std::optional<MatchResult> result_;
};

}  // namespace fivefold
