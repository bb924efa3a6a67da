#pragma once

#include "render/controllers/review_controller.hpp"
#include "render/graphics/painter.hpp"

namespace fivefold::render {

/// Plots the win probability by ply.
void draw_review_chart(const Painter& painter, const ReviewChart& chart, Rect area);
/// The ply nearest to `x` in a chart that fills `area`.
int find_chart_ply(const ReviewChart& chart, Rect area, float x);

}  // namespace fivefold::render
