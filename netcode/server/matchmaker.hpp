#pragma once

#include "netcode/server/match_service.hpp"

namespace fivefold::net {

/// A room is closed once its owner has been offline for this long.
inline constexpr Milliseconds abandoned_room_timeout = std::chrono::minutes(10);

/// Pairs players, through the ranked queue or a private room.
class Matchmaker {
public:
    /// Reopens the stored rooms.
    Matchmaker(LobbyContext& context, SessionRegistry& sessions, MatchService& matches);

    // These three reject a player who is in a running match.
    void join_queue(PlayerSession& session);
    void create_room(PlayerSession& session, MatchRules rules);
    void join_room(PlayerSession& session, std::string_view code);

    void leave_queue(PlayerSession& session);
    /// Leaves the queue, the room or the finished match.
    void make_idle(PlayerSession& session);
    void close_abandoned_rooms();

private:
    bool reject_if_playing(const PlayerSession& session);
    /// Assigns the colours at random.
    void pair_players(PlayerSession& first, PlayerSession& second, MatchRules rules, bool is_ranked);
    /// Humans and bots queue separately. Any two in a queue are paired, so each holds at most one session.
    PlayerSession*& get_queue(const PlayerSession& session) { return queues_[session.player.is_bot ? 1 : 0]; }

    LobbyContext& context_;
    SessionRegistry& sessions_;
    MatchService& matches_;
    RateLimiter address_join_limiter_{context_.limits.get_address_join_failure_rate()};
    RateLimiter player_join_limiter_{ServerLimits::player_join_failure_rate};
    std::array<PlayerSession*, 2> queues_{};
    std::map<std::string, PlayerSession*> room_owners_;  ///< By room code.
};

}  // namespace fivefold::net
