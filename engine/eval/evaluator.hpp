#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "engine/eval/kernels.hpp"
#include "engine/eval/score.hpp"

namespace fivefold::engine {

/// The search's interface to the network's value and policy heads. It tracks one `Position`, which must
/// outlive it. Accumulators are updated lazily, since many nodes are never evaluated.
class Evaluator {
public:
    explicit Evaluator(const Position& position, const Kernels& kernels = get_available_kernels().front(),
                       const Network& network = get_embedded_network())
        : position_(position),
          kernels_(kernels),
          network_(network),
          root_stone_count_(position.get_stone_count()) {
        static_assert(std::is_trivially_default_constructible_v<AccumulatorStack>,
                      "zero-filling would slow short searches");
        kernels_.refresh_accumulator(network_, position_, stack_->cells.data(), stack_->states[0]);
    }

    static constexpr std::size_t get_heap_bytes() { return sizeof(AccumulatorStack); }

    /// Invalidates the current ply's accumulator. Call after `make_move`; `undo_move` needs no call.
    void invalidate_accumulator() { computed_ply_ = std::min(computed_ply_, get_ply() - 1); }

    /// The static evaluation for the side to move, which must not face a four.
    Score evaluate_value() {
        return std::clamp(kernels_.evaluate_value(network_, position_, update_accumulators()), -max_eval,
                          max_eval);
    }
    /// Sets the `score` of each of `moves`.
    void evaluate_policy(std::span<ScoredMove> moves) {
        kernels_.evaluate_policy(network_, position_, stack_->cells.data(), update_accumulators(), moves);
    }

private:
    static constexpr int slots_per_move = Position::max_changes_per_move - 1;

    /// Each ply writes to its own slots, so undoing a move requires no update.
    struct AccumulatorStack {
        std::array<AccumulatorState, cell_count + 1> states;
        std::array<CellAccumulator, cell_count*(1 + slots_per_move)> cells;
    };

    int get_ply() const { return position_.get_stone_count() - root_stone_count_; }
    const AccumulatorState& update_accumulators() {
        auto& states = stack_->states;
        for (; computed_ply_ < get_ply(); ++computed_ply_) {
            states[computed_ply_ + 1] = states[computed_ply_];
            kernels_.update_accumulator(network_, position_.get_last_changes(get_ply() - computed_ply_ - 1),
                                        cell_count + computed_ply_ * slots_per_move, stack_->cells.data(),
                                        states[computed_ply_ + 1]);
        }
        return states[get_ply()];
    }

    const Position& position_;
    Kernels kernels_;
    const Network& network_;
    int root_stone_count_;
    int computed_ply_ = 0;
    std::unique_ptr<AccumulatorStack> stack_ = std::make_unique_for_overwrite<AccumulatorStack>();
};

}  // namespace fivefold::engine
