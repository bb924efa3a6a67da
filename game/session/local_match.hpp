#pragma once

#include "game/records/game_record.hpp"
#include "game/session/level.hpp"

namespace fivefold {

/// The players of a match against the computer. Between friends, `PlayerIndex::First` must play Black.
inline constexpr PlayerIndex human_player = PlayerIndex::First;
inline constexpr PlayerIndex computer_player = PlayerIndex::Second;

/// An untimed match on this screen.
struct LocalMatch {
    std::string id;
    Date start_time;
    std::optional<Difficulty> computer;  ///< Empty between friends.
    MatchState state = MatchState();
    bool was_assisted = false;  ///< By Undo or the coach.

    const Game& get_game() const { return state.get_game(); }
    bool is_in_progress() const { return get_game().get_move_count() > 0 && !state.is_over(); }
    bool is_computer_turn() const { return computer && state.is_turn_of(computer_player); }
    bool is_human_turn() const { return !state.is_over() && !is_computer_turn(); }
    bool is_unassisted_win() const {
        return computer && !was_assisted && state.get_outcome(human_player) == Outcome::Win;
    }

    bool can_undo() const { return !state.is_over() && get_game().get_move_count() >= get_undo_ply_count(); }
    /// Returns to the previous human turn. Requires `can_undo()`.
    void undo_turn() {
        for (int ply_count = get_undo_ply_count(); ply_count > 0; --ply_count) {
            state.undo_move();
        }
        was_assisted = true;
    }

    /// Against the computer the player names are stored data, "You" and such as "Computer (Hard)", and are
    /// never translated.
    GameRecord to_record() const;

    bool operator==(const LocalMatch&) const = default;

private:
    int get_undo_ply_count() const { return computer && !is_computer_turn() ? 2 : 1; }
};

}  // namespace fivefold
