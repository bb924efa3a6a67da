#pragma once

#include <compare>
#include <cstdint>

#include "game/base/enum_names.hpp"

namespace fivefold {

enum class Level : std::uint8_t { Easy, Medium, Hard, Master };

constexpr auto get_enum_names(Level /*tag*/) {
    return std::to_array<std::string_view>({"easy", "medium", "hard", "master"});
}

inline constexpr int max_strength = 5;

struct Difficulty {
    Level level = Level::Medium;
    int strength = max_strength;  ///< From 1 to `max_strength`. Only `Level::Master` uses it.

    auto operator<=>(const Difficulty&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is implicit.
};

}  // namespace fivefold
