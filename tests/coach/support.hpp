#pragma once

#include <thread>

#include "engine/coach/messages.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::coach {

inline Notation make_notation() {
    return {{{"Solid", "Ring"}}};
}

/// The English of `describe(values..., notation)`.
inline std::string format_description(const auto&... values) {
    return describe(values..., make_notation()).format_english();
}

inline std::string format_title(const auto&... values) {
    return describe(values..., make_notation()).title.format_english();
}

inline std::string format_title(const CriticalMove& critical_move) {
    return describe_title(critical_move, make_notation()).format_english();
}

inline std::string format_text(const auto&... values) {
    const std::optional<Message> text = describe(values..., make_notation()).text;
    return text ? text->format_english() : "";
}

inline void wait_until(const auto& is_done) {
    while (!is_done()) {
        std::this_thread::sleep_for(Milliseconds(1));
    }
}

inline std::vector<Point> parse_points(std::string_view pos) {
    return parse_pos_moves(pos, default_board_size).value();
}

}  // namespace fivefold::coach
