#pragma once

#include <ctime>

#include "game/match/match_state.hpp"
#include "game/records/record_error.hpp"

namespace fivefold {

using Date = std::chrono::sys_seconds;

std::tm to_local_time(Date date);
/// The day in the local time zone, such as "2027-01-04".
std::string format_date(Date date);

/// A game with its metadata.
struct GameRecord {
    Game game;
    std::optional<Date> date;
    PerColor<std::string> player_names;  ///< UTF-8, and empty if unknown.
    std::optional<MatchResult> result;   ///< Empty if unfinished. An aborted match counts as unfinished.

    bool operator==(const GameRecord&) const = default;
};

inline bool is_finished(const std::optional<MatchResult>& result) {
    return result && result->reason != EndReason::Aborted;
}

/// Such as "Black won in 25 moves" or "Unfinished after 4 moves". `winner_names` are inserted verbatim.
Message describe(const std::optional<MatchResult>& result, int move_count,
                 const PerColor<std::string>& winner_names);

/// Something that an import omitted or changed.
struct ImportNotice {
    enum class Kind : std::uint8_t { IllegalLastMove, LaterMovesOmitted, PossiblyTruncated, ColorsSwapped };

    Kind kind = Kind::IllegalLastMove;
    ReplayError move;  ///< For `IllegalLastMove`.
};

Message describe(const ImportNotice& notice);

struct ImportedRecord {
    GameRecord record;
    std::vector<ImportNotice> notices;
};

/// Replays the moves of a file. A last move that is off the board or on a stone is how tournaments record a
/// forfeit, and is omitted with a notice. Any other illegal move is an error.
RecordResult<ImportedRecord> import_moves(int board_size, std::span<const Point> moves);

}  // namespace fivefold
