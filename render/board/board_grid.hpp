#pragma once

#include <cmath>
#include <optional>

#include "game/rules/point.hpp"
#include "render/platform/geometry.hpp"

namespace fivefold::render {

/// The positions of a board's points, in pixels. Lines are evenly spaced and cover whole pixels.
class BoardGrid {
public:
    /// `area` is square. Coordinates need a wider margin than stones alone.
    BoardGrid(Rect area, int size, bool has_coordinates)
        : size_(size),
          pitch_(std::max(1.0F,
                          std::floor(area.w / (static_cast<float>(size) + (has_coordinates ? 1.2F : 0.3F))))),
          line_width_(std::max(1.0F, std::floor(area.w / 700 + 0.3F))) {
        const auto snap_to_pixel = [&](float middle) {
            return std::round(middle - get_span() / 2 - line_width_ / 2) + line_width_ / 2;
        };
        origin_ = {snap_to_pixel(area.get_center().x), snap_to_pixel(area.get_center().y)};
    }

    float get_pitch() const { return pitch_; }
    float get_line_width() const { return line_width_; }
    /// From the first line to the last.
    float get_span() const { return pitch_ * static_cast<float>(size_ - 1); }

    Vec get_center(Point point) const {
        return {origin_.x + pitch_ * static_cast<float>(point.x),
                origin_.y + pitch_ * static_cast<float>(point.y)};
    }

    /// A square of about `fraction` of the pitch, exactly centered on the point's lines.
    Rect get_square(Point point, float fraction) const {
        const float side_length = 2 * std::round((pitch_ * fraction - line_width_) / 2) + line_width_;
        return Rect::from_center(get_center(point), side_length, side_length);
    }

    std::optional<Point> find_point(Vec position) const {
        const Point nearest{static_cast<int>(std::lround((position.x - origin_.x) / pitch_)),
                            static_cast<int>(std::lround((position.y - origin_.y) / pitch_))};
        return is_on_board(nearest, size_) ? std::optional(nearest) : std::nullopt;
    }

private:
    int size_;
    float pitch_;
    float line_width_;
    Vec origin_;
};

}  // namespace fivefold::render
