#pragma once

#include "render/board/materials.hpp"
#include "render/controllers/board_scene.hpp"

namespace fivefold::render {

/// What the board widget adds to a scene.
struct BoardOverlay {
    bool has_coordinates = false;
    std::optional<Point> cursor;
    bool has_focus = false;
    std::optional<Color> preview;  ///< A translucent stone under the cursor.
    float preview_opacity = 0.35F;
    float placement_progress = 1;         ///< Of the animation of the last move, in [0, 1].
    std::optional<float> pulse_progress;  ///< Of the animation of the winning lines, in [0, 1].
};

/// Fills the square `area`.
void draw_board(const Painter& painter, const Theme& theme, const BoardScene& scene, Rect area,
                const BoardOverlay& overlay = {});

}  // namespace fivefold::render
