#pragma once

#include <limits>

#include "engine/position/position.hpp"

namespace fivefold::engine {

/// The plies to a forced win that the side to move's threat counts prove without search, or 0. The distance
/// is minimal.
inline int detect_static_win(const Position& position) {
    const Color us = position.get_side_to_move();
    if (position.has_threat(us, Threat::Five)) {
        return 1;
    }
    if (position.faces_four()) {
        return 0;
    }
    if (position.has_threat(us, Threat::OpenFour)) {
        return 3;
    }
    const bool has_double_threat =
        position.has_threat(us, Threat::FourThree) || position.get_threat_count(us, Threat::DoubleThree) > 0;
    return has_double_threat && !position.has_threat(get_opponent(us), Threat::Four) ? 5 : 0;
}

/// Searches for a victory by continuous fours (VCF). Sound but incomplete: it skips fours that create no
/// further pattern.
class VcfSearch {
public:
    /// Adds its nodes to `node_count`, and keeps that below `max_nodes`. `max_depth` counts fours.
    VcfSearch(Position& position, std::uint64_t& node_count, int max_depth,
              std::uint64_t max_nodes = std::numeric_limits<std::uint64_t>::max())
        : position_(position), node_count_(node_count), max_depth_(max_depth), max_nodes_(max_nodes) {}

    /// Returns the plies to the side to move's win, or 0. Requires that it cannot complete five.
    int find_win();
    /// The first move of the last VCF found.
    Cell get_winning_move() const { return winning_move_; }

    /// Returns the plies in which the side to move would lose to a VCF after a null move, or 0. If nonzero,
    /// `defences` receives every move that may refute it. Requires that neither side can complete five.
    int find_threat(CellSet& defences);

private:
    int search_node(int depth, Cell previous_four);
    int search_four(Cell cell, int depth);

    Position& position_;
    std::uint64_t& node_count_;
    int max_depth_;
    std::uint64_t max_nodes_;
    std::uint64_t node_limit_ = 0;
    Cell winning_move_ = no_cell;
    CellSet* defences_ = nullptr;
    /// Zobrist keys of positions without a VCF. Sequences of fours transpose often.
    std::array<std::uint64_t, 4096> failure_cache_{};
};

}  // namespace fivefold::engine
