#pragma once

#include "game/rules/color.hpp"
#include "render/graphics/theme.hpp"

namespace fivefold::render {

/// A procedural wood texture with rounded corners. Its grain scales with `width`.
Surface make_wood_sprite(int width, int height, float corner_radius);

/// Fills the square `area`. A shadow may extend beyond it.
void draw_stone(const Painter& painter, const Theme& theme, Color color, Rect area, float opacity = 1);

/// Contrasts with the stone's center.
Rgba get_stone_label_color(const Theme& theme, Color color);

}  // namespace fivefold::render
