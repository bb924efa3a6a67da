#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/base/unicode.hpp"

// Locale-independent string functions for the parsers.

namespace fivefold::text {

inline constexpr auto npos = std::string_view::npos;
inline constexpr std::string_view whitespace = " \t\r\n\v\f";

inline std::string_view trim_whitespace(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

inline std::string to_ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& character : lower) {
        character =
            character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    }
    return lower;
}

/// Splits at LF, CR LF or CR, and trims each line.
inline std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(trim_whitespace(text.substr(0, end)));
        text.remove_prefix(end);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    return lines;
}

/// Trims `name`, limits it to 200 bytes, and replaces control characters with spaces.
inline std::string sanitize_name(std::string_view name) {
    constexpr std::size_t max_name_bytes = 200;
    std::string sanitized(truncate_utf8(trim_whitespace(name), max_name_bytes));
    std::replace_if(
        sanitized.begin(), sanitized.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; },
        ' ');
    return std::string(trim_whitespace(sanitized));
}

/// Nothing unless all of `text`, apart from surrounding whitespace, is one integer.
inline std::optional<int> parse_int(std::string_view text) {
    text = trim_whitespace(text);
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace fivefold::text
