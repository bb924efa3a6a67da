#include "netcode/server/match_service.hpp"

#include <fmt/core.h>

namespace fivefold::net {
namespace {

/// Refreshes the player's slot in `session.match`, and subscribes the session if it is online.
void occupy_slot(PlayerSession& session) {
    PlayerSlot& slot = session.match->slots[session.player_index];
    slot.nickname = session.player.nickname;
    slot.streak = session.player.stats.streak;
    session.match->subscribers[session.player_index] = session.is_online() ? &session : nullptr;
}

}  // namespace

MatchService::MatchService(LobbyContext& context, SessionRegistry& sessions, LeaderboardService& leaderboard)
    : context_(context), sessions_(sessions), leaderboard_(leaderboard) {
    for (ServerMatch& match : context_.store.load_running_matches()) {
        register_match(std::move(match));
    }
    grant_reconnect_grace();
}

void MatchService::start_match(PlayerSession& black, PlayerSession& white, MatchRules rules, bool is_ranked) {
    const Uptime now = context_.clock.get_uptime();
    ServerMatch match{
        .player_ids = {{black.player.id, white.player.id}},
        .is_ranked = is_ranked,
        .state = MatchState(Game(rules.game_config), PlayerIndex::First, rules.time_control, now),
        .last_active_time = now};
    context_.store.insert_match(match);
    context_.write_log(fmt::format("Match {} began: players {} and {}, {}", match.id, black.player.id,
                                   white.player.id, is_ranked ? "ranked" : "private"));
    register_match(std::move(match));
}

void MatchService::register_match(ServerMatch new_match) {
    const auto match = std::make_shared<ServerMatch>(std::move(new_match));
    running_matches_[match->id] = match;
    for (const PlayerIndex player : all_players) {
        PlayerSession& session = sessions_.load_session(match->player_ids[player]);
        session.match = match;
        session.player_index = player;
        occupy_slot(session);
    }
    publish_snapshot(*match);
}

void MatchService::resubscribe(PlayerSession& session, MatchId last_match_id) {
    if (!session.is_playing()) {
        session.match.reset();
        if (!session.room && last_match_id != 0) {
            restore_finished_match(session, last_match_id);
        }
    }
    if (session.match) {
        occupy_slot(session);
        publish_snapshot(*session.match, std::array{get_opponent(session.player_index)});
    }
}

void MatchService::restore_finished_match(PlayerSession& session, MatchId id) {
    auto match = context_.store.find_match(id);
    const auto player = match ? match->find_player(session.player.id) : std::nullopt;
    if (!match || !player || !match->state.is_over()) {
        return;
    }
    session.player_index = *player;
    PlayerSession& opponent = sessions_.load_session(match->player_ids[get_opponent(*player)]);
    sessions_.schedule_eviction(opponent);
    match->slots[get_opponent(*player)] = {opponent.player.nickname, opponent.player.stats.streak};
    // Both players must share one instance to agree on a rematch.
    const bool is_loaded = opponent.match && opponent.match->id == id;
    session.match = is_loaded ? opponent.match : std::make_shared<ServerMatch>(std::move(*match));
}

void MatchService::unsubscribe(PlayerSession& session) {
    if (!session.match) {
        return;
    }
    ServerMatch& match = *session.match;
    match.subscribers[session.player_index] = nullptr;
    for (PlayerSlot& slot : match.slots.values) {
        slot.has_rematch_offer = false;
    }
    // A ranked match has no rematch, so presence is irrelevant once it is over.
    if (!match.state.is_over() || !match.is_ranked) {
        publish_snapshot(match);
    }
}

void MatchService::publish_nickname(PlayerSession& session) {
    if (session.match) {
        occupy_slot(session);
        publish_snapshot(*session.match);
    }
}

void MatchService::publish_snapshot(const ServerMatch& match, std::span<const PlayerIndex> receivers) {
    for (const PlayerIndex receiver : receivers) {
        if (const PlayerSession* const subscriber = match.subscribers[receiver]) {
            context_.send_snapshot(*subscriber);
        }
    }
}

ServerMatch* MatchService::find_running_match(PlayerSession& session, MatchId id) {
    if (!session.is_playing() || session.match->id != id) {
        return nullptr;
    }
    if (const auto result = session.match->check_deadlines(context_.clock.get_uptime())) {
        finish_match(*session.match, *result);
        return nullptr;
    }
    return session.match.get();
}

void MatchService::acknowledge_match(PlayerSession& session, MatchId id) {
    ServerMatch* const match = find_running_match(session, id);
    if (match != nullptr && !std::exchange(match->has_acknowledged[session.player_index], true)) {
        context_.store.save_turn(*match);
    }
}

void MatchService::play_move(PlayerSession& session, const Move& move) {
    ServerMatch* const match = find_running_match(session, move.match_id);
    if (match == nullptr) {
        return;
    }
    const std::vector<Point>& moves = match->state.get_game().get_moves();
    if (move.index != std::ssize(moves) || !match->state.check_move(session.player_index, move.point)) {
        const bool is_duplicate = move.index < std::ssize(moves) && moves[move.index] == move.point;
        if (!is_duplicate) {
            context_.send_update(session, Rejection{RejectionReason::IllegalMove});
        }
        context_.send_snapshot(session);
        return;
    }
    // A legal move nets one token, so legal play at any speed stays within the rate limit.
    session.connection.request_tokens.refund_tokens(ServerLimits::request_rate, 2);
    match->state.make_move(move.point, context_.clock.get_uptime());
    match->has_acknowledged[session.player_index] = true;
    context_.store.save_turn(*match);
    if (const auto result = match->state.get_result()) {
        finish_match(*match, *result);
        return;
    }
    if (const PlayerSession* const opponent = match->subscribers[get_opponent(session.player_index)]) {
        context_.send_update(*opponent, move);
    }
    context_.send_update(session, move);
}

void MatchService::concede_match(PlayerSession& session, MatchId id, EndReason reason) {
    if (ServerMatch* const match = find_running_match(session, id)) {
        finish_match(*match, match->state.make_loss_result(session.player_index, reason));
    }
}

void MatchService::offer_rematch(PlayerSession& session, MatchId id) {
    if (session.is_playing()) {
        return;  // A duplicate request, sent before the client received the rematch.
    }
    const ServerMatch* const match = session.match.get();
    if (match == nullptr || match->id != id || match->is_ranked || match->count_subscribers() < 2) {
        context_.send_update(session, Rejection{RejectionReason::RematchUnavailable});
    } else if (match->slots[get_opponent(session.player_index)].has_rematch_offer) {
        start_match(*match->subscribers[match->state.get_player(Color::White)],
                    *match->subscribers[match->state.get_player(Color::Black)], match->get_rules(), false);
    } else if (!std::exchange(session.match->slots[session.player_index].has_rematch_offer, true)) {
        publish_snapshot(*match);
    }
}

void MatchService::finish_match(ServerMatch& match, MatchResult result) {
    match.state.set_result(result);
    context_.store.save_result(match.id, result);
    for (const PlayerIndex player : all_players) {
        PlayerSession& session = sessions_.load_session(match.player_ids[player]);
        if (const auto outcome = match.state.get_outcome(player); outcome && match.is_ranked) {
            leaderboard_.record_outcome(session.player, *outcome);
            occupy_slot(session);
        }
        sessions_.schedule_eviction(session);
    }
    // Ranks are final only after both outcomes are recorded.
    for (PlayerSession* const subscriber : match.subscribers.values) {
        if (subscriber != nullptr) {
            leaderboard_.send_overview(*subscriber);
            context_.send_snapshot(*subscriber);
        }
    }
    const std::string winner_text =
        result.winner
            ? fmt::format(", won by player {}", match.player_ids[match.state.get_player(*result.winner)])
            : "";
    context_.write_log(fmt::format("Match {} ended after {} moves: {}{}", match.id,
                                   match.state.get_game().get_move_count(), get_wire_name(result.reason),
                                   winner_text));
    running_matches_.erase(match.id);
}

void MatchService::enforce_deadlines() {
    activity_counts_ = {};
    for (auto next = running_matches_.begin(); next != running_matches_.end();) {
        ServerMatch& match = *(next++)->second;
        if (const auto result = match.check_deadlines(context_.clock.get_confirmed_uptime())) {
            finish_match(match, *result);
        } else if (const int subscriber_count = match.count_subscribers(); subscriber_count > 0) {
            match.last_active_time = context_.clock.get_uptime();
            ++activity_counts_.match_count;
            activity_counts_.player_count += subscriber_count;
        }
    }
}

void MatchService::grant_reconnect_grace() {
    for (const auto& [id, match] : running_matches_) {
        match->grant_reconnect_grace(context_.clock.get_uptime());
    }
}

}  // namespace fivefold::net
