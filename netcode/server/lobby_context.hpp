#pragma once

#include "netcode/server/store.hpp"
#include "netcode/server/uptime_clock.hpp"

namespace fivefold::net {

/// The in-memory state of a player who is online, is in a running match, or owns a room.
struct PlayerSession {
    StoredPlayer player;
    Uptime disconnect_time;

    // At most one of these three is set.
    bool is_searching = false;
    std::optional<Room> room;
    std::shared_ptr<ServerMatch> match;  ///< Running, or finished and still shown to the player.
    PlayerIndex player_index{};          ///< In `match`.

    struct Connection {
        ConnectionId id = 0;
        std::uint32_t ipv4 = 0;
        std::int64_t client_instance_id = 0;
        TokenBucket request_tokens;
        TokenBucket rename_tokens;
        LobbyOverview sent_overview;
        int sent_leaderboard_version = 0;
    } connection;

    bool is_online() const { return connection.id != 0; }
    bool is_playing() const { return match && !match->state.is_over(); }
};

/// Effects that are withheld until the transaction that caused them is committed.
struct LobbyOutput {
    std::vector<std::pair<ConnectionId, Update>> updates;
    std::vector<std::pair<ConnectionId, DisconnectReason>> disconnects;
    std::vector<std::string> log_lines;
};

/// The inputs and outputs that the components of `Lobby` share.
struct LobbyContext {
    Store& store;
    ServerLimits limits;
    std::function<std::uint64_t()> generate_random_number;
    Time now;  ///< For rate limits. Matches and rooms use `clock`.
    UptimeClock clock{store.load_uptime(), now};
    LobbyOutput output;

    void write_log(std::string line) { output.log_lines.push_back(std::move(line)); }

    /// Drops `update` if `session` is offline.
    void send_update(const PlayerSession& session, Update update) {
        if (session.is_online()) {
            output.updates.emplace_back(session.connection.id, std::move(update));
        }
    }

    void send_snapshot(const PlayerSession& session) {
        PlayerStateSnapshot snapshot{.is_searching = session.is_searching, .room = session.room};
        if (session.match) {
            snapshot.match = session.match->make_snapshot(session.player_index, clock.get_uptime());
        }
        send_update(session, std::move(snapshot));
    }
};

}  // namespace fivefold::net
