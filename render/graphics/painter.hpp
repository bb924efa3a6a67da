#pragma once

#include <span>
#include <string>
#include <vector>

#include <imgui.h>

#include "render/graphics/sprite_cache.hpp"
#include "render/graphics/text_renderer.hpp"
#include "render/platform/geometry.hpp"

namespace fivefold::render {

enum class Align : std::uint8_t { Left, Center, Right };

/// What text does when it is wider than its area.
enum class Overflow : std::uint8_t {
    Wrap,
    Shrink,    ///< Reduces the size a little if that avoids wrapping.
    Truncate,  ///< Reduces the size a little, then ends in an ellipsis. For text that a player supplied.
};

struct TextStyle {
    float size = 16;
    FontWeight weight = FontWeight::Regular;
    Rgba color;
    Align align = Align::Left;
    Overflow overflow = Overflow::Wrap;

    constexpr TextStyle with_size(float value) const { return {value, weight, color, align, overflow}; }
    constexpr TextStyle with(Rgba value) const { return {size, weight, value, align, overflow}; }
    constexpr TextStyle with(Align value) const { return {size, weight, color, value, overflow}; }
    constexpr TextStyle with(Overflow value) const { return {size, weight, color, align, value}; }
};

struct Paragraph {
    std::string text;  ///< If empty, the paragraph takes no space.
    TextStyle style;
};

/// A paragraph that is at least partly visible in the last frame, for tests.
struct DrawnText {
    std::string text;
    Rect bounds;              ///< Of its visible part, in pixels.
    bool is_clipped = false;  ///< It was truncated, or exceeds its area or the width of its window.
    int layer = 0;            ///< Text of a higher layer may cover text of a lower one.
};

/// What all painters of a window share.
struct PaintContext {
    SpriteCache sprites;
    TextRenderer text_renderer;
    std::vector<DrawnText> drawn_texts;
    int layer = 0;
};

inline ImU32 to_imgui(Rgba color) {
    return IM_COL32(color.r, color.g, color.b, color.a);
}

/// Adds shapes, sprites and shaped text to an ImGui draw list. Lengths are in layout units, and rectangles
/// snap to whole pixels.
class Painter {
public:
    Painter(PaintContext& context, ImDrawList& draw_list, float pixels_per_unit)
        : context_(&context), draw_list_(&draw_list), scale_(pixels_per_unit) {}

    float get_scale() const { return scale_; }
    Painter with_pixel_units() const { return {*context_, *draw_list_, 1}; }

    void fill_rect(Rect area, Rgba color, float corner_radius = 0) const;
    /// The stroke lies inside `area`.
    void stroke_rect(Rect area, Rgba color, float corner_radius, float thickness) const;
    /// Not antialiased, so that adjacent quads have no seam. The corners are in clockwise order.
    void fill_quad(Vec a, Vec b, Vec c, Vec d, Rgba color) const;
    /// With round caps.
    void draw_line(Vec from, Vec to, Rgba color, float thickness) const;
    /// A cached sprite, because a board has hundreds.
    void draw_ring(Rect area, Rgba color, float thickness) const;
    void draw_disc(Rect area, Rgba color) const { draw_ring(area, color, area.w); }

    /// Covers `area` with `make_sprite(width, height)`, which is cached under `key` and that size.
    template <class MakeSprite>
    void draw_sprite(Rect area, std::string_view key, const MakeSprite& make_sprite,
                     float opacity = 1) const {
        const int width = to_pixels(area.w);
        const int height = to_pixels(area.h);
        if (width > 0 && height > 0) {
            const std::string sized_key = std::to_string(width << 16 | height).append(key);
            add_image(context_->sprites.get_sprite(sized_key, [&] { return make_sprite(width, height); }),
                      to_pixels(area.x), to_pixels(area.y), opacity);
        }
    }

    /// Stacks `paragraphs` in the vertical center of `area`.
    void draw_text(Rect area, std::span<const Paragraph> paragraphs) const;
    void draw_text(Rect area, const Paragraph& paragraph) const { draw_text(area, {&paragraph, 1}); }
    float measure_height(std::span<const Paragraph> paragraphs, float width) const;
    /// Without wrapping.
    float measure_width(std::string_view text, TextStyle style) const;
    /// The x of a caret at byte `byte_index` of `text`, from the left edge of the line.
    float get_caret_offset(std::string_view text, std::size_t byte_index, TextStyle style) const;

private:
    struct TextLayout;

    TextLayout lay_out_text(const Paragraph& paragraph, int max_width) const;
    int to_pixels(float length) const;
    ImVec2 snap_to_pixel(float x, float y) const;
    FontFace get_face(TextStyle style) const { return {std::max(to_pixels(style.size), 1), style.weight}; }
    void add_image(SDL_Surface* sprite, int x, int y, float opacity) const;
    void record_text(const std::string& text, SDL_Rect bounds, bool is_clipped) const;

    PaintContext* context_;
    ImDrawList* draw_list_;
    float scale_;
};

}  // namespace fivefold::render
