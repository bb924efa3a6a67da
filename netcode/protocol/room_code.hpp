#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "game/base/message.hpp"
#include "game/base/result.hpp"

namespace fivefold::net {

inline constexpr std::size_t room_code_length = 6;

struct RoomCodeError {
    std::optional<std::string> invalid_character;  ///< Empty if the length is wrong.

    bool operator==(const RoomCodeError&) const = default;
};

Message describe(const RoomCodeError& error);

/// Such as "KQ7 MX4".
std::string make_room_code(std::uint64_t random_bits);

/// Returns the format of `make_room_code`. Ignores case, spaces and dashes in `input`.
Result<std::string, RoomCodeError> normalize_room_code(std::string_view input);

}  // namespace fivefold::net
