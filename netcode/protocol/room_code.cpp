#include "netcode/protocol/room_code.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include "game/base/unicode.hpp"

namespace fivefold::net {
namespace {

/// Omits characters that look alike (0 O, 1 I, 5 S, 8 B) or sound alike (B C D E G P T V Z, M N).
constexpr std::string_view alphabet = "AFHJKLMQRUWXY234679";
constexpr std::size_t max_code_input_bytes = 200;

std::string format_code_groups(std::string_view code) {
    return fmt::format("{} {}", code.substr(0, room_code_length / 2), code.substr(room_code_length / 2));
}

bool is_separator(char32_t code_point) {
    const auto category = utf8proc_category(code_point);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_PD ||
           category == UTF8PROC_CATEGORY_CC;
}

}  // namespace

std::string make_room_code(std::uint64_t random_bits) {
    std::string code;
    for (; code.size() < room_code_length; random_bits /= alphabet.size()) {
        code += alphabet[random_bits % alphabet.size()];
    }
    return format_code_groups(code);
}

Result<std::string, RoomCodeError> normalize_room_code(std::string_view input) {
    const auto folded_input = input.size() <= max_code_input_bytes ? fold_case(input) : std::nullopt;
    std::u32string points = decode_utf8(folded_input.value_or("")).value_or(U"");
    std::erase_if(points, is_separator);
    if (points.size() != room_code_length) {
        return make_error(RoomCodeError{});
    }
    std::string code;
    for (const char32_t code_point : points) {
        const std::string symbol = encode_utf8(std::u32string(1, utf8proc_toupper(code_point)));
        if (alphabet.find(symbol) == std::string_view::npos) {
            return make_error(RoomCodeError{symbol});
        }
        code += symbol;
    }
    return format_code_groups(code);
}

}  // namespace fivefold::net
