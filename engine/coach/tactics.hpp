#pragma once

#include "engine/coach/position_analyzer.hpp"

namespace fivefold::coach {

/// The strongest pattern that one stone creates, as a player would name it. Weakest first.
// clang-format off
enum class Tactic : std::uint8_t {
    None, OpenTwo, DoubleOpenTwo, Three, OpenThree, Four, DoubleThree, FourThree, DoubleFour, OpenFour, Five
};
// clang-format on

/// A win by one fork takes this many moves, and no single tactic takes more.
inline constexpr int max_single_tactic_length = 3;

constexpr bool is_fork(Tactic tactic) {
    return tactic >= Tactic::DoubleThree && tactic <= Tactic::DoubleFour;
}

Tactic classify_move(const engine::Position& position, engine::Cell cell, Color color);

/// The strongest tactic that a stone denies to the opponent.
struct Defence {
    Tactic tactic = Tactic::None;
    bool is_partial = false;  ///< The opponent can still make that five or open four elsewhere.
};

/// Classifies a move of the colour to move.
Defence classify_defence(const engine::Position& position, engine::Cell cell);

/// How a proved win for the colour to move works.
struct WinPlan {
    Proof proof;
    Tactic decisive_tactic = Tactic::None;  ///< The first move's, if it explains the win by itself.
    Tactic method = Tactic::None;  ///< `Four` for a VCF; otherwise the last fork of the line, if any.
};

WinPlan classify_win(const Game& game, const Proof& proof);

/// Why a move loses, in terms of what was visible on the board.
struct LossCause {
    enum class Kind : std::uint8_t { UnblockedFour, UnblockedOpenThree, WinningBlock, AllowedWin };

    Kind kind = Kind::AllowedWin;
    WinPlan plan;
};

/// Classifies the last move of `game`. `proof` is a win for the colour to move.
LossCause classify_loss(const Game& game, const Proof& proof);

/// A four or an open three on the board.
struct ThreatMark {
    enum class Kind : std::uint8_t { OpenThree, Four };

    Color color = Color::Black;
    Kind kind = Kind::OpenThree;
    std::vector<Point> stones;  ///< In order along their line.
    std::vector<Point> points;  ///< Where a stone turns the four into a five, or the three into an open four.
};

/// Both colours' marks, fours first; none if `game` is over. Runs no search, so a frame may call it.
std::vector<ThreatMark> find_threat_marks(const Game& game);

}  // namespace fivefold::coach
