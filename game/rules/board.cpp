#include "game/rules/board.hpp"

#include <cassert>

namespace fivefold {

std::vector<Point> Line::get_points() const {
    std::vector<Point> points;
    points.reserve(length);
    for (int index = 0; index < length; ++index) {
        points.push_back(first + direction * index);
    }
    return points;
}

Board::Board(int size) : size_(size), cells_(size * size) {
    assert(is_valid_board_size(size));
}

std::vector<Point> Board::get_points() const {
    std::vector<Point> points;
    points.reserve(cells_.size());
    for (int y = 0; y < size_; ++y) {
        for (int x = 0; x < size_; ++x) {
            points.push_back({x, y});
        }
    }
    return points;
}

void Board::place_stone(Point point, Color color) {
    assert(is_free(point));
    cells_[get_cell_index(point)] = color;
}

void Board::remove_stone(Point point) {
    assert(at(point));
    cells_[get_cell_index(point)].reset();
}

std::vector<Line> Board::find_winning_lines(Point point, Color color) const {
    std::vector<Line> lines;
    for (const Point direction : line_directions) {
        const int backward_count = count_consecutive_stones(point, direction * -1, color);
        const int length = backward_count + 1 + count_consecutive_stones(point, direction, color);
        if (length >= winning_length) {
            lines.push_back({point - direction * backward_count, direction, length});
        }
    }
    return lines;
}

int Board::count_consecutive_stones(Point point, Point direction, Color color) const {
    int count = 0;
    while (at(point + direction * (count + 1)) == color) {
        ++count;
    }
    return count;
}

}  // namespace fivefold
