#pragma once

#include "engine/search/searcher.hpp"

// The levels that do not use the network. Each requires a stone, an empty cell, and no forced move.

namespace fivefold::engine {

/// A random empty neighbour of a stone.
Cell choose_easy_move(const Position& position, Random& random);

/// The cell within two steps of a stone with the best pattern score for both sides. No search.
Cell choose_medium_move(const Position& position, Random& random);

/// A VCF of at most four fours, or else a three-ply alpha-beta search over Medium's twelve best moves.
Cell choose_hard_move(Position position, Random& random, SearchLimits limits);

}  // namespace fivefold::engine
