#pragma once

#include "engine/position/position.hpp"

// The network's input features, shared by the evaluator and the trainer.

namespace fivefold::engine {

/// Maps the line through an empty cell to a feature index for each colour's perspective. Mirrored lines share
/// an index. Every line without stones has index 0, which makes the features independent of the board size.
class LineFeatureIndexer {
public:
    using Index = std::uint16_t;
    /// Sequences of up to four empty, own or opponent's cells before the edge: 81 + 27 + 9 + 3 + 1.
    static constexpr int half_line_count = 121;
    /// Unordered pairs of half lines. The 15 pairs without stones share one index.
    static constexpr int feature_count = half_line_count * (half_line_count + 1) / 2 - 14;

    static const LineFeatureIndexer& get_instance();

    PerColor<Index> get_indices(LineCells cells) const {
        return indices_[half_line_ids_[0][get_half_line(cells, 0)]]
                       [half_line_ids_[1][get_half_line(cells, 1)]];
    }
    /// A line that has `index` from Black's perspective.
    LineCells get_example_line(Index index) const { return example_lines_[index]; }

private:
    LineFeatureIndexer();

    std::array<std::array<std::uint8_t, 256>, 2> half_line_ids_{};
    std::array<std::array<PerColor<Index>, half_line_count>, half_line_count> indices_{};
    std::array<LineCells, feature_count> example_lines_{};
};

inline constexpr int threat_flag_count = 2 * static_cast<int>(Threat::OpenFour);

/// Whether each `Threat` below `Five` is available to the side to move, and then to the opponent.
inline std::array<bool, threat_flag_count> get_threat_flags(const Position& position) {
    constexpr int flags_per_color = threat_flag_count / 2;
    std::array<bool, threat_flag_count> flags{};
    for (int i = 0; i < flags_per_color; ++i) {
        const auto threat = static_cast<Threat>(i + 1);
        flags[i] = position.get_threat_count(position.get_side_to_move(), threat) > 0;
        flags[flags_per_color + i] = position.get_threat_count(position.get_opponent_side(), threat) > 0;
    }
    return flags;
}

/// Maps a cell's offset from each of the last two moves to a feature index, invariant under board symmetry.
class DistanceFeatureIndexer {
    static constexpr int max_distance = 7;
    static constexpr int features_per_move = (max_distance + 1) * (max_distance + 1);

public:
    static constexpr int feature_count = 2 * features_per_move;

    explicit DistanceFeatureIndexer(const Position& position)
        : origins_{get_origin(position.get_last_move(0)), get_origin(position.get_last_move(1))} {}

    /// `plies_ago` is 0 or 1. The result is below `feature_count`.
    int get_index(int plies_ago, Cell cell) const {
        return plies_ago * features_per_move + offset_indices[origins_[plies_ago] + get_table_offset(cell)];
    }

private:
    // The table covers every offset, including those from a missing move, `max_distance` off the board.
    static constexpr int table_center = max_board_size - 1;
    static constexpr int table_width = 2 * max_board_size + max_distance;
    static const std::array<std::uint8_t, table_width * table_width> offset_indices;

    static int get_table_offset(unsigned cell) {
        return cell + cell / max_board_size * (table_width - max_board_size);
    }
    static int get_origin(Cell move) {
        return table_center * (table_width + 1) -
               (move == no_cell ? -max_distance * (table_width + 1) : get_table_offset(move));
    }

    std::array<int, 2> origins_;
};

}  // namespace fivefold::engine
