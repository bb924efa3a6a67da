#include "render/widgets/review_chart.hpp"

#include <cmath>

#include "render/graphics/theme.hpp"

namespace fivefold::render {
namespace {

float get_last_ply(const ReviewChart& chart) {
    return static_cast<float>(std::max<std::size_t>(chart.win_probabilities.size(), 2) - 1);
}

}  // namespace

void draw_review_chart(const Painter& painter, const ReviewChart& chart, Rect area) {
    const auto get_position = [&](int ply) {
        return Vec{
            area.x + area.w * static_cast<float>(ply) / get_last_ply(chart),
            area.get_bottom() - area.h * static_cast<float>(chart.win_probabilities[ply].value_or(0.5))};
    };
    std::vector<Vec> points;
    for (int ply = 0; ply < std::ssize(chart.win_probabilities); ++ply) {
        if (chart.win_probabilities[ply]) {
            points.push_back(get_position(ply));
        }
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        painter.fill_quad(points[i - 1], points[i], {points[i].x, area.get_bottom()},
                          {points[i - 1].x, area.get_bottom()}, palette::card.mix_with(palette::sky, 0.2F));
    }
    constexpr int dash_count = 40;
    const float dash_length = area.w / (2 * dash_count - 1);
    for (int dash = 0; dash < dash_count; ++dash) {
        painter.fill_rect({area.x + 2 * dash_length * static_cast<float>(dash), area.get_center().y,
                           dash_length, std::max(1.0F, 1 / painter.get_scale())},
                          palette::disabled);
    }
    painter.fill_rect({get_position(chart.current_ply).x - 1, area.y - 4, 2, area.h + 8}, palette::text);
    for (std::size_t i = 1; i < points.size(); ++i) {
        painter.draw_line(points[i - 1], points[i], palette::sky, 2.5F);
    }
    for (const int ply : chart.marked_plies) {
        painter.draw_disc(Rect::from_center(get_position(ply), 12, 12), palette::bad);
    }
}

int find_chart_ply(const ReviewChart& chart, Rect area, float x) {
    return static_cast<int>(std::lround(std::clamp((x - area.x) / area.w, 0.0F, 1.0F) * get_last_ply(chart)));
}

}  // namespace fivefold::render
