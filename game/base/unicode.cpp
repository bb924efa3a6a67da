#include "game/base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include <iconv.h>
#include <utf8proc.h>

namespace fivefold {
namespace {

const utf8proc_uint8_t* get_bytes(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::optional<std::string> normalize(std::string_view text, int options) {
    utf8proc_uint8_t* bytes = nullptr;
    const auto size =
        utf8proc_map(get_bytes(text), std::ssize(text), &bytes,
                     static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    return size < 0 ? std::nullopt : std::optional(std::string(bytes, bytes + size));
}

}  // namespace

std::optional<std::string> normalize_nfc(std::string_view text) {
    return normalize(text, 0);
}

std::optional<std::string> fold_case(std::string_view text) {
    return normalize(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
}

std::optional<std::u32string> decode_utf8(std::string_view text) {
    std::u32string code_points;
    while (!text.empty()) {
        utf8proc_int32_t code_point = 0;
        const auto byte_count = utf8proc_iterate(get_bytes(text), std::ssize(text), &code_point);
        if (byte_count < 0) {
            return std::nullopt;
        }
        code_points.push_back(code_point);
        text.remove_prefix(byte_count);
    }
    return code_points;
}

std::string encode_utf8(std::u32string_view text) {
    std::string utf8;
    for (const char32_t code_point : text) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        utf8.append(bytes.data(), bytes.data() + utf8proc_encode_char(code_point, bytes.data()));
    }
    return utf8;
}

std::optional<std::string> convert_to_utf8(std::string_view bytes, const std::string& charset) {
    iconv_t descriptor = iconv_open("UTF-8", charset.c_str());
    if (reinterpret_cast<std::intptr_t>(descriptor) == -1) {
        return std::nullopt;
    }
    const std::unique_ptr<void, decltype(&iconv_close)> owner(descriptor, iconv_close);
    std::string text(bytes.size() * 3, '\0');
    char* input = const_cast<char*>(bytes.data());
    char* output = text.data();
    std::size_t input_size = bytes.size();
    std::size_t output_capacity = text.size();
    if (iconv(descriptor, &input, &input_size, &output, &output_capacity) == static_cast<std::size_t>(-1)) {
        return std::nullopt;
    }
    text.resize(text.size() - output_capacity);
    return text;
}

std::string_view truncate_utf8(std::string_view text, std::size_t max_bytes) {
    while (max_bytes > 0 && max_bytes < text.size() && (text[max_bytes] & 0xC0) == 0x80) {
        --max_bytes;
    }
    return text.substr(0, max_bytes);
}

std::vector<Grapheme> split_graphemes(std::string_view text) {
    std::vector<Grapheme> graphemes;
    utf8proc_int32_t previous_code_point = 0;
    utf8proc_int32_t break_state = 0;
    while (!text.empty()) {
        utf8proc_int32_t code_point = 0;
        const auto decoded_size = utf8proc_iterate(get_bytes(text), std::ssize(text), &code_point);
        const std::size_t byte_count = std::max<utf8proc_ssize_t>(decoded_size, 1);
        code_point = decoded_size > 0 ? code_point : U'\uFFFD';
        if (graphemes.empty() ||
            utf8proc_grapheme_break_stateful(previous_code_point, code_point, &break_state)) {
            graphemes.push_back({text.substr(0, byte_count), static_cast<char32_t>(code_point)});
        } else {
            std::string_view& bytes = graphemes.back().bytes;
            bytes = {bytes.data(), bytes.size() + byte_count};
        }
        previous_code_point = code_point;
        text.remove_prefix(byte_count);
    }
    return graphemes;
}

}  // namespace fivefold
