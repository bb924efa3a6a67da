#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/base/unicode.hpp"

// The Unicode Bidirectional Algorithm, for lines whose base direction is left-to-right.

namespace fivefold::render {

struct DirectedCharacter {
    Grapheme character;
    bool is_right_to_left = false;
};

/// The characters of `line` from left to right, without its directional formatting characters.
std::vector<DirectedCharacter> get_visual_order(std::string_view line);

}  // namespace fivefold::render
