#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fivefold {

// Each function that returns an optional returns nothing if its input is not validly encoded.

std::optional<std::string> normalize_nfc(std::string_view text);
/// NFKC_Casefold: removes case, width and default-ignorable code points.
std::optional<std::string> fold_case(std::string_view text);

std::optional<std::u32string> decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view text);
/// Also returns nothing if iconv does not know `charset`.
std::optional<std::string> convert_to_utf8(std::string_view bytes, const std::string& charset);

/// The longest prefix of at most `max_bytes` that ends on a code point boundary.
std::string_view truncate_utf8(std::string_view text, std::size_t max_bytes);

/// An extended grapheme cluster, such as a letter with its accents.
struct Grapheme {
    std::string_view bytes;
    char32_t first_code_point = 0;
};

/// Returns views into `text`. An invalid byte counts as U+FFFD.
std::vector<Grapheme> split_graphemes(std::string_view text);

}  // namespace fivefold
