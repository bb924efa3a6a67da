#include "engine/eval/features.hpp"

#include <algorithm>
#include <cassert>
#include <vector>

namespace fivefold::engine {
namespace {

constexpr unsigned off_board_cell = 3;

/// Four cells, with the one nearest to the centre in the low bits.
struct HalfLine {
    unsigned cells;

    unsigned get_cell(int distance) const { return (cells >> (cell_bits * distance)) % 4; }
    HalfLine get_reversed() const {
        return {get_cell(3) | (get_cell(2) << 2) | (get_cell(1) << 4) | (get_cell(0) << 6)};
    }
    HalfLine get_color_swapped() const { return {((cells & 0x55) << 1) | ((cells >> 1) & 0x55)}; }
    bool has_stone() const { return get_color_swapped().cells != cells; }

    /// Every cell beyond an off-board cell must be off the board too.
    bool is_valid() const {
        for (int distance = 1; distance < line_radius; ++distance) {
            if (get_cell(distance - 1) == off_board_cell && get_cell(distance) != off_board_cell) {
                return false;
            }
        }
        return true;
    }
};

}  // namespace

const LineFeatureIndexer& LineFeatureIndexer::get_instance() {
    static const LineFeatureIndexer indexer;
    return indexer;
}

LineFeatureIndexer::LineFeatureIndexer() {
    std::vector<HalfLine> halves;
    for (HalfLine half{0}; half.cells < 256; ++half.cells) {
        if (half.is_valid()) {
            half_line_ids_[0][half.get_reversed().cells] = half_line_ids_[1][half.cells] = halves.size();
            halves.push_back(half);
        }
    }
    Index next_index = 1;
    for (int before = 0; before < half_line_count; ++before) {
        for (int after = 0; after <= before; ++after) {
            if (halves[before].has_stone() || halves[after].has_stone()) {
                example_lines_[next_index] = halves[before].get_reversed().cells |
                                             (halves[after].cells << (cell_bits * (line_radius + 1)));
                indices_[before][after][Color::Black] = indices_[after][before][Color::Black] = next_index++;
            }
        }
    }
    assert(next_index == feature_count);
    const auto get_swapped_id = [&](int half) {
        return half_line_ids_[1][halves[half].get_color_swapped().cells];
    };
    for (int before = 0; before < half_line_count; ++before) {
        for (int after = 0; after < half_line_count; ++after) {
            indices_[before][after][Color::White] =
                indices_[get_swapped_id(before)][get_swapped_id(after)][Color::Black];
        }
    }
}

constinit const std::array<std::uint8_t,
                           DistanceFeatureIndexer::table_width* DistanceFeatureIndexer::table_width>
    DistanceFeatureIndexer::offset_indices = [] {
        const auto get_distance = [](int coordinate) {
            return std::min(std::max(coordinate - table_center, table_center - coordinate), max_distance);
        };
        std::array<std::uint8_t, table_width * table_width> indices{};
        for (int coordinate = 0; coordinate < table_width * table_width; ++coordinate) {
            const int dx = get_distance(coordinate % table_width);
            const int dy = get_distance(coordinate / table_width);
            indices[coordinate] = std::min(dx, dy) * (max_distance + 1) + std::max(dx, dy);
        }
        return indices;
    }();

}  // namespace fivefold::engine
