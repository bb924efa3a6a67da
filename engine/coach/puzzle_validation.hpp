#pragma once

#include "engine/coach/tactics.hpp"

namespace fivefold::coach {

/// Searches for shorter wins until it finds none. `proof` is a win for the colour to move.
Proof shorten_proof(PositionAnalyzer& analyzer, const Game& game, Proof proof, AnalysisLimits limits);

/// Returns `proof`, a loss for the colour to move, with a line that starts with the longest defence.
Proof find_longest_defence(PositionAnalyzer& analyzer, const Game& game, Proof proof, AnalysisLimits limits);

struct MoveValidation {
    enum class Verdict : std::uint8_t {
        Correct,
        Loses,
        Refuted,     ///< After the reply, a win in the remaining moves is ruled out.
        NoWinFound,  ///< After the reply, the solver finds no such win.
        Unproved     ///< Neither a win nor a refutation was found.
    };

    Verdict verdict = Verdict::Unproved;
    /// After a correct move, the defence and a winning continuation. After a wrong one, its refutation.
    std::vector<Point> line;
    LossCause loss_cause;  ///< For `Loses`.
    bool wins_too_slowly = false;

    bool is_correct() const { return verdict == Verdict::Correct; }
};

/// Checks that the last move of the unfinished `game` wins within `remaining_move_count` further moves.
/// `proof` is a proof of that, if the caller has one.
MoveValidation validate_puzzle_move(PositionAnalyzer& analyzer, const Game& game, int remaining_move_count,
                                    std::optional<Proof> proof = {});

}  // namespace fivefold::coach
