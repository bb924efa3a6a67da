#pragma once

#include "engine/coach/tactics.hpp"

namespace fivefold::coach {

/// A good move for the colour to move, and the facts that justify it.
struct Hint {
    Point point;
    Color color = Color::Black;
    bool is_first_move = false;
    Tactic attack = Tactic::None;
    Defence defence;
    std::optional<Proof> proof;  ///< For either colour, from the position before the move.
};

/// Takes under a second. Requires an unfinished `game`.
Hint find_hint(PositionAnalyzer& analyzer, const Game& game);

/// Finds hints on a worker thread. No call blocks.
class Hinter {
public:
    explicit Hinter(WakeCallback wake = {}) : runner_(std::move(wake)) {}

    /// Does nothing if `game` is over or was the last one requested.
    void request_hint(const Game& game);
    /// Delivers a finished hint, or drops any hint or search that is not for `game`. Returns whether the
    /// state changed.
    bool update(const Game& game);

    bool is_thinking() const { return runner_.is_busy(); }
    const std::optional<Hint>& get_hint() const { return hint_; }

private:
    void cancel_request();

    std::optional<Game> requested_game_;
    std::optional<Hint> hint_;
    TaskRunner runner_;
};

}  // namespace fivefold::coach
