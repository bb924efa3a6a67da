#include "engine/search/vcf.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/position/move_generation.hpp"

namespace fivefold::engine {
namespace {

/// Bounds the latency of `find_win`, which does not poll the clock.
constexpr std::uint64_t max_nodes_per_vcf = 2000;

bool are_in_same_window(Cell first, Cell second) {
    const Point step = to_point(first) - to_point(second);
    const int dx = std::abs(step.x);
    const int dy = std::abs(step.y);
    return std::max(dx, dy) <= line_radius && (dx == 0 || dy == 0 || dx == dy);
}

}  // namespace

int VcfSearch::find_win() {
    node_limit_ = node_count_ + max_nodes_per_vcf;
    return search_node(max_depth_, no_cell);
}

int VcfSearch::find_threat(CellSet& defences) {
    if (!position_.has_threat(position_.get_opponent_side(), Threat::FourPlus)) {
        return 0;
    }
    defences = {};
    defences_ = &defences;
    position_.make_null_move();
    const int plies = find_win();
    position_.undo_move();
    defences_ = nullptr;
    if (plies == 0) {
        return 0;
    }
    defences |= get_threat_cells(position_, position_.get_side_to_move(), Threat::Four);
    return plies + 1;
}

int VcfSearch::search_node(int depth, Cell previous_four) {
    const Color us = position_.get_side_to_move();
    if (position_.faces_four()) {
        const Cell block = position_.find_threat_cell(get_opponent(us), Threat::Five);
        const bool is_counter_four = position_.get_threat_count(get_opponent(us), Threat::Five) == 1 &&
                                     position_.get_threat(block, us) >= Threat::Four;
        return is_counter_four ? search_four(block, depth) : 0;
    }
    if (const int plies = detect_static_win(position_); plies > 0 && defences_ == nullptr) {
        const Threat double_threat =
            position_.has_threat(us, Threat::FourThree) ? Threat::FourThree : Threat::DoubleThree;
        winning_move_ = position_.find_threat_cell(us, plies == 3 ? Threat::OpenFour : double_threat);
        return plies;
    }
    if (position_.has_threat(us, Threat::OpenFour)) {
        return search_four(position_.find_threat_cell(us, Threat::OpenFour), 1);
    }
    if (depth <= 0 || node_count_ > node_limit_ || !position_.has_threat(us, Threat::FourPlus)) {
        return 0;
    }
    // The VCF's root tries more moves than an inner node, so it uses a distinct key.
    const std::uint64_t key = position_.get_key() + (previous_four == no_cell ? 1 : 0);
    std::uint64_t& cached_key = failure_cache_[key % failure_cache_.size()];
    if (cached_key == key) {
        return 0;
    }
    int plies = 0;
    for (const Threat threat : {Threat::FourThree, Threat::FourPlus}) {
        position_.for_each_threat_cell(us, threat, [&](Cell cell) {
            if (plies == 0 && (previous_four == no_cell || threat == Threat::FourThree ||
                               are_in_same_window(cell, previous_four))) {
                plies = search_four(cell, depth);
            }
        });
    }
    if (plies == 0) {
        cached_key = key;
    }
    return plies;
}

int VcfSearch::search_four(Cell cell, int depth) {
    if (node_count_ + 2 >= max_nodes_) {  // The four and its block.
        return 0;
    }
    const Color us = position_.get_side_to_move();
    position_.make_move(cell);
    ++node_count_;
    int plies = 3;
    if (position_.get_threat_count(us, Threat::Five) == 1) {
        position_.make_move(position_.find_threat_cell(us, Threat::Five));
        ++node_count_;
        const int remaining_plies = search_node(depth - 1, cell);
        plies = remaining_plies > 0 ? remaining_plies + 2 : 0;
        if (plies > 0 && defences_ != nullptr) {
            // A defender's stone on one of these cells would have made the block a counter-four.
            *defences_ |= get_threat_cells(position_, get_opponent(us), Threat::Four);
        }
        position_.undo_move();
    }
    if (plies > 0 && defences_ != nullptr) {
        *defences_ |= get_threat_cells(position_, us, Threat::Five);
        defences_->insert(cell);
    }
    position_.undo_move();
    winning_move_ = cell;  // The root's assignment comes last.
    return plies;
}

}  // namespace fivefold::engine
