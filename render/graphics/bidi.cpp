#include "render/graphics/bidi.hpp"

#include <algorithm>
#include <new>
#include <numeric>

#include <fribidi.h>

namespace fivefold::render {

std::vector<DirectedCharacter> get_visual_order(std::string_view line) {
    const std::vector<Grapheme> characters = split_graphemes(line);
    if (characters.empty()) {
        return {};
    }
    const auto count = static_cast<FriBidiStrIndex>(characters.size());
    std::vector<FriBidiChar> code_points(count);
    std::ranges::transform(characters, code_points.begin(), &Grapheme::first_code_point);
    std::vector<FriBidiCharType> types(count);
    fribidi_get_bidi_types(code_points.data(), count, types.data());
    std::vector<FriBidiBracketType> bracket_types(count);
    fribidi_get_bracket_types(code_points.data(), count, types.data(), bracket_types.data());

    FriBidiParType base_direction = FRIBIDI_PAR_LTR;
    std::vector<FriBidiLevel> levels(count);
    std::vector<FriBidiStrIndex> logical_indices(count);
    std::iota(logical_indices.begin(), logical_indices.end(), 0);
    if (fribidi_get_par_embedding_levels_ex(types.data(), bracket_types.data(), count, &base_direction,
                                            levels.data()) == 0 ||
        fribidi_reorder_line(0, types.data(), count, 0, base_direction, levels.data(), nullptr,
                             logical_indices.data()) == 0) {
        throw std::bad_alloc();  // FriBidi has no other failure.
    }

    std::vector<DirectedCharacter> visual_order;
    for (const FriBidiStrIndex index : logical_indices) {
        if (!FRIBIDI_IS_EXPLICIT(types[index]) && !FRIBIDI_IS_ISOLATE(types[index])) {
            visual_order.push_back({characters[index], FRIBIDI_LEVEL_IS_RTL(levels[index]) != 0});
        }
    }
    return visual_order;
}

}  // namespace fivefold::render
