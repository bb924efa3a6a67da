#pragma once

#include <string>
#include <vector>

#include "game/rules/game.hpp"
#include "game/session/settings.hpp"

namespace fivefold::render {

/// An annotation on the board. Each kind has its own shape.
struct Mark {
    enum class Kind : std::uint8_t {
        Suggestion,  ///< A badge with `label`, or with a star if that is empty.
        Mistake,     ///< A red ring.
        Threat,      ///< A band from `point` to `end`.
        Danger,      ///< A dot on a point that completes a threat.
    };

    Kind kind;
    Point point;
    std::string label;
    Point end;
};

/// All that is drawn on a board.
struct BoardScene {
    Board board{default_board_size};
    std::optional<Point> last_move;
    std::vector<Line> winning_lines;
    std::vector<Point> numbered_stones;  ///< Each shows its index in this list, plus 1.
    std::vector<Mark> marks;

    static BoardScene from_game(const Game& game) {
        return {game.get_board(), game.get_last_move(), game.get_winning_lines()};
    }
};

/// The settings that apply to every board.
struct BoardSettings {
    ThemeName theme = ThemeName::Teal;
    bool is_animated = false;
    bool should_confirm_moves = false;
};

}  // namespace fivefold::render
