#pragma once

#include "engine/coach/tactics.hpp"

namespace fivefold::coach {

enum class CriticalMoveKind : std::uint8_t {
    LosingMove,  ///< Gave a proved win to an opponent who stayed clearly ahead.
    QuickLoss,   ///< Turned a long proved loss into a short one.
    AllowedWin,  ///< Gave a proved win to an opponent who did not convert it.
    MissedWin,
    Mistake  ///< A large drop in the estimated win probability.
};

constexpr auto get_enum_names(CriticalMoveKind /*tag*/) {
    return std::to_array<std::string_view>(
        {"losing_move", "quick_loss", "allowed_win", "missed_win", "mistake"});
}

/// What an attempt at a critical move must achieve. `Resist` applies if the move played is a proved loss
/// and the game was already lost, or nearly so.
enum class Objective : std::uint8_t { Win, Resist, Hold, Improve };

inline constexpr std::size_t max_critical_moves = 4;
/// A defence counts as tougher if it lengthens the opponent's win by at least this many moves.
inline constexpr int min_resistance_gain = 3;

/// An instructive error in a reviewed game, which players know as a key moment.
struct CriticalMove {
    CriticalMoveKind kind = CriticalMoveKind::Mistake;
    int move_number = 0;  ///< From 1.
    Color color = Color::Black;
    Point played_move;
    PositionEvaluation before;  ///< Its line starts with the better move.
    PositionEvaluation after;   ///< Its line starts with the reply to `played_move`.

    Objective objective = Objective::Improve;
    std::optional<LossCause> loss_cause;
    std::optional<WinPlan> missed_win;
    bool was_already_losing = false;

    Point get_better_move() const { return before.line.front(); }
    /// The line that demonstrates the error, from the position before the move.
    std::vector<Point> get_evidence_line() const;
};

/// A review's data for one position.
struct PositionAnnotation {
    PositionEvaluation evaluation;
    /// If even the best move is proved to lose: the `attack_move_count` of that proof.
    std::optional<int> resistance;
    /// Whether longer searches have compared the move played with the best move.
    bool is_checked = false;
    /// The best move failed `verify_better_move`, so the move played is not critical.
    bool is_best_move_rejected = false;
};

/// Indexed by ply, and empty for positions that are not evaluated yet.
using Annotations = std::vector<std::optional<PositionAnnotation>>;

/// Corrects each evaluation with the next one, so that no move raises its own colour's win probability.
Annotations propagate_evaluations(const Game& game, Annotations annotations);

/// Returns the most important move first and the rest in order of play. Requires propagated `annotations`.
std::vector<CriticalMove> select_critical_moves(const Game& game, const Annotations& annotations);

}  // namespace fivefold::coach
