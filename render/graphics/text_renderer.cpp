#include "render/graphics/text_renderer.hpp"

#include <algorithm>

#include <hb.h>

#include "game/base/unicode.hpp"
#include "render/graphics/bidi.hpp"
#include "render/graphics/sprite_cache.hpp"

namespace fivefold::render {
namespace {

constexpr std::size_t max_cached_widths = 4096;
constexpr std::string_view ellipsis = "…";

}  // namespace

/// Text in one font, script and direction, which SDL_ttf shapes in one call.
struct TextRenderer::Run {
    TTF_Font* font;
    hb_script_t script;
    bool is_right_to_left;
    std::string_view text;  ///< In logical order.

    TTF_Font* configure_font(FontFace face) const {
        std::array<char, 5> tag{};
        hb_tag_to_string(hb_script_to_iso15924_tag(script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : script),
                         tag.data());
        TTF_SetFontSize(font, face.pixel_size);
        TTF_SetFontScriptName(font, tag.data());
        TTF_SetFontDirection(font, is_right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
        return font;
    }

    /// The width of the first `byte_count` bytes of `text`.
    int measure_prefix_width(FontFace face, std::size_t byte_count = std::string_view::npos) const {
        int run_width = 0;
        TTF_SizeUTF8(configure_font(face), std::string(text.substr(0, byte_count)).c_str(), &run_width,
                     nullptr);
        return run_width;
    }

    /// Appends `right`, the next run in visual order, if both can be shaped together.
    bool try_merge(const Run& right) {
        const std::string_view first = is_right_to_left ? right.text : text;
        const std::string_view second = is_right_to_left ? text : right.text;
        const bool are_scripts_compatible =
            script == right.script || script == HB_SCRIPT_COMMON || right.script == HB_SCRIPT_COMMON;
        if (font != right.font || is_right_to_left != right.is_right_to_left || !are_scripts_compatible ||
            first.data() + first.size() != second.data()) {
            return false;
        }
        script = script == HB_SCRIPT_COMMON ? right.script : script;
        text = {first.data(), first.size() + second.size()};
        return true;
    }
};

std::vector<TextRenderer::Run> TextRenderer::split_runs(std::string_view text, FontFace face) {
    std::vector<Run> runs;
    for (const auto& [character, is_right_to_left] : get_visual_order(text)) {
        const Run run{fonts_.get_font(character.first_code_point, face.weight),
                      hb_unicode_script(hb_unicode_funcs_get_default(), character.first_code_point),
                      is_right_to_left, character.bytes};
        if (runs.empty() || !runs.back().try_merge(run)) {
            runs.push_back(run);
        }
    }
    return runs;
}

int TextRenderer::measure_width(std::string_view text, FontFace face) {
    if (width_cache_.size() > max_cached_widths) {
        width_cache_.clear();
    }
    std::string key = std::to_string(face.pixel_size) + static_cast<char>(face.weight);
    const auto [entry, is_new] = width_cache_.try_emplace(key.append(text), 0);
    if (is_new) {
        for (const Run& run : split_runs(text, face)) {
            entry->second += run.measure_prefix_width(face);
        }
    }
    return entry->second;
}

Surface TextRenderer::render_line(std::string_view text, FontFace face, Rgba color) {
    Surface line = make_blank_sprite(measure_width(text, face), face.get_baseline() + face.pixel_size / 2);
    int x = 0;
    for (const Run& run : split_runs(text, face)) {
        TTF_Font* font = run.configure_font(face);
        const Surface run_surface(TTF_RenderUTF8_Blended(font, std::string(run.text).c_str(),
                                                         {color.r, color.g, color.b, color.a}));
        if (run_surface) {  // Null for a run of zero width.
            SDL_Rect destination{x, face.get_baseline() - TTF_FontAscent(font), 0, 0};
            SDL_SetSurfaceBlendMode(run_surface.get(), SDL_BLENDMODE_NONE);
            SDL_BlitSurface(run_surface.get(), nullptr, line.get(), &destination);
            x += run_surface->w;
        }
    }
    return line;
}

int TextRenderer::get_caret_offset(std::string_view text, std::size_t byte_index, FontFace face) {
    int caret_offset = 0;
    int run_offset = 0;
    for (const Run& run : split_runs(text, face)) {
        const auto run_start = static_cast<std::size_t>(run.text.data() - text.data());
        const int run_width = run.measure_prefix_width(face);
        if (byte_index >= run_start && byte_index <= run_start + run.text.size()) {
            const int prefix_width = run.measure_prefix_width(face, byte_index - run_start);
            caret_offset = run_offset + (run.is_right_to_left ? run_width - prefix_width : prefix_width);
            if (byte_index > run_start) {
                break;  // Between two runs, the caret follows the preceding character.
            }
        }
        run_offset += run_width;
    }
    return caret_offset;
}

std::string_view TextRenderer::get_fitting_prefix(std::string_view text, FontFace face, int max_width) {
    const auto characters = split_graphemes(text);
    const auto get_prefix = [&](const Grapheme& last) {
        return text.substr(0, last.bytes.data() + last.bytes.size() - text.data());
    };
    const auto first_overflow = std::partition_point(
        characters.begin() + 1, characters.end(),
        [&](const Grapheme& last) { return measure_width(get_prefix(last), face) <= max_width; });
    return get_prefix(*(first_overflow - 1));
}

std::string TextRenderer::truncate_text(std::string_view text, FontFace face, int max_width) {
    if (text.empty() || measure_width(text, face) <= max_width) {
        return std::string(text);
    }
    return std::string(get_fitting_prefix(text, face, max_width - measure_width(ellipsis, face)))
        .append(ellipsis);
}

std::vector<std::string_view> TextRenderer::wrap_text(std::string_view text, FontFace face, int max_width) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        if (!line.empty() && measure_width(line, face) > max_width) {
            line = get_fitting_prefix(line, face, max_width);
            line = line.substr(0, text.rfind(' ', line.size()));
        }
        lines.push_back(line);
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with(' ') || text.starts_with('\n') ? 1 : 0);
    }
    return lines;
}

}  // namespace fivefold::render
