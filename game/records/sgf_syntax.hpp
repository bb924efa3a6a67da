#pragma once

#include "game/records/record_error.hpp"

namespace fivefold {

/// One value of a property: `AB[aa][bb]` has two.
struct SgfValue {
    std::string name;      ///< Upper case only, such as "AB".
    std::string_view raw;  ///< The text between the brackets, still escaped.
    std::size_t offset = 0;

    std::string get_unescaped_text() const;
};

/// The offset of the first game tree, or `npos`. Any text may precede it.
std::size_t find_sgf_game(std::string_view text, std::size_t start_offset = 0);

/// The values on the main line of the first game. The remainder is only checked for truncation and depth.
RecordResult<std::vector<SgfValue>> parse_sgf_main_line(std::string_view text);

/// Returns `error` with the line and column of `offset` in `text`.
RecordResult<> make_sgf_error(RecordError error, std::string_view text, std::size_t offset);

}  // namespace fivefold
