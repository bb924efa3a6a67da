#pragma once

#include "engine/position/position.hpp"

namespace fivefold::engine {

/// The cells on which `color` has `min_threat` or a stronger threat. `min_threat` must not be `None`.
CellSet get_threat_cells(const Position& position, Color color, Threat min_threat);

/// `cell`, and every cell on which an opponent's stone would downgrade a pattern of at least `min_pattern`
/// that `color` has on `cell`.
CellSet get_defence_cells(const Position& position, Cell cell, Color color, Pattern min_pattern);

/// Generates the blocks of the opponent's open three, and the side to move's fours; every other move loses.
/// If no block is sufficient, it still includes one, so that a lost position is defended.
CellSet generate_open_three_defences(const Position& position);

/// Returns the plies in which the side to move would lose to a double three after a null move, or 0. If
/// nonzero, `defences` receives every move that may refute it. Requires that neither side can complete five.
int detect_double_three_threat(const Position& position, CellSet& defences);

/// The move that completes five, else one that blocks the opponent's five, else `no_cell`.
Cell find_forced_move(const Position& position);

}  // namespace fivefold::engine
