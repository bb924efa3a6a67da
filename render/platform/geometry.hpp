#pragma once

#include <algorithm>

namespace fivefold::render {

struct Vec {
    float x = 0;
    float y = 0;

    bool operator==(const Vec&) const = default;
};

struct Rect {
    float x = 0;
    float y = 0;
    float w = 0;
    float h = 0;

    static Rect from_center(Vec center, float width, float height) {
        return {center.x - width / 2, center.y - height / 2, width, height};
    }

    float get_right() const { return x + w; }
    float get_bottom() const { return y + h; }
    Vec get_center() const { return {x + w / 2, y + h / 2}; }
    bool contains(Vec position) const {
        return position.x >= x && position.y >= y && position.x < get_right() && position.y < get_bottom();
    }

    Rect inset(float dx, float dy) const { return {x + dx, y + dy, w - 2 * dx, h - 2 * dy}; }
    Rect inset(float margin) const { return inset(margin, margin); }
    Rect scale_by(float factor) const { return {x * factor, y * factor, w * factor, h * factor}; }
    /// Keeps the center.
    Rect limit_size(float max_width, float max_height) const {
        return from_center(get_center(), std::min(w, max_width), std::min(h, max_height));
    }
};

}  // namespace fivefold::render
