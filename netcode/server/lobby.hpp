#pragma once

#include "netcode/server/matchmaker.hpp"

namespace fivefold::net {

/// The server's logic, with no network or clock of its own. It routes requests and timer ticks to its
/// components, and releases their output only from `commit`, after their writes are stored.
///
/// If the store throws, memory is ahead of the database: destroy the lobby, roll back, and construct another.
class Lobby {
public:
    /// Resumes the matches and rooms in `store`.
    Lobby(Store& store, ServerLimits limits, std::function<std::uint64_t()> generate_random_number, Time now)
        : context_{store, limits, std::move(generate_random_number), now},
          next_tick_time_(now),
          next_maintenance_time_(now) {}
    Lobby(const Lobby&) = delete;

    /// Call before each batch of requests, and at least once a second. `has_input`: any player sent input
    /// since the last call, this batch included.
    void advance_time(Time now, bool has_input);
    void grant_reconnect_grace() { matches_.grant_reconnect_grace(); }

    /// Requires that the signature in `hello` is verified.
    void admit_player(ConnectionId id, std::uint32_t ipv4, const Hello& hello);
    // These two ignore a connection that has no session.
    void handle_request(ConnectionId id, const Request& request);
    void handle_disconnect(ConnectionId id);

    LobbyOutput commit();

    int get_running_match_count() const { return matches_.get_running_match_count(); }
    /// Running matches with a connected player.
    int get_active_match_count() const { return matches_.get_activity_counts().match_count; }

private:
    void rename_player(PlayerSession& session, std::string_view nickname);
    void return_to_lobby(PlayerSession& session, MatchId id);
    void detach_session(PlayerSession& session);
    void disconnect_session(PlayerSession& session, DisconnectReason reason);
    void apply_ban(PlayerSession& session);

    LobbyContext context_;
    SessionRegistry sessions_{context_};
    LeaderboardService leaderboard_{context_, sessions_};
    MatchService matches_{context_, sessions_, leaderboard_};
    Matchmaker matchmaker_{context_, sessions_, matches_};
    Time next_tick_time_;
    Time next_maintenance_time_;
};

}  // namespace fivefold::net
