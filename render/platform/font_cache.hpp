#pragma once

#include <array>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include <SDL_ttf.h>

#include "render/platform/sdl.hpp"

namespace fivefold::render {

enum class FontWeight : std::uint8_t { Regular, Semibold, Bold };

/// Inter, and the system's fonts for the characters that it lacks.
class FontCache {
public:
    FontCache();
    FontCache(const FontCache&) = delete;
    FontCache& operator=(const FontCache&) = delete;
    ~FontCache();

    /// A font with a glyph for `code_point`, if one is installed. All sizes share it: set one before each
    /// use.
    TTF_Font* get_font(char32_t code_point, FontWeight weight);

private:
    TTF_Font* load_font(FontWeight weight, char32_t code_point);

    std::map<std::pair<std::string, int>, Handle<TTF_Font, TTF_CloseFont>> fonts_by_file_;
    std::array<TTF_Font*, 3> primary_fonts_{};
    std::vector<TTF_Font*> fallback_fonts_;
    std::unordered_map<char32_t, TTF_Font*> fallback_by_code_point_;
};

}  // namespace fivefold::render
