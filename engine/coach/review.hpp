#pragma once

#include "engine/coach/critical_move.hpp"

namespace fivefold::coach {

/// The partial or final result of reviewing a game.
struct Review {
    std::vector<std::optional<double>> win_probabilities;  ///< Black's, by ply. Filled from the last ply.
    std::vector<CriticalMove> critical_moves;  ///< As from `select_critical_moves`. Empty until the end.
    double progress = 0;                       ///< In [0, 1].
};

using ReviewProgressCallback = std::function<void(const Review&)>;

/// Reviews `game` on several threads and blocks until done. The result is deterministic. After a stop request
/// it returns at once, with the critical moves that are already certain. `on_progress` is called on any of
/// the threads, never concurrently.
Review review_game(const Game& game, const std::stop_token& stop_token = {},
                   const ReviewProgressCallback& on_progress = {});

}  // namespace fivefold::coach
