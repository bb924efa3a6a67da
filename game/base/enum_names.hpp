#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace fivefold {

// An enumeration that appears in files, flags or messages has an overload of `get_enum_names` beside it,
// which returns its names indexed by enumerator value. They are identifiers, never text for players.

template <class Enum>
constexpr std::string_view get_enum_name(Enum value) {
    return get_enum_names(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> parse_enum(std::string_view name) {
    constexpr auto names = get_enum_names(Enum{});
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace fivefold
