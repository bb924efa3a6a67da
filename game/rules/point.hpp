#pragma once

#include <array>
#include <compare>
#include <string>

namespace fivefold {

inline constexpr int min_board_size = 5;
inline constexpr int max_board_size = 20;
inline constexpr int default_board_size = 15;

constexpr bool is_valid_board_size(int size) {
    return size >= min_board_size && size <= max_board_size;
}

/// An intersection, counted from 0 at the top left, or the offset between two.
struct Point {
    int x = 0;
    int y = 0;

    auto operator<=>(const Point&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is implicit.
    constexpr Point operator+(Point offset) const { return {x + offset.x, y + offset.y}; }
    constexpr Point operator-(Point offset) const { return {x - offset.x, y - offset.y}; }
    constexpr Point operator*(int factor) const { return {x * factor, y * factor}; }
};

/// The unit offset along each axis and diagonal, towards the later column or the higher row.
inline constexpr std::array<Point, 4> line_directions{{{1, 0}, {0, -1}, {1, -1}, {1, 1}}};

constexpr bool is_on_board(Point point, int size) {
    return point.x >= 0 && point.y >= 0 && point.x < size && point.y < size;
}

constexpr Point get_center_point(int size) {
    return {size / 2, size / 2};
}

/// Columns are letters from the left, with I not skipped.
constexpr char get_column_letter(int x) {
    return static_cast<char>('A' + x);
}

/// Rows count from 1 at the bottom.
constexpr int get_row_number(int y, int size) {
    return size - y;
}

/// The notation that players see, such as "H8".
inline std::string format_point(Point point, int size) {
    return get_column_letter(point.x) + std::to_string(get_row_number(point.y, size));
}

}  // namespace fivefold
