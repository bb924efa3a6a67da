#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "game/base/result.hpp"
#include "game/match/match_state.hpp"

// The messages of both ends, and the values in them. docs/protocol.md specifies their sequence.

namespace fivefold::net {

inline constexpr std::uint32_t protocol_version = 1;
inline constexpr std::size_t max_request_bytes = 2 << 10;
inline constexpr std::size_t max_update_bytes = 32 << 10;
inline constexpr int max_leaderboard_entries = 50;

/// Never reused on a server. 0 means no match.
using MatchId = std::int64_t;

/// Protocol 1 and the server's database carry only the flag `timed`, which selects this time control.
inline constexpr TimeControl standard_time_control{std::chrono::seconds(90)};

constexpr TimeControl make_time_control(bool is_timed) {
    return is_timed ? standard_time_control : TimeControl{};
}

/// The defaults are those of a ranked match.
struct MatchRules {
    GameConfig game_config;
    TimeControl time_control = standard_time_control;

    bool operator==(const MatchRules&) const = default;
};

/// A private room that is waiting for its second player.
struct Room {
    std::string code;
    MatchRules rules;

    bool operator==(const Room&) const = default;
};

/// A participant of a match.
struct PlayerSlot {
    std::string nickname;
    int streak = 0;
    bool is_present = false;  ///< Connected and, if the match is over, has not left it.
    bool has_rematch_offer = false;

    bool operator==(const PlayerSlot&) const = default;
};

/// A player's results in ranked matches.
struct PlayerStats {
    int streak = 0;
    int best_streak = 0;
    int wins = 0;
    int losses = 0;
    int draws = 0;

    void add_outcome(Outcome outcome) {
        ++(outcome == Outcome::Win ? wins : outcome == Outcome::Loss ? losses : draws);
        streak = outcome == Outcome::Win ? streak + 1 : 0;
        best_streak = std::max(best_streak, streak);
    }
    bool has_played() const { return wins > 0 || losses > 0 || draws > 0; }
    bool operator==(const PlayerStats&) const = default;
};

/// Players with equal best streak, wins and losses share a rank.
struct LeaderboardEntry {
    std::string nickname;  ///< Unique on the server.
    PlayerStats stats;
    int rank = 0;  ///< From 1, or 0 before the first ranked match.

    bool operator==(const LeaderboardEntry&) const = default;
};

/// Combines lambdas into one visitor of a variant.
template <class... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

/// Must be the first request, and must not be repeated.
struct Hello {
    std::string public_key;     ///< The player's key for this server.
    std::string signature;      ///< Of the TLS channel binding.
    std::string nickname;       ///< Used only if the key is new to the server.
    MatchId last_match_id = 0;  ///< The server sends this match even if it has ended since.
    std::int64_t client_instance_id = 0;
    bool is_resuming = false;  ///< An automatic reconnect, which must not replace another instance's session.
    bool is_bot = false;       ///< Bots are paired only with bots, and have a separate leaderboard.
};
struct Rename {
    std::string nickname;
};
struct FindOpponent {};
struct CreateRoom {
    MatchRules rules;
};
struct JoinRoom {
    std::string code;
};
/// Acknowledges a match. A match that either player never acknowledges is aborted.
struct MatchAck {
    MatchId match_id = 0;
};
/// Sent by a player and, once committed, to both players. `index`, from 0, makes it idempotent.
struct Move {
    MatchId match_id = 0;
    int index = 0;
    Point point;
};
struct Resign {
    MatchId match_id = 0;
};
/// Leaves the queue, a room or the match `match_id`, but never a match that started in the meantime.
struct Leave {
    MatchId match_id = 0;
};
struct Rematch {
    MatchId match_id = 0;
};

using Request =
    std::variant<Hello, Rename, FindOpponent, CreateRoom, JoinRoom, MatchAck, Move, Resign, Leave, Rematch>;

struct MatchSnapshot {
    MatchId id = 0;
    MatchRules rules;
    bool is_ranked = false;
    Color color = Color::Black;  ///< The recipient's.
    PerColor<PlayerSlot> players;
    std::vector<Point> moves;
    Milliseconds remaining_time{};  ///< Of the player to move.
    std::optional<MatchResult> result;
};

/// The player's complete state, which replaces the client's copy. At most one member is set.
struct PlayerStateSnapshot {
    bool is_searching = false;
    std::optional<Room> room;
    std::optional<MatchSnapshot> match;
};
struct LobbyOverview {
    int online_count = 0;
    int playing_count = 0;
    LeaderboardEntry player;

    bool operator==(const LobbyOverview&) const = default;
};
struct Leaderboard {
    std::vector<LeaderboardEntry> entries;
};

enum class RejectionReason : std::uint8_t {
    InvalidNickname,
    NicknameTaken,
    TooManyRenames,
    InMatch,
    IllegalMove,
    RoomNotFound,
    OwnRoom,
    RoomOwnerOffline,
    TooManyJoinAttempts,
    RematchUnavailable,
};

constexpr auto get_enum_names(RejectionReason /*tag*/) {
    return std::to_array<std::string_view>({"bad_nickname", "nickname_taken", "too_many_renames", "in_match",
                                            "illegal_move", "no_such_room", "own_room", "friend_away",
                                            "too_many_guesses", "no_rematch"});
}

Message describe(RejectionReason reason);

struct Rejection {
    RejectionReason reason = RejectionReason::IllegalMove;
};

using Update = std::variant<PlayerStateSnapshot, Move, LobbyOverview, Leaderboard, Rejection>;

/// The values are the codes in ENet's disconnect command, which every protocol version reads. Never reorder.
enum class DisconnectReason : std::uint8_t {
    ConnectionLost,
    ClientTooOld,
    ServerTooOld,
    ServerFull,
    AddressLimitReached,
    TooManyConnections,
    TooManyNewPlayers,
    Banned,
    SessionReplaced,
    InvalidMessage,
    RateLimitExceeded,
    Stalled,
    ServerStopping,
    StorageFailed,
};

constexpr auto get_enum_names(DisconnectReason /*tag*/) {
    return std::to_array<std::string_view>({"dropped", "update_game", "update_server", "server_full",
                                            "address_full", "too_many_connections", "too_many_new_players",
                                            "banned", "taken_over", "bad_message", "too_fast", "stalled",
                                            "stopping", "storage_failed"});
}

Message describe(DisconnectReason reason);

/// The names on the wire and in the server's database. Requires a reason other than `EndReason::Declared`.
std::string_view get_wire_name(EndReason reason);
std::optional<EndReason> parse_wire_end_reason(std::string_view name);

/// Returns one line of JSON, without the line break.
std::string encode_message(const Request& request);
std::string encode_message(const Update& update);

/// `line` is untrusted. These validate every number's range and every nickname in an update, but not the
/// legality of a move.
Result<Request> decode_request(std::string_view line);
Result<Update> decode_update(std::string_view line);

}  // namespace fivefold::net
