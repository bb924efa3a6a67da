#pragma once

#include "engine/levels/engine.hpp"
#include "game/base/task_runner.hpp"

namespace fivefold::engine {

/// Runs an `Engine` on a worker thread. Only the destructor blocks, until the cancelled search returns.
class AsyncEngine {
public:
    /// `wake` is called when a move is ready. Master typically uses half of `max_time`.
    explicit AsyncEngine(WakeCallback wake = {}, Milliseconds max_time = Milliseconds(1800))
        : max_time_(max_time), runner_(std::move(wake)) {}

    /// Cancels the previous search. Requires that `game` is not over. One `seed` can serve a whole game.
    void start_search(const Game& game, Difficulty difficulty, std::uint64_t seed);
    /// Also discards a move that is ready but not yet taken.
    void cancel_search() { runner_.cancel(); }
    /// Returns the move exactly once, when it is ready.
    std::optional<Point> take_move();

private:
    Milliseconds max_time_;
    Engine engine_;  ///< Used only on the worker thread.
    std::optional<Point> delivered_move_;
    TaskRunner runner_;
};

}  // namespace fivefold::engine
