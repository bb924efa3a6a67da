#include "netcode/protocol/nickname.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <utf8proc.h>

#include "game/base/unicode.hpp"

namespace fivefold::net {
namespace {

constexpr std::size_t max_nickname_bytes = 400;
constexpr int max_marks_per_character = 7;  // A Burmese syllable can have six.

bool is_space(char32_t code_point) {
    return utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS;
}

bool is_mark(char32_t code_point) {
    const auto category = utf8proc_category(code_point);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
           category == UTF8PROC_CATEGORY_ME;
}

/// ZWNJ and ZWJ are invisible, but required by Persian, the Indic scripts and emoji sequences.
bool is_joiner(char32_t code_point) {
    return code_point == U'\u200C' || code_point == U'\u200D';
}

bool is_forbidden(char32_t code_point) {
    constexpr char32_t blank_braille = U'\u2800';
    switch (utf8proc_category(code_point)) {
        case UTF8PROC_CATEGORY_CC:
        case UTF8PROC_CATEGORY_CO:
        case UTF8PROC_CATEGORY_ZL:
        case UTF8PROC_CATEGORY_ZP: return true;
        case UTF8PROC_CATEGORY_CF: return !is_joiner(code_point);
        default:
            return code_point == blank_braille ||
                   (utf8proc_get_property(code_point)->ignorable && !is_mark(code_point));
    }
}

/// Also trims line breaks, which pasted text often ends with.
std::u32string collapse_spaces(std::u32string text) {
    std::ranges::replace_if(text, is_space, U' ');
    const auto are_spaces = [](char32_t previous, char32_t next) { return previous == U' ' && next == U' '; };
    text.erase(std::unique(text.begin(), text.end(), are_spaces), text.end());
    text.erase(text.find_last_not_of(U" \t\r\n") + 1);
    text.erase(0, text.find_first_not_of(U" \t\r\n"));
    return text;
}

/// Whether each mark and joiner has a visible base character, and none exceeds `max_marks_per_character`.
bool has_valid_combining_marks(std::u32string_view text) {
    int allowed_mark_count = 0;
    for (const char32_t code_point : text) {
        if (!is_mark(code_point) && !is_joiner(code_point)) {
            allowed_mark_count = code_point == U' ' ? 0 : max_marks_per_character;
        } else if (--allowed_mark_count < 0) {
            return false;
        }
    }
    return true;
}

}  // namespace

Result<std::string, NicknameError> normalize_nickname(std::string_view input) {
    if (input.size() > 2 * max_nickname_bytes) {
        return make_error(NicknameError::TooLong);
    }
    const auto nfc_input = normalize_nfc(input);
    const auto points = nfc_input ? decode_utf8(*nfc_input) : std::nullopt;
    if (!points) {
        return make_error(NicknameError::InvalidUtf8);
    }
    const std::u32string text = collapse_spaces(*points);
    if (std::ranges::any_of(text, is_forbidden)) {
        return make_error(NicknameError::ForbiddenCharacter);
    }
    if (!has_valid_combining_marks(text)) {
        return make_error(NicknameError::InvalidCombiningMarks);
    }
    std::string nickname = encode_utf8(text);
    const auto length = std::ssize(split_graphemes(nickname));
    if (length < min_nickname_length) {
        return make_error(NicknameError::TooShort);
    }
    if (length > max_nickname_length || nickname.size() > max_nickname_bytes) {
        return make_error(NicknameError::TooLong);
    }
    return nickname;
}

std::string get_nickname_key(std::string_view nickname) {
    return fold_case(nickname).value_or("");
}

std::string suggest_nickname(std::uint64_t random_bits) {
    static constexpr std::array adjectives{"Quiet",  "Bold",   "Amber",  "Slow",   "Swift",  "Calm",
                                           "Keen",   "Merry",  "Silver", "Brave",  "Gentle", "Clever",
                                           "Misty",  "Sunny",  "Wild",   "Wise",   "Nimble", "Lucky",
                                           "Steady", "Bright", "Dusky",  "Golden", "Jolly",  "Noble"};
    static constexpr std::array animals{"Heron", "Wren",   "Fox",   "Otter",  "Crane", "Lynx",
                                        "Hare",  "Finch",  "Panda", "Raven",  "Seal",  "Badger",
                                        "Moth",  "Carp",   "Tiger", "Owl",    "Gecko", "Ibis",
                                        "Bison", "Marten", "Robin", "Turtle", "Deer",  "Falcon"};
    return fmt::format("{} {}", adjectives[random_bits % adjectives.size()],
                       animals[random_bits / adjectives.size() % animals.size()]);
}

bool is_safe_to_display(std::string_view nickname) {
    const auto points = nickname.size() <= max_nickname_bytes ? decode_utf8(nickname) : std::nullopt;
    return points && std::ranges::none_of(*points, is_forbidden) && has_valid_combining_marks(*points);
}

}  // namespace fivefold::net
