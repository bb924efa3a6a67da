#pragma once

#include <string>

#include "render/platform/sdl.hpp"

namespace fivefold::render {

inline std::string get_clipboard_text() {
    return Handle<char, SDL_free>(SDL_GetClipboardText()).get();
}

inline void set_clipboard_text(const std::string& text) {
    SDL_SetClipboardText(text.c_str());
}

}  // namespace fivefold::render
