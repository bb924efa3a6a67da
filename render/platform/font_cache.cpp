#include "render/platform/font_cache.hpp"

#include <algorithm>
#include <vector>

#include <fontconfig/fontconfig.h>

namespace fivefold::render {
namespace {

using Pattern = Handle<FcPattern, FcPatternDestroy>;

constexpr std::array font_weights{FC_WEIGHT_REGULAR, FC_WEIGHT_SEMIBOLD, FC_WEIGHT_BOLD};

Pattern find_best_match(FontWeight weight, char32_t code_point) {
    const Handle<FcCharSet, FcCharSetDestroy> characters(FcCharSetCreate());
    FcCharSetAddChar(characters.get(), code_point);
    const Pattern query(
        FcNameParse(reinterpret_cast<const FcChar8*>("Inter,sans-serif:scalable:color=false")));
    FcPatternAddInteger(query.get(), FC_WEIGHT, font_weights[static_cast<std::size_t>(weight)]);
    FcPatternAddCharSet(query.get(), FC_CHARSET, characters.get());
    FcConfigSubstitute(nullptr, query.get(), FcMatchPattern);
    FcDefaultSubstitute(query.get());
    FcResult result{};
    return Pattern(FcFontMatch(nullptr, query.get(), &result));
}

bool has_glyph(TTF_Font* font, char32_t code_point) {
    return TTF_GlyphIsProvided32(font, code_point) != 0;
}

}  // namespace

FontCache::FontCache() {
    TTF_Init();
    for (const FontWeight weight : {FontWeight::Regular, FontWeight::Semibold, FontWeight::Bold}) {
        primary_fonts_[static_cast<std::size_t>(weight)] = load_font(weight, U'A');
    }
}

FontCache::~FontCache() {
    fonts_by_file_.clear();
    TTF_Quit();
    FcFini();
}

TTF_Font* FontCache::get_font(char32_t code_point, FontWeight weight) {
    TTF_Font* primary_font = primary_fonts_[static_cast<std::size_t>(weight)];
    if (has_glyph(primary_font, code_point)) {
        return primary_font;
    }
    TTF_Font*& fallback = fallback_by_code_point_[code_point];
    if (fallback == nullptr) {
        // A fontconfig query is slow, and a loaded fallback usually covers its whole script.
        const auto existing = std::ranges::find_if(
            fallback_fonts_, [&](TTF_Font* font) { return has_glyph(font, code_point); });
        fallback = existing != fallback_fonts_.end()
                       ? *existing
                       : fallback_fonts_.emplace_back(load_font(FontWeight::Regular, code_point));
    }
    return fallback;
}

TTF_Font* FontCache::load_font(FontWeight weight, char32_t code_point) {
    const Pattern match = find_best_match(weight, code_point);
    FcChar8* file = nullptr;
    int index = 0;
    if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) {
        throw std::runtime_error("no font is installed: install Inter (fonts-inter on Debian)");
    }
    FcPatternGetInteger(match.get(), FC_INDEX, 0, &index);
    const std::string path = reinterpret_cast<const char*>(file);
    auto& font = fonts_by_file_[{path, index}];
    if (!font) {
        font.reset(require_non_null(TTF_OpenFontIndex(path.c_str(), 16, index), "open a font"));
        TTF_SetFontHinting(font.get(), TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return font.get();
}

}  // namespace fivefold::render
