#include "render/board/materials.hpp"

#include <array>
#include <cmath>
#include <vector>

namespace fivefold::render {
namespace {

constexpr int tone_count = 256;

/// The darkness at `x`, both in [0, 1]. The frequencies are coprime, so the pattern does not repeat.
float get_grain(float x) {
    const float warped_x = x + 0.03F * std::sin(x * 11) + 0.008F * std::sin(x * 47);
    return 0.15F + 0.3F * x + 0.05F * std::sin(warped_x * 23) + 0.035F * std::sin(warped_x * 173) +
           0.045F * std::sin(warped_x * 419) * std::sin(warped_x * 31) + 0.02F * std::sin(warped_x * 911);
}

/// Lit from the top left. The outer `margin` pixels hold its shadow.
Surface make_classic_stone(Color color, int pixel_size, float margin) {
    const bool is_black = color == Color::Black;
    const Rgba lit = Rgba::from_rgb(is_black ? 0x5d6469 : 0xffffff);
    const Rgba shaded = Rgba::from_rgb(is_black ? 0x0d0f11 : 0xcdd0cf);
    const float middle = static_cast<float>(pixel_size) / 2;
    const float radius = middle - margin;
    return make_shaded_sprite(pixel_size, pixel_size, [&](float x, float y) {
        const auto get_distance = [&](float offset) {
            return std::hypot(x - middle - offset, y - middle - offset);
        };
        const float stone = get_coverage(radius - get_distance(0));
        const float shadow = 0.4F * get_coverage((radius - get_distance(0.4F * margin)) / margin);
        const float opacity = stone + shadow * (1 - stone);
        const float light_distance = get_distance(-0.35F * radius) / radius;
        const Rgba body = lit.mix_with(
            shaded, is_black ? std::sqrt(light_distance) : light_distance * light_distance * 0.55F);
        return Rgba::from_rgb(0x1c1204)
            .mix_with(body, opacity > 0 ? stone / opacity : 0)
            .with_opacity(opacity);
    });
}

}  // namespace

Surface make_wood_sprite(int width, int height, float corner_radius) {
    // A board has millions of pixels at 4K, so each takes only two table lookups.
    std::array<std::uint32_t, tone_count> tones{};
    for (int i = 0; i < tone_count; ++i) {
        tones[i] = Rgba::from_rgb(0xebc98b)
                       .mix_with(Rgba::from_rgb(0xcb9c52), static_cast<float>(i) / tone_count)
                       .to_argb();
    }
    const int max_offset = width / 100;
    std::vector<int> column_tones(width + 2 * max_offset + 1);
    for (std::size_t x = 0; x < column_tones.size(); ++x) {
        column_tones[x] =
            static_cast<int>(get_grain(static_cast<float>(x) / static_cast<float>(width)) * tone_count);
    }

    Surface sprite = make_blank_sprite(width, height);
    for (int y = 0; y < height; ++y) {
        const float relative_y = static_cast<float>(y) / static_cast<float>(height);
        const int offset = static_cast<int>(static_cast<float>(max_offset) * (1 + std::sin(relative_y * 4)));
        const int row_tone = static_cast<int>(relative_y * 0.3F * tone_count);
        std::uint32_t* row = static_cast<std::uint32_t*>(sprite->pixels) + y * width;
        for (int x = 0; x < width; ++x) {
            row[x] = tones[std::clamp(column_tones[x + offset] + row_tone, 0, tone_count - 1)];
        }
        const float corner_dy = corner_radius - static_cast<float>(std::min(y, height - 1 - y)) - 0.5F;
        for (int x = 0; corner_dy > 0 && static_cast<float>(x) < corner_radius; ++x) {
            const float coverage = get_coverage(
                corner_radius - std::hypot(corner_radius - static_cast<float>(x) - 0.5F, corner_dy));
            row[x] = Rgba::from_rgb(row[x]).with_opacity(coverage).to_argb();
            row[width - 1 - x] = Rgba::from_rgb(row[width - 1 - x]).with_opacity(coverage).to_argb();
        }
    }
    return sprite;
}

void draw_stone(const Painter& painter, const Theme& theme, Color color, Rect area, float opacity) {
    if (theme.name == ThemeName::Classic) {
        const float margin = std::ceil(area.w * painter.get_scale() / 12);
        painter.draw_sprite(
            area.inset(-margin / painter.get_scale()), color == Color::Black ? "black stone" : "white stone",
            [&](int width, int /*height*/) { return make_classic_stone(color, width, margin); }, opacity);
    } else if (color == Color::Black) {
        painter.draw_disc(area, palette::sky.with_opacity(opacity));
    } else {
        painter.draw_ring(area, palette::amber.with_opacity(opacity), area.w * 0.2F);
    }
}

Rgba get_stone_label_color(const Theme& theme, Color color) {
    const bool is_light = (theme.name == ThemeName::Teal) == (color == Color::Black);
    return is_light ? palette::window : palette::text;
}

}  // namespace fivefold::render
