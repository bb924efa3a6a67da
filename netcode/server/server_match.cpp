#include "netcode/server/server_match.hpp"

namespace fivefold::net {
namespace {

constexpr Milliseconds reconnect_grace_period = std::chrono::seconds(10);

std::optional<Time> get_ack_deadline(const ServerMatch& match) {
    const bool is_acknowledged = match.has_acknowledged == PerPlayer<bool>{{true, true}};
    return is_acknowledged ? std::nullopt
                           : std::optional(match.state.get_turn_start_time() + match_ack_timeout);
}

}  // namespace

std::optional<PlayerIndex> ServerMatch::find_player(PlayerId player_id) const {
    for (const PlayerIndex player : all_players) {
        if (player_ids[player] == player_id) {
            return player;
        }
    }
    return std::nullopt;
}

int ServerMatch::count_subscribers() const {
    return 2 - static_cast<int>(std::ranges::count(subscribers.values, nullptr));
}

std::optional<MatchResult> ServerMatch::check_deadlines(Uptime now) const {
    if (const auto ack_deadline = get_ack_deadline(*this); ack_deadline && now >= *ack_deadline) {
        return MatchResult{EndReason::Aborted};
    }
    if (const auto loss_on_time = state.check_timeout(now)) {
        return loss_on_time;
    }
    const bool is_abandoned = count_subscribers() == 0 && now >= last_active_time + abandoned_match_timeout;
    return is_abandoned ? std::optional(MatchResult{EndReason::Aborted}) : std::nullopt;
}

void ServerMatch::grant_reconnect_grace(Uptime now) {
    const Time grace_end = now + reconnect_grace_period;
    const Time deadline = std::min({grace_end, get_ack_deadline(*this).value_or(grace_end),
                                    state.get_turn_deadline().value_or(grace_end)});
    state.set_turn_start_time(state.get_turn_start_time() + (grace_end - deadline));
    last_active_time = now;
}

MatchSnapshot ServerMatch::make_snapshot(PlayerIndex receiver, Uptime now) const {
    MatchSnapshot snapshot{.id = id,
                           .rules = get_rules(),
                           .is_ranked = is_ranked,
                           .color = state.get_color(receiver),
                           .moves = state.get_game().get_moves(),
                           .remaining_time = state.get_remaining_time(state.get_player_to_move(), now),
                           .result = state.get_result()};
    for (const PlayerIndex player : all_players) {
        PlayerSlot& slot = snapshot.players[state.get_color(player)] = slots[player];
        slot.is_present = subscribers[player] != nullptr;
    }
    return snapshot;
}

}  // namespace fivefold::net
