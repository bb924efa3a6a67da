#pragma once

#include <map>
#include <unordered_map>

#include "netcode/server/lobby_context.hpp"

namespace fivefold::net {

/// Owns the sessions, and decides admission and nicknames. A session's address is stable until
/// `evict_unused_sessions`.
class SessionRegistry {
public:
    explicit SessionRegistry(LobbyContext& context) : context_(context) {}

    /// Applies bans and limits, and registers a new player. The session may still have an older connection.
    Result<PlayerSession*, DisconnectReason> open_session(std::uint32_t ipv4, const Hello& hello);
    /// Reads the player from the store unless the session exists.
    PlayerSession& load_session(PlayerId id);
    PlayerSession* find_session(PlayerId id);
    PlayerSession* find_session_by_connection(ConnectionId id);
    const std::map<ConnectionId, PlayerSession*>& get_online_sessions() const { return online_sessions_; }

    void attach_connection(PlayerSession& session, const PlayerSession::Connection& connection);
    void detach_connection(PlayerSession& session);

    /// Returns whether the nickname changed. Sends a rejection if `requested_nickname` is not allowed.
    bool rename_player(PlayerSession& session, std::string_view requested_nickname);

    void schedule_eviction(const PlayerSession& session) {
        eviction_candidates_.push_back(session.player.id);
    }
    /// Erases the scheduled sessions that are offline and have neither a running match nor a room.
    void evict_unused_sessions();

private:
    std::optional<DisconnectReason> check_admission(const std::optional<StoredPlayer>& player,
                                                    std::uint32_t ipv4, const Hello& hello);
    std::string make_unique_nickname(std::string_view requested_nickname) const;
    PlayerSession& emplace_session(const StoredPlayer& player);

    LobbyContext& context_;
    RateLimiter registration_limiter_{context_.limits.get_registration_rate()};
    std::unordered_map<PlayerId, PlayerSession> sessions_;
    std::map<ConnectionId, PlayerSession*> online_sessions_;
    std::unordered_map<std::uint32_t, int> online_counts_by_address_;
    std::vector<PlayerId> eviction_candidates_;
};

}  // namespace fivefold::net
