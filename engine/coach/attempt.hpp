#pragma once

#include "engine/coach/critical_move.hpp"

namespace fivefold::coach {

/// The correct verdicts come first, up to `Improves`.
enum class AttemptVerdict : std::uint8_t {
    Wins,
    Resists,  ///< Proved to outlast the move played, though it may lose too.
    Holds,
    Improves,
    WinsTooSlowly,  ///< The move played still won too, so only the shortest win is an improvement.
    Loses,
    SameAsGame,
    NoWinFound,
    NotProvedLonger,
    OnlyAvoidsLoss,
    Weaker
};

/// The evaluation of a move that the player tries in place of a critical move.
struct AttemptResult {
    Point move;
    PositionEvaluation evaluation;  ///< After `move`. Its line starts with the opponent's reply.
    AttemptVerdict verdict = AttemptVerdict::Weaker;
    std::optional<LossCause> loss_cause;    ///< For `Loses`.
    std::optional<int> shorter_win_length;  ///< For a win, if the review proved a shorter one.

    bool is_correct() const { return verdict <= AttemptVerdict::Improves; }
};

/// Accepts any `move` that meets the objective. `game` is the position before `original`.
AttemptResult evaluate_attempt(PositionAnalyzer& analyzer, const Game& game, const CriticalMove& original,
                               Point move);

/// Whether a review may offer the better move. For `Objective::Resist` it must be proved to outlast the move
/// played; otherwise it must not be proved to lose as quickly. `game` is the position before `original`.
bool verify_better_move(PositionAnalyzer& analyzer, const Game& game, const CriticalMove& original);

}  // namespace fivefold::coach
