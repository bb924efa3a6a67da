#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "render/graphics/rgba.hpp"
#include "render/platform/font_cache.hpp"

namespace fivefold::render {

struct FontFace {
    int pixel_size = 0;
    FontWeight weight = FontWeight::Regular;

    /// From the top of a rendered line.
    int get_baseline() const { return pixel_size * 5 / 4; }
};

/// Measures, breaks and renders text in any script. Lengths are in pixels. No character is markup.
class TextRenderer {
public:
    int measure_width(std::string_view text, FontFace face);
    Surface render_line(std::string_view text, FontFace face, Rgba color);

    /// The x of a caret at byte `byte_index` of `text`, from the left edge of the rendered line.
    int get_caret_offset(std::string_view text, std::size_t byte_index, FontFace face);

    /// The text, or as much as fits followed by an ellipsis.
    std::string truncate_text(std::string_view text, FontFace face, int max_width);
    /// Breaks at spaces, and inside a word that is wider than `max_width`.
    std::vector<std::string_view> wrap_text(std::string_view text, FontFace face, int max_width);

private:
    struct Run;

    /// In visual order, from left to right.
    std::vector<Run> split_runs(std::string_view text, FontFace face);
    /// The longest prefix that fits `max_width`, but at least one grapheme.
    std::string_view get_fitting_prefix(std::string_view text, FontFace face, int max_width);

    FontCache fonts_;
    std::unordered_map<std::string, int> width_cache_;
};

}  // namespace fivefold::render
