#include "game/records/pos_text.hpp"

#include <algorithm>
#include <charconv>

namespace fivefold {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view separators = " \t\r\n,;";
constexpr std::string_view no_break_space = "\xC2\xA0";  // As copied from a web page.
constexpr std::string_view move_number_suffixes = ".):";
constexpr std::size_t max_move_count = max_board_size * max_board_size;

std::optional<int> parse_column(char letter) {
    const int column = letter - (letter >= 'a' ? 'a' : 'A');
    return column >= 0 && column <= 'z' - 'a' ? std::optional(column) : std::nullopt;
}

}  // namespace

std::string to_pos_text(std::span<const Point> moves, int board_size) {
    std::string text;
    for (const Point point : moves) {
        text += static_cast<char>('a' + point.x) + std::to_string(get_row_number(point.y, board_size));
    }
    return text;
}

RecordResult<std::vector<Point>> parse_pos_moves(std::string_view text, int board_size) {
    std::vector<Point> moves;
    std::size_t offset = 0;
    const auto make_error_at_offset = [&](RecordError::Kind kind) {
        return make_error(RecordError{.kind = kind,
                                      .move = {.move_number = static_cast<int>(moves.size()) + 1},
                                      .column_number = static_cast<int>(offset) + 1});
    };
    while ((offset = text.find_first_not_of(separators, offset)) < text.size()) {
        if (text.substr(offset).starts_with(no_break_space)) {
            offset += no_break_space.size();
            continue;
        }
        const auto column = parse_column(text[offset]);
        const std::size_t number_begin = column ? offset + 1 : offset;
        const std::size_t number_end = std::min(text.find_first_not_of(digits, number_begin), text.size());
        std::uint16_t number = 0;
        const bool has_number =
            std::from_chars(text.data() + number_begin, text.data() + number_end, number).ec == std::errc{};
        if (moves.size() > max_move_count) {
            return make_error_at_offset(RecordError::Kind::PosTooManyMoves);
        }
        if (has_number && column) {
            moves.push_back({*column, board_size - number});
            offset = number_end;
        } else if (has_number && number_end < text.size() &&
                   move_number_suffixes.find(text[number_end]) != std::string_view::npos) {
            offset = number_end + 1;
        } else {
            return make_error_at_offset(RecordError::Kind::PosInvalidMove);
        }
    }
    return moves;
}

RecordResult<Game> parse_pos_game(std::string_view text, int board_size) {
    return parse_pos_moves(text, board_size).and_then([board_size](const auto& moves) {
        return Game::replay({board_size}, moves).map_error([](const ReplayError& error) {
            return RecordError{.move = error};
        });
    });
}

}  // namespace fivefold
