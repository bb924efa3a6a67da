#include "engine/eval/kernels.hpp"

#include <cstring>

#include "engine/eval/score.hpp"

// Highway includes this file again for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/eval/kernels.cpp"
#define HWY_COMPILE_ALL_ATTAINABLE
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fivefold::engine::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int width = Network::feature_width;
constexpr hn::CappedTag<std::int16_t, width> int16_tag;
constexpr hn::CappedTag<std::int32_t, width> int32_tag;
constexpr int int16_lanes = hn::MaxLanes(int16_tag);
constexpr int int32_lanes = hn::MaxLanes(int32_tag);
using Int16Vector = hn::Vec<decltype(int16_tag)>;
using Int32Vector = hn::Vec<decltype(int32_tag)>;

template <std::size_t count>
using Activations = std::array<std::int16_t, count>;

HWY_INLINE Int16Vector load_features(const Network::Features& features, int lane) {
    return hn::Load(int16_tag, features.data() + lane);
}

HWY_INLINE Int32Vector load_widened(const std::int16_t* values) {
    return hn::PromoteTo(int32_tag, hn::LoadU(hn::Rebind<std::int16_t, decltype(int32_tag)>(), values));
}

HWY_INLINE void store_narrowed(Int32Vector values, std::int16_t* destination) {
    constexpr hn::Rebind<std::int16_t, decltype(int32_tag)> narrow_tag;
    hn::StoreU(hn::DemoteTo(narrow_tag, values), narrow_tag, destination);
}

/// In each lane, the dot product of two inputs and two weights.
HWY_INLINE Int32Vector multiply_add_pair(const std::int16_t* inputs, const std::int16_t* weights) {
#if HWY_TARGET == HWY_SCALAR  // A single lane cannot hold a pair.
    return hn::Set(int32_tag, inputs[0] * weights[0] + inputs[1] * weights[1]);
#else
    std::int32_t pair = 0;
    std::memcpy(&pair, inputs, sizeof pair);
    Int32Vector high = hn::Zero(int32_tag);
    const Int32Vector low =
        hn::ReorderWidenMulAccumulate(int32_tag, hn::BitCast(int16_tag, hn::Set(int32_tag, pair)),
                                      hn::LoadU(int16_tag, weights), hn::Zero(int32_tag), high);
    return hn::RearrangeToOddPlusEven(low, high);
#endif
}

HWY_INLINE Int16Vector apply_clipped_relu(Int16Vector sums) {
    return hn::Min(hn::Max(sums, hn::Zero(int16_tag)), hn::Set(int16_tag, Network::max_feature));
}

HWY_INLINE void add_to_pool(const Network::Features& features, Color color, AccumulatorState& state) {
    for (int lane = 0; lane < width; lane += int32_lanes) {
        std::int32_t* pooled = &state.pooled[static_cast<int>(color)][lane];
        hn::Store(hn::Add(hn::Load(int32_tag, pooled), load_widened(&features[lane])), int32_tag, pooled);
    }
}

void refresh_accumulator(const Network& network, const Position& position, CellAccumulator* accumulators,
                         AccumulatorState& state) {
    state = {};
    for (const Cell cell : position.get_empty_cells()) {
        state.slots[cell] = cell;
        std::array<PerColor<LineFeatureIndexer::Index>, direction_count> lines;
        for (int direction = 0; direction < direction_count; ++direction) {
            lines[direction] =
                LineFeatureIndexer::get_instance().get_indices(position.get_line_cells(cell, direction));
        }
        for (const Color color : all_colors) {
            Network::Features features;
            for (int lane = 0; lane < width; lane += int16_lanes) {
                Int16Vector sum = load_features(network.feature_bias, lane);
                for (const auto& line : lines) {
                    sum = hn::Add(sum, load_features(network.line_embeddings[line[color]], lane));
                }
                hn::Store(sum, int16_tag, &accumulators[cell][color][lane]);
                hn::Store(apply_clipped_relu(sum), int16_tag, &features[lane]);
            }
            add_to_pool(features, color, state);
        }
    }
}

/// One move's change to one perspective's pooled features, accumulated in registers.
class PooledDelta {
public:
    HWY_INLINE explicit PooledDelta(const Network::Features& occupied_cell) {
        for (int lane = 0; lane < width; lane += int16_lanes) {
            deltas_[lane / int16_lanes] = hn::Neg(apply_clipped_relu(load_features(occupied_cell, lane)));
        }
    }

    HWY_INLINE void replace_line(const Network::Features& old_line, const Network::Features& new_line,
                                 const Network::Features& old_accumulator,
                                 Network::Features& new_accumulator) {
        for (int lane = 0; lane < width; lane += int16_lanes) {
            const Int16Vector before = load_features(old_accumulator, lane);
            const Int16Vector after =
                hn::Add(before, hn::Sub(load_features(new_line, lane), load_features(old_line, lane)));
            hn::Store(after, int16_tag, &new_accumulator[lane]);
            Int16Vector& delta = deltas_[lane / int16_lanes];
            delta = hn::Add(delta, hn::Sub(apply_clipped_relu(after), apply_clipped_relu(before)));
        }
    }

    HWY_INLINE void add_to_state(AccumulatorState& state, Color color) const {
        Network::Features total;
        for (int lane = 0; lane < width; lane += int16_lanes) {
            hn::Store(deltas_[lane / int16_lanes], int16_tag, &total[lane]);
        }
        add_to_pool(total, color, state);
    }

private:
    std::array<Int16Vector, width / int16_lanes> deltas_;
};

void update_accumulator(const Network& network, std::span<const Position::CellChange> changes, int first_slot,
                        CellAccumulator* accumulators, AccumulatorState& state) {
    using enum Color;
    const LineFeatureIndexer& indexer = LineFeatureIndexer::get_instance();
    const CellAccumulator& occupied = accumulators[state.slots[changes.front().cell]];
    PooledDelta black_delta(occupied[Black]);
    PooledDelta white_delta(occupied[White]);
    int slot = first_slot;
    for (const Position::CellChange& change : changes.subspan(1)) {
        const auto before = indexer.get_indices(change.get_old_line());
        const auto after = indexer.get_indices(change.line);
        const CellAccumulator& old_accumulator = accumulators[state.slots[change.cell]];
        black_delta.replace_line(network.line_embeddings[before[Black]],
                                 network.line_embeddings[after[Black]], old_accumulator[Black],
                                 accumulators[slot][Black]);
        white_delta.replace_line(network.line_embeddings[before[White]],
                                 network.line_embeddings[after[White]], old_accumulator[White],
                                 accumulators[slot][White]);
        state.slots[change.cell] = slot++;
    }
    black_delta.add_to_state(state, Black);
    white_delta.add_to_state(state, White);
}

template <int inputs, int outputs>
HWY_INLINE auto propagate_layer(const Network::LinearLayer<inputs, outputs>& layer, const std::int16_t* input,
                                int min_output, int max_output) {
    constexpr int rounding_offset = 1 << (Network::weight_shift - 1);
    std::array<Int32Vector, outputs / int32_lanes> sums;
    for (int lane = 0; lane < outputs; lane += int32_lanes) {
        sums[lane / int32_lanes] =
            hn::Add(hn::Mul(load_widened(&layer.biases[lane]), hn::Set(int32_tag, Network::activation_scale)),
                    hn::Set(int32_tag, rounding_offset));
    }
    for (int i = 0; i < inputs; i += 2) {
        for (int lane = 0; lane < outputs; lane += int32_lanes) {
            Int32Vector& sum = sums[lane / int32_lanes];
            sum = hn::Add(sum, multiply_add_pair(&input[i], &layer.weights[layer.get_weight_index(i, lane)]));
        }
    }
    Activations<outputs> output;
    for (int lane = 0; lane < outputs; lane += int32_lanes) {
        const Int32Vector sum = hn::ShiftRight<Network::weight_shift>(sums[lane / int32_lanes]);
        store_narrowed(hn::Min(hn::Max(sum, hn::Set(int32_tag, min_output)), hn::Set(int32_tag, max_output)),
                       &output[lane]);
    }
    return output;
}

HWY_INLINE Activations<Network::hidden_size> propagate_shared_layer(const Network& network,
                                                                    const Position& position,
                                                                    const AccumulatorState& state) {
    Activations<Network::shared_input_size> input;
    for (int perspective = 0; perspective < 2; ++perspective) {
        const auto& pooled = state.pooled[perspective ^ static_cast<int>(position.get_side_to_move())];
        for (int lane = 0; lane < width; lane += int32_lanes) {
            const Int32Vector scaled =
                hn::ShiftRight<Network::pool_shift>(hn::Load(int32_tag, &pooled[lane]));
            store_narrowed(hn::Min(scaled, hn::Set(int32_tag, Network::max_pooled)),
                           &input[perspective * width + lane]);
        }
    }
    const auto flags = get_threat_flags(position);
    for (int i = 0; i < threat_flag_count; ++i) {
        input[2 * width + i] = flags[i] ? Network::activation_scale : 0;
    }
    return propagate_layer(network.shared_layer, input.data(), 0, Network::max_hidden);
}

int evaluate_value(const Network& network, const Position& position, const AccumulatorState& state) {
    const auto hidden =
        propagate_layer(network.value_hidden_layer, propagate_shared_layer(network, position, state).data(),
                        0, Network::max_hidden);
    int sum = network.value_output_layer.biases[0] * Network::activation_scale;
    for (int i = 0; i < Network::hidden_size; ++i) {
        sum += hidden[i] * network.value_output_layer.weights[i];
    }
    return sum / ((Network::activation_scale << Network::weight_shift) / score_per_logit);
}

void evaluate_policy(const Network& network, const Position& position, const CellAccumulator* accumulators,
                     const AccumulatorState& state, std::span<ScoredMove> moves) {
    const auto wide_query =
        propagate_layer(network.policy_query_layer, propagate_shared_layer(network, position, state).data(),
                        -Network::max_query, Network::max_query);
    CellAccumulator query;
    std::copy_n(wide_query.begin(), width, query[position.get_side_to_move()].begin());
    std::copy_n(wide_query.begin() + width, width, query[position.get_opponent_side()].begin());
    const DistanceFeatureIndexer distances(position);
    for (ScoredMove& move : moves) {
        const CellAccumulator& cell = accumulators[state.slots[move.cell]];
        Int32Vector low = hn::Zero(int32_tag);
        Int32Vector high = hn::Zero(int32_tag);
        for (int perspective = 0; perspective < 2; ++perspective) {
            for (int lane = 0; lane < width; lane += int16_lanes) {
                low = hn::ReorderWidenMulAccumulate(
                    int32_tag, apply_clipped_relu(load_features(cell.values[perspective], lane)),
                    load_features(query.values[perspective], lane), low, high);
            }
        }
        const int logit =
            hn::GetLane(hn::SumOfLanes(int32_tag, hn::Add(low, high))) / Network::activation_scale +
            network.distance_biases[distances.get_index(0, move.cell)] +
            network.distance_biases[distances.get_index(1, move.cell)];
        move.score = logit * score_per_logit / Network::activation_scale;
    }
}

}  // namespace

Kernels get_kernels() {
    return {hwy::TargetName(HWY_TARGET), refresh_accumulator, update_accumulator, evaluate_value,
            evaluate_policy};
}

}  // namespace fivefold::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fivefold::engine {

HWY_EXPORT(get_kernels);

const std::vector<Kernels>& get_available_kernels() {
    static const std::vector<Kernels> available = [] {
        std::vector<Kernels> supported;
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::ChosenTarget chosen;
            chosen.Update(target);
            supported.push_back(HWY_DISPATCH_TABLE(get_kernels)[chosen.GetIndex()]());
        }
        return supported;
    }();
    return available;
}

}  // namespace fivefold::engine
#endif
