#include "render/graphics/painter.hpp"

#include <bit>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

namespace fivefold::render {
namespace {

constexpr float cap_height_ratio = 0.727F;  // Of Inter.
constexpr float line_gap = 7;
constexpr float min_shrunk_size = 14;
constexpr float min_shrink_ratio = 0.7F;

}  // namespace

/// Lengths are in pixels.
struct Painter::TextLayout {
    FontFace face;
    int line_height = 0;
    std::vector<std::string> lines;
    bool is_truncated = false;

    int get_height() const { return line_height * static_cast<int>(lines.size()); }
};

int Painter::to_pixels(float length) const {
    return static_cast<int>(std::lround(length * scale_));
}

ImVec2 Painter::snap_to_pixel(float x, float y) const {
    return {std::round(x * scale_), std::round(y * scale_)};
}

void Painter::add_image(SDL_Surface* sprite, int x, int y, float opacity) const {
    const ImVec2 min{static_cast<float>(x), static_cast<float>(y)};
    draw_list_->AddImage(std::bit_cast<ImTextureID>(sprite), min,
                         {min.x + static_cast<float>(sprite->w), min.y + static_cast<float>(sprite->h)},
                         {0, 0}, {1, 1}, to_imgui(Rgba::from_rgb(0xffffff).with_opacity(opacity)));
}

void Painter::fill_rect(Rect area, Rgba color, float corner_radius) const {
    if (to_pixels(area.w) <= 0) {
        return;  // ImGui would draw an antialiasing fringe.
    }
    draw_list_->AddRectFilled(snap_to_pixel(area.x, area.y),
                              snap_to_pixel(area.get_right(), area.get_bottom()), to_imgui(color),
                              corner_radius * scale_);
}

void Painter::stroke_rect(Rect area, Rgba color, float corner_radius, float thickness) const {
    const auto width = static_cast<float>(std::max(to_pixels(thickness), 1));
    const ImVec2 min = snap_to_pixel(area.x, area.y);
    const ImVec2 max = snap_to_pixel(area.get_right(), area.get_bottom());
    draw_list_->PathRect({min.x + width / 2, min.y + width / 2}, {max.x - width / 2, max.y - width / 2},
                         corner_radius * scale_ - width / 2);
    draw_list_->PathStroke(to_imgui(color), ImDrawFlags_Closed, width);
}

void Painter::fill_quad(Vec a, Vec b, Vec c, Vec d, Rgba color) const {
    const auto scale = [&](Vec corner) { return ImVec2{corner.x * scale_, corner.y * scale_}; };
    draw_list_->PrimReserve(6, 4);
    draw_list_->PrimQuadUV(scale(a), scale(b), scale(c), scale(d), {}, {}, {}, {}, to_imgui(color));
}

void Painter::draw_line(Vec from, Vec to, Rgba color, float thickness) const {
    constexpr float pi = std::numbers::pi_v<float>;
    const float radius = thickness * scale_ / 2;
    const int segment_count = 4 + static_cast<int>(radius);
    const float angle = std::atan2(to.y - from.y, to.x - from.x) + pi / 2;
    draw_list_->PathArcTo({from.x * scale_, from.y * scale_}, radius, angle, angle + pi, segment_count);
    draw_list_->PathArcTo({to.x * scale_, to.y * scale_}, radius, angle + pi, angle + 2 * pi, segment_count);
    draw_list_->PathFillConvex(to_imgui(color));
}

void Painter::draw_ring(Rect area, Rgba color, float thickness) const {
    const auto make_sprite = [&](int diameter, int /*height*/) {
        const float radius = static_cast<float>(diameter) / 2;
        return make_shaded_sprite(diameter, diameter, [&](float x, float y) {
            const float depth = radius - std::hypot(x - radius, y - radius);
            return color.with_opacity(get_coverage(depth) - get_coverage(depth - thickness * scale_));
        });
    };
    draw_sprite(area, fmt::format("ring {} {}", to_pixels(thickness * 8), color.to_argb()), make_sprite);
}

Painter::TextLayout Painter::lay_out_text(const Paragraph& paragraph, int max_width) const {
    TextRenderer& renderer = context_->text_renderer;
    const auto& [text, style] = paragraph;
    TextLayout layout{get_face(style), to_pixels(style.size + line_gap)};
    if (style.overflow != Overflow::Wrap) {
        const int min_size = to_pixels(std::max(min_shrunk_size, style.size * min_shrink_ratio));
        while (layout.face.pixel_size > min_size && renderer.measure_width(text, layout.face) > max_width) {
            --layout.face.pixel_size;
        }
    }
    if (style.overflow == Overflow::Truncate && !text.empty()) {
        layout.is_truncated = renderer.measure_width(text, layout.face) > max_width;
        layout.face = layout.is_truncated ? get_face(style) : layout.face;
        layout.lines = {renderer.truncate_text(text, layout.face, max_width)};
    } else {
        const std::vector<std::string_view> lines = renderer.wrap_text(text, layout.face, max_width);
        layout.lines.assign(lines.begin(), lines.end());
    }
    return layout;
}

void Painter::draw_text(Rect area, std::span<const Paragraph> paragraphs) const {
    const int width = to_pixels(area.w);
    std::vector<TextLayout> layouts;
    int height = 0;
    for (const Paragraph& paragraph : paragraphs) {
        height += layouts.emplace_back(lay_out_text(paragraph, width)).get_height();
    }
    int y = to_pixels(area.get_center().y - static_cast<float>(height) / scale_ / 2);
    for (std::size_t index = 0; index < paragraphs.size(); ++index) {
        const Paragraph& paragraph = paragraphs[index];
        const TextLayout& layout = layouts[index];
        const FontFace face = layout.face;
        const Rgba color = paragraph.style.color;
        const auto cap_height = static_cast<int>(static_cast<float>(face.pixel_size) * cap_height_ratio);
        SDL_Rect bounds{};
        for (const std::string& line : layout.lines) {
            SDL_Surface* sprite = context_->sprites.get_sprite(
                fmt::format("text {} {} {} {}", face.pixel_size, static_cast<int>(face.weight),
                            color.to_argb(), line),
                [&] { return context_->text_renderer.render_line(line, face, color); });
            const int x =
                to_pixels(area.x) + (width - sprite->w) * static_cast<int>(paragraph.style.align) / 2;
            const int baseline = y + (layout.line_height + cap_height + 1) / 2;
            add_image(sprite, x, baseline - face.get_baseline(), 1);
            const SDL_Rect line_bounds{x, baseline - cap_height, sprite->w, face.pixel_size};
            SDL_UnionRect(&bounds, &line_bounds, &bounds);
            y += layout.line_height;
        }
        const bool is_too_tall = height > to_pixels(area.h + line_gap);
        record_text(paragraph.text, bounds, layout.is_truncated || is_too_tall || bounds.w > width);
    }
}

void Painter::record_text(const std::string& text, SDL_Rect bounds, bool is_clipped) const {
    const ImVec2 min = draw_list_->GetClipRectMin();
    const ImVec2 max = draw_list_->GetClipRectMax();
    const SDL_FRect clip{min.x, min.y, max.x - min.x, max.y - min.y};
    const SDL_FRect whole{static_cast<float>(bounds.x), static_cast<float>(bounds.y),
                          static_cast<float>(bounds.w), static_cast<float>(bounds.h)};
    // A window scrolls vertically, so only horizontal clipping makes text unreadable.
    if (SDL_FRect visible{}; SDL_IntersectFRect(&whole, &clip, &visible) == SDL_TRUE) {
        context_->drawn_texts.push_back({text,
                                         {visible.x, visible.y, visible.w, visible.h},
                                         is_clipped || visible.w < whole.w,
                                         context_->layer});
    }
}

float Painter::measure_height(std::span<const Paragraph> paragraphs, float width) const {
    int height = 0;
    for (const Paragraph& paragraph : paragraphs) {
        height += lay_out_text(paragraph, to_pixels(width)).get_height();
    }
    return static_cast<float>(height) / scale_;
}

float Painter::measure_width(std::string_view text, TextStyle style) const {
    return static_cast<float>(context_->text_renderer.measure_width(text, get_face(style))) / scale_;
}

float Painter::get_caret_offset(std::string_view text, std::size_t byte_index, TextStyle style) const {
    return static_cast<float>(context_->text_renderer.get_caret_offset(text, byte_index, get_face(style))) /
           scale_;
}

}  // namespace fivefold::render
