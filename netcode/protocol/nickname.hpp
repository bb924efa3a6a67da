#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "game/base/message.hpp"
#include "game/base/result.hpp"

namespace fivefold::net {

/// In grapheme clusters.
inline constexpr int min_nickname_length = 2;
inline constexpr int max_nickname_length = 20;

enum class NicknameError : std::uint8_t {
    TooShort,
    TooLong,
    InvalidUtf8,
    ForbiddenCharacter,
    InvalidCombiningMarks
};

Message describe(NicknameError error);

/// Returns the stored form: NFC, trimmed, and with runs of spaces collapsed.
Result<std::string, NicknameError> normalize_nickname(std::string_view input);

/// The uniqueness key: equal for nicknames that differ only in case, width or ignorable code points.
std::string get_nickname_key(std::string_view nickname);

/// Such as "Quiet Heron".
std::string suggest_nickname(std::uint64_t random_bits);

/// Validates a nickname from the network. Less strict than `normalize_nickname`, because the two ends may
/// segment graphemes by different versions of Unicode.
bool is_safe_to_display(std::string_view nickname);

}  // namespace fivefold::net
