#include "game/records/sgf_syntax.hpp"

#include <algorithm>

#include "game/base/unicode.hpp"
#include "game/records/text.hpp"

namespace fivefold {
namespace {

using text::npos;

bool is_ascii_upper(char character) {
    return character >= 'A' && character <= 'Z';
}

bool is_ascii_letter(char character) {
    return is_ascii_upper(character) || (character >= 'a' && character <= 'z');
}

bool is_non_ascii(char byte) {
    return (byte & 0x80) != 0;
}

/// A single-pass scanner. It is iterative, so deep nesting cannot overflow the stack.
class SgfScanner {
public:
    explicit SgfScanner(std::string_view text)
        : text_(text), is_utf8_(convert_to_utf8(text, "UTF-8").has_value()) {}

    RecordResult<std::vector<SgfValue>> scan_main_line() && {
        while ((offset_ = find_sgf_game(text_, offset_)) != npos) {
            if (const RecordResult<> result = read_game(); !result) {
                return make_error(result.error());
            }
        }
        return std::move(main_line_);
    }

private:
    RecordResult<> read_game() {
        RecordResult<> result;
        do {
            offset_ = text_.find_first_not_of(text::whitespace, offset_);
            result = offset_ == npos ? make_syntax_error(RecordError::Kind::SgfTruncated) : read_token();
        } while (result && depth_ > 0);
        return result;
    }

    RecordResult<> read_token() {
        const char next = text_[offset_];
        if (next == '[') {
            return read_value();
        }
        if (is_ascii_letter(next)) {
            read_name();
            return {};
        }
        if (next == '(' && ++depth_ > max_sgf_nesting) {
            return make_syntax_error(RecordError::Kind::SgfTooDeep);
        }
        if (next == ')') {
            // The main line takes the first branch everywhere, so it ends at the first ')'.
            is_on_main_line_ = false;
            --depth_;
        } else if (next != '(' && next != ';' && is_on_main_line_) {
            return make_syntax_error(RecordError::Kind::SgfInvalidToken);
        }
        name_.clear();
        ++offset_;
        return {};
    }

    /// FF[3] allows long names, such as "AddBlack", in which only the upper-case letters are significant.
    void read_name() {
        name_.clear();
        std::string upper_case_name;
        for (; offset_ < text_.size() && is_ascii_letter(text_[offset_]); ++offset_) {
            if (is_ascii_upper(text_[offset_])) {
                name_ += text_[offset_];
            } else {
                upper_case_name += static_cast<char>(text_[offset_] - 'a' + 'A');
            }
        }
        // Every supported property has at most two letters, so three distinguish the others.
        name_ = (name_.empty() ? upper_case_name : name_).substr(0, 3);
    }

    RecordResult<> read_value() {
        const std::size_t end = find_value_end();
        if (end == npos) {
            return make_syntax_error(RecordError::Kind::SgfTruncated);
        }
        if (is_on_main_line_) {
            if (name_.empty()) {
                return make_syntax_error(RecordError::Kind::SgfMissingProperty);
            }
            if (main_line_.size() == max_sgf_main_line_values) {
                return make_syntax_error(RecordError::Kind::SgfTooManyValues);
            }
            main_line_.push_back({name_, text_.substr(offset_ + 1, end - offset_ - 1), offset_});
        }
        offset_ = end + 1;
        return {};
    }

    /// In GBK, Big5 and Shift JIS the second byte of a character can be '\' or ']', and the CA property is
    /// unreliable. So in text that is not UTF-8, lookahead decides whether a bracket closes the value.
    std::size_t find_value_end() const {
        for (std::size_t index = offset_ + 1; index < text_.size(); ++index) {
            const bool may_be_second_byte = !is_utf8_ && is_non_ascii(text_[index - 1]);
            if (text_[index] == '\\') {
                const bool is_value_end = may_be_second_byte && text_.substr(index + 1).starts_with(']') &&
                                          is_token_start(index + 2);
                index += is_value_end ? 0 : 1;
            } else if (text_[index] == ']' && (!may_be_second_byte || is_token_start(index + 1))) {
                return index;
            }
        }
        return npos;
    }

    bool is_token_start(std::size_t index) const {
        index = std::min(text_.find_first_not_of(text::whitespace, index), text_.size());
        if (index == text_.size() || std::string_view("();").find(text_[index]) != npos) {
            return true;
        }
        while (index < text_.size() && is_ascii_letter(text_[index])) {
            ++index;
        }
        index = text_.find_first_not_of(text::whitespace, index);
        return index != npos && text_[index] == '[';
    }

    RecordResult<> make_syntax_error(RecordError::Kind kind) const {
        return make_sgf_error({kind}, text_,
                              kind == RecordError::Kind::SgfTruncated ? text_.size() : offset_);
    }

    std::string_view text_;
    bool is_utf8_;
    std::size_t offset_ = 0;
    int depth_ = 0;
    bool is_on_main_line_ = true;
    std::string name_;
    std::vector<SgfValue> main_line_;
};

}  // namespace

std::string SgfValue::get_unescaped_text() const {
    std::string value;
    for (std::size_t index = 0; index < raw.size(); ++index) {
        if (raw[index] == '\\' && index + 1 < raw.size()) {
            ++index;
        }
        value += raw[index];
    }
    return value;
}

std::size_t find_sgf_game(std::string_view text, std::size_t start_offset) {
    for (std::size_t index = text.find('(', start_offset); index != npos; index = text.find('(', index + 1)) {
        const std::size_t next = text.find_first_not_of(text::whitespace, index + 1);
        if (next != npos && text[next] == ';') {
            return index;
        }
    }
    return npos;
}

RecordResult<std::vector<SgfValue>> parse_sgf_main_line(std::string_view text) {
    return SgfScanner(text).scan_main_line();
}

RecordResult<> make_sgf_error(RecordError error, std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const char line_end = before.find('\n') == npos ? '\r' : '\n';
    error.line_number = static_cast<int>(std::ranges::count(before, line_end)) + 1;
    error.column_number = static_cast<int>(before.size() - (before.rfind(line_end) + 1)) + 1;
    return make_error(std::move(error));
}

}  // namespace fivefold
