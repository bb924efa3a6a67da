#pragma once

#include <cstddef>
#include <cstdint>

#include "game/base/enum_names.hpp"

namespace fivefold {

/// The colour of a stone, whatever a theme draws for it. Black moves first.
enum class Color : std::uint8_t { Black, White };

constexpr auto get_enum_names(Color /*tag*/) {
    return std::to_array<std::string_view>({"first", "second"});
}

inline constexpr std::array all_colors{Color::Black, Color::White};

constexpr Color get_opponent(Color color) {
    return color == Color::Black ? Color::White : Color::Black;
}

/// The colour that plays the move with index `ply`, from 0.
constexpr Color get_color_at_ply(std::size_t ply) {
    return ply % 2 == 0 ? Color::Black : Color::White;
}

/// Two values, indexed by an enumeration with two enumerators.
template <class Key, class T>
struct EnumPair {
    std::array<T, 2> values{};

    constexpr T& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
    constexpr const T& operator[](Key key) const { return values[static_cast<std::size_t>(key)]; }
    bool operator==(const EnumPair&) const = default;
};

template <class T>
using PerColor = EnumPair<Color, T>;

}  // namespace fivefold
