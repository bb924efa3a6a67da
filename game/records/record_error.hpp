#pragma once

#include <utility>

#include "game/rules/game.hpp"

namespace fivefold {

inline constexpr std::size_t max_record_bytes = 16 << 20;
inline constexpr std::size_t max_psq_bytes = 1 << 20;
inline constexpr int max_sgf_nesting = 10'000;
inline constexpr std::size_t max_sgf_main_line_values = 100'000;

/// Why a text is not a game record. A field that does not apply to `kind` keeps its default.
struct RecordError {
    enum class Kind : std::uint8_t {
        // clang-format off
        IllegalGame, TooLarge, NotRegularFile, InvalidUtf16, UnknownFormat, Empty,
        PosInvalidMove, PosOffBoard, PosTooManyMoves,
        PsqTooLarge, PsqMissingSize, PsqNotSquare, PsqInvalidMove, PsqTruncated,
        SgfInvalidToken, SgfTruncated, SgfTooDeep, SgfTooManyValues, SgfMissingProperty, SgfNotSquare,
        SgfKomi, SgfHandicap, SgfPass, SgfRepeatedPoint, SgfInvalidMove, SgfBlackOutOfTurn, SgfWhiteOutOfTurn,
        SgfStonesRemoved, SgfSetupOffBoard, SgfSetupRepeated, SgfSetupUnbalanced,
        // clang-format on
    };

    Kind kind = Kind::IllegalGame;
    ReplayError move;              ///< The move or stone at fault. Only `IllegalGame` uses its `reason`.
    int line_number = 0;           ///< From 1, for SGF and psq.
    int column_number = 0;         ///< From 1, for SGF. For pos text, the offset in the whole text.
    std::pair<int, int> counts;    ///< Columns and rows, or black and white stones.
    std::optional<Game> won_game;  ///< The game up to its win, if more moves follow.
};

template <class T = void>
using RecordResult = Result<T, RecordError>;

Message describe(const RecordError& error);

}  // namespace fivefold
