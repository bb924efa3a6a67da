#pragma once

#include <optional>
#include <vector>

#include "game/rules/color.hpp"
#include "game/rules/point.hpp"

namespace fivefold {

inline constexpr int winning_length = 5;

/// A contiguous run of stones of one colour.
struct Line {
    Point first;
    Point direction;  ///< One of `line_directions`.
    int length = 0;

    Point get_last_point() const { return first + direction * (length - 1); }
    std::vector<Point> get_points() const;
    bool operator==(const Line&) const = default;
};

/// Stones on a square grid, with no notion of turns.
class Board {
public:
    /// Requires `is_valid_board_size(size)`.
    explicit Board(int size);

    int size() const { return size_; }
    bool contains(Point point) const { return is_on_board(point, size_); }
    bool is_free(Point point) const { return contains(point) && !at(point); }

    /// Nothing for an empty point, and for one off the board.
    std::optional<Color> at(Point point) const {
        return contains(point) ? cells_[get_cell_index(point)] : std::nullopt;
    }

    /// Every point, in row-major order.
    std::vector<Point> get_points() const;

    /// Requires `is_free(point)`.
    void place_stone(Point point, Color color);
    void remove_stone(Point point);

    /// The runs of five or more that contain, or would contain, a stone of `color` at `point`.
    std::vector<Line> find_winning_lines(Point point, Color color) const;

    bool operator==(const Board&) const = default;

private:
    std::size_t get_cell_index(Point point) const { return point.y * size_ + point.x; }
    /// Excludes `point` itself.
    int count_consecutive_stones(Point point, Point direction, Color color) const;

    int size_;
    std::vector<std::optional<Color>> cells_;
};

}  // namespace fivefold
