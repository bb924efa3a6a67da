#pragma once

#include <filesystem>

#include "game/records/game_record.hpp"
#include "netcode/protocol/address.hpp"
#include "netcode/protocol/messages.hpp"
#include "netcode/protocol/nickname.hpp"
#include "netcode/protocol/room_code.hpp"

namespace fivefold::net {

inline constexpr PlayerIndex local_player = PlayerIndex::First;
inline constexpr PlayerIndex remote_player = PlayerIndex::Second;

enum class ConnectionStatus : std::uint8_t {
    Offline,
    Connecting,
    Online,
    Reconnecting,     ///< The connection was lost, and is retried indefinitely.
    Failed,           ///< Not retried until `command::Reconnect`.
    KeyChanged,       ///< As `Failed`, and `command::TrustNewKey` is available.
    SessionReplaced,  ///< As `Failed`, because another process connected with the same profile.
};

namespace client_error {

struct HostNotFound {
    std::string host;
};
struct SocketUnavailable {
    std::error_code cause;
};
struct NoResponse {
    Address server;
};
struct ProtocolViolation {};
struct KeyChanged {};
struct IdentityUnavailable {
    std::filesystem::path profile_directory;
};
/// The client does not know the server's error types.
struct EmbeddedServerFailed {
    Message cause;
};

struct NotConnected {};
struct InvalidBoardSize {};

}  // namespace client_error

using ConnectionError =
    std::variant<DisconnectReason, client_error::HostNotFound, client_error::SocketUnavailable,
                 client_error::NoResponse, client_error::ProtocolViolation, client_error::KeyChanged,
                 client_error::IdentityUnavailable, client_error::EmbeddedServerFailed>;

/// Why the server or the client itself rejected a command.
using CommandError = std::variant<RejectionReason, NicknameError, RoomCodeError, IllegalMoveReason,
                                  client_error::NotConnected, client_error::InvalidBoardSize>;

Message describe(const ConnectionError& connection_error);
Message describe(const CommandError& command_error);

struct OnlineMatch {
    std::string id;    ///< Stable across restarts, unique across servers, and safe as a file name.
    MatchState state;  ///< As confirmed by the server. Only the server sets its result.
    PerPlayer<PlayerSlot> players;
    bool is_ranked = false;             ///< An unranked match is private, and can have a rematch.
    std::optional<Point> pending_move;  ///< The local player's unconfirmed move.

    const PlayerSlot& get_local_player() const { return players[local_player]; }
    const PlayerSlot& get_remote_player() const { return players[remote_player]; }
    Color get_local_color() const { return state.get_color(local_player); }
    bool can_move() const { return !pending_move && state.is_turn_of(local_player); }

    GameRecord to_game_record(Date date) const {
        return {state.get_game(),
                date,
                {{players[state.get_player(Color::Black)].nickname,
                  players[state.get_player(Color::White)].nickname}},
                state.get_result()};
    }
};

/// Such as "Mira ran out of time." Requires a finished `match`.
Message describe_end_reason(const OnlineMatch& match);

struct OnlineState {
    ConnectionStatus status = ConnectionStatus::Offline;
    std::optional<ConnectionError>
        connection_error;         ///< Set unless `status` is Offline, Connecting or Online.
    Address server;               ///< Of the current or last connection.
    std::string fingerprint;      ///< Of the pinned key.
    std::string new_fingerprint;  ///< Of the key that the server presented, if `status` is KeyChanged.
    Milliseconds round_trip_time{};

    int online_count = 0;
    int playing_count = 0;
    LeaderboardEntry player;  ///< Before the first update, holds the stored or a suggested nickname.
    std::vector<LeaderboardEntry> leaderboard;

    // At most one of these three is set. A finished match remains until the player leaves it or seeks
    // another.
    bool is_searching = false;
    std::optional<Room> room;
    std::optional<OnlineMatch> match;

    std::optional<CommandError> command_error;  ///< Cleared by the next `SessionCommand`.

    bool is_in_running_match() const { return match && !match->state.is_over(); }
};

/// What happened since the previous `Client::update`.
struct ClientEvents {
    bool has_match_started = false;  ///< Also set for a rematch and a resumed match.
    bool has_opponent_moved = false;
    /// Includes a match that ended while the program was closed, and one that has since left the state.
    std::vector<OnlineMatch> finished_matches;
};

}  // namespace fivefold::net
