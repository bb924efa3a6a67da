#pragma once

#include <optional>

#include <SDL.h>

#include "render/input/input_event.hpp"

namespace fivefold::render {

/// While text input is active, letters and Space are not commands.
std::optional<Command> get_key_command(const SDL_KeyboardEvent& press, bool is_text_input_active);

}  // namespace fivefold::render
