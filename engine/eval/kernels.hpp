#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/eval/network.hpp"

namespace fivefold::engine {

/// The sum of a cell's four line embeddings and the bias, per perspective, before the clipped ReLU.
struct CellAccumulator {
    std::array<Network::Features, 2> values;  ///< Not a `PerColor`, which would zero-fill.

    Network::Features& operator[](Color color) { return values[static_cast<int>(color)]; }
    const Network::Features& operator[](Color color) const { return values[static_cast<int>(color)]; }
};

/// The accumulator of one position.
struct alignas(64) AccumulatorState {
    /// Per colour, the sum of the empty cells' features.
    std::array<std::array<std::int32_t, Network::feature_width>, 2> pooled;
    std::array<std::uint16_t, cell_count> slots;  ///< Each empty cell's `CellAccumulator` index.
};

struct ScoredMove {
    Cell cell;
    int score;  ///< The policy logit in `Score` units. Only differences are meaningful.
};

/// The network's inference for one SIMD target. All targets give identical results.
struct Kernels {
    std::string_view name;
    /// Computes `state` from scratch. Each cell's slot is its cell index.
    void (*refresh_accumulator)(const Network&, const Position&, CellAccumulator* accumulators,
                                AccumulatorState& state);
    /// Applies one move to `state`, writing the changed cells' accumulators from `first_slot` onwards.
    void (*update_accumulator)(const Network&, std::span<const Position::CellChange>, int first_slot,
                               CellAccumulator* accumulators, AccumulatorState& state);
    /// In `Score` units.
    int (*evaluate_value)(const Network&, const Position&, const AccumulatorState&);
    void (*evaluate_policy)(const Network&, const Position&, const CellAccumulator* accumulators,
                            const AccumulatorState&, std::span<ScoredMove>);
};

/// The targets that this CPU supports, fastest first. The last is the portable fallback.
const std::vector<Kernels>& get_available_kernels();

}  // namespace fivefold::engine
