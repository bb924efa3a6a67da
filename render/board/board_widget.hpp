#pragma once

#include "render/board/board_painter.hpp"
#include "render/widgets/ui.hpp"

namespace fivefold::render {

struct BoardOptions {
    std::optional<Color> color_to_place;  ///< Empty while no stone may be placed.
    std::function<bool(Point)> can_place_stone;
    std::function<void(Point)> place_stone;  ///< Emitted as a command.
    bool is_focusable = true;
};

/// An interactive board. It holds the cursor and the state of the animations.
class BoardWidget {
public:
    static constexpr std::string_view id = "board";

    /// A square with sides of `length`.
    void add_to(Ui& ui, const BoardScene& scene, float length, BoardSettings settings,
                const BoardOptions& options);

    /// Whether a first press has selected a point, which a second must confirm.
    bool is_awaiting_confirmation() const { return unconfirmed_point_.has_value(); }
    void reset_cursor() { cursor_.reset(); }
    void move_cursor(Point point) { cursor_ = point; }

private:
    void update_animation(Ui& ui, const BoardScene& scene, bool is_animated, BoardOverlay& overlay);

    std::optional<Point> cursor_;
    std::optional<Point> unconfirmed_point_;
    std::optional<Point> last_move_;
    bool is_first_frame_ = true;
    Time last_move_time_;
};

/// A board without coordinates or input, as large as fits the panel's spare height.
void add_thumbnail(Ui& ui, const Theme& theme, const BoardScene& scene);

}  // namespace fivefold::render
