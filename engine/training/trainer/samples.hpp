#pragma once

#include <functional>
#include <vector>

#include "engine/eval/features.hpp"
#include "engine/training/self_play.hpp"

namespace fivefold::engine {

/// One training position, from the side to move's perspective.
struct Sample {
    struct CellFeatures {
        std::array<LineFeatureIndexer::Index, direction_count> line_indices;
        std::array<std::uint8_t, 2> distance_indices;
    };

    /// The played move, the other candidate moves, and then the remaining cells with a nonzero line feature.
    std::vector<CellFeatures> cells;
    int move_count = 0;  ///< The candidates in `cells`. 0 in a lost position, which has no policy target.
    std::array<bool, threat_flag_count> threat_flags{};
    float value_target = 0;  ///< The search's win probability, blended with `game_result`.
    float game_result = 0;   ///< 1 for a win, 0.5 for a draw.
};

/// Visits each position after the opening, except those that a forced move or a VCF resolves.
void for_each_sample(const TrainingGame& record, const std::function<void(const Position&, Sample)>& visit);

}  // namespace fivefold::engine
