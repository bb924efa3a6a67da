#pragma once

#include "game/match/match_state.hpp"
#include "netcode/protocol/messages.hpp"
#include "netcode/server/server_types.hpp"

namespace fivefold::net {

struct PlayerSession;

/// A match is aborted if a player has not acknowledged it for this long.
inline constexpr Milliseconds match_ack_timeout = std::chrono::seconds(20);
/// An untimed match is aborted if it has had no subscriber for this long.
inline constexpr Milliseconds abandoned_match_timeout = std::chrono::hours(24);

struct ServerMatch {
    MatchId id = 0;
    PerPlayer<PlayerId> player_ids;
    bool is_ranked = false;
    MatchState state;  ///< `PlayerIndex::First` plays Black, and times are `Uptime`.
    PerPlayer<bool> has_acknowledged;

    // Not stored.
    PerPlayer<PlayerSession*> subscribers;  ///< Null for a player who is offline or has left the match.
    PerPlayer<PlayerSlot> slots;
    Uptime last_active_time;

    /// Nothing if `player_id` does not play in this match.
    std::optional<PlayerIndex> find_player(PlayerId player_id) const;
    int count_subscribers() const;
    MatchRules get_rules() const { return {state.get_game().get_config(), state.get_time_control()}; }

    /// The abort or loss on time that a running match has reached at `now`.
    std::optional<MatchResult> check_deadlines(Uptime now) const;
    /// After downtime, postpones any deadline that would expire before the players can reconnect.
    void grant_reconnect_grace(Uptime now);

    MatchSnapshot make_snapshot(PlayerIndex receiver, Uptime now) const;
};

}  // namespace fivefold::net
