#include "netcode/server/lobby.hpp"

#include <fmt/core.h>

namespace fivefold::net {

void Lobby::advance_time(Time now, bool has_input) {
    context_.now = now;
    if (context_.clock.advance_to(now, has_input, sessions_.get_online_sessions().size())) {
        matches_.grant_reconnect_grace();
        context_.write_log("A player is reachable. The clocks were stopped while none was");
    }
    if (now < next_tick_time_) {
        return;
    }
    next_tick_time_ = now + Milliseconds(100);
    if (now >= next_maintenance_time_) {
        next_maintenance_time_ = now + std::chrono::seconds(1);
        for (const PlayerId id : context_.store.load_ban_requests()) {
            apply_ban(sessions_.load_session(id));
        }
        matchmaker_.close_abandoned_rooms();
        if (matches_.get_running_match_count() > 0) {
            context_.store.save_uptime(context_.clock.get_confirmed_uptime());
        }
        leaderboard_.restart_refresh_if_finished();
    }
    matches_.enforce_deadlines();
    leaderboard_.refresh_next_batch(matches_.get_activity_counts().player_count);
}

LobbyOutput Lobby::commit() {
    context_.store.commit();
    sessions_.evict_unused_sessions();
    return std::exchange(context_.output, {});
}

void Lobby::admit_player(ConnectionId id, std::uint32_t ipv4, const Hello& hello) {
    const auto opened_session = sessions_.open_session(ipv4, hello);
    if (!opened_session) {
        context_.output.disconnects.emplace_back(id, opened_session.error());
        return;
    }
    PlayerSession& session = **opened_session;
    const bool is_same_client = session.connection.client_instance_id == hello.client_instance_id;
    disconnect_session(session,
                       is_same_client ? DisconnectReason::ConnectionLost : DisconnectReason::SessionReplaced);
    sessions_.attach_connection(session, {id, ipv4, hello.client_instance_id});
    matches_.resubscribe(session, hello.last_match_id);
    leaderboard_.refresh_session(session);
    context_.send_snapshot(session);
}

void Lobby::handle_request(ConnectionId id, const Request& request) {
    PlayerSession* const sender = sessions_.find_session_by_connection(id);
    if (sender == nullptr) {
        return;
    }
    PlayerSession& session = *sender;
    if (!session.connection.request_tokens.try_consume_token(ServerLimits::request_rate, context_.now)) {
        disconnect_session(session, DisconnectReason::RateLimitExceeded);
        return;
    }
    std::visit(Overloaded{[&](const Hello& /*body*/) {
                              disconnect_session(session, DisconnectReason::InvalidMessage);
                          },
                          [&](const Rename& body) { rename_player(session, body.nickname); },
                          [&](const FindOpponent& /*body*/) { matchmaker_.join_queue(session); },
                          [&](const CreateRoom& body) { matchmaker_.create_room(session, body.rules); },
                          [&](const JoinRoom& body) { matchmaker_.join_room(session, body.code); },
                          [&](const MatchAck& body) { matches_.acknowledge_match(session, body.match_id); },
                          [&](const Move& body) { matches_.play_move(session, body); },
                          [&](const Resign& body) {
                              matches_.concede_match(session, body.match_id, EndReason::Resignation);
                          },
                          [&](const Leave& body) { return_to_lobby(session, body.match_id); },
                          [&](const Rematch& body) { matches_.offer_rematch(session, body.match_id); }},
               request);
}

void Lobby::handle_disconnect(ConnectionId id) {
    if (PlayerSession* const session = sessions_.find_session_by_connection(id)) {
        context_.write_log(fmt::format("Player {} disconnected", session->player.id));
        detach_session(*session);
    }
}

void Lobby::rename_player(PlayerSession& session, std::string_view nickname) {
    if (sessions_.rename_player(session, nickname)) {
        leaderboard_.get_ranking(session.player).invalidate_top_entries();
        leaderboard_.refresh_session(session);
        matches_.publish_nickname(session);
    }
}

void Lobby::return_to_lobby(PlayerSession& session, MatchId id) {
    matches_.concede_match(session, id, EndReason::Forfeit);
    // The client has not yet received any match other than `id`, so such a match is kept, even if it is over.
    if (!session.match || session.match->id == id) {
        matchmaker_.make_idle(session);
    }
    context_.send_snapshot(session);
    leaderboard_.send_leaderboard(session);
}

void Lobby::detach_session(PlayerSession& session) {
    sessions_.detach_connection(session);
    matchmaker_.leave_queue(session);
    matches_.unsubscribe(session);
}

void Lobby::disconnect_session(PlayerSession& session, DisconnectReason reason) {
    if (session.is_online()) {
        context_.output.disconnects.emplace_back(session.connection.id, reason);
        detach_session(session);
    }
}

void Lobby::apply_ban(PlayerSession& session) {
    StoredPlayer& player = session.player;
    if (session.is_playing()) {
        matches_.finish_match(
            *session.match, session.match->state.make_loss_result(session.player_index, EndReason::Forfeit));
    }
    matchmaker_.make_idle(session);
    disconnect_session(session, DisconnectReason::Banned);
    if (!std::exchange(player.is_banned, true)) {
        leaderboard_.get_ranking(player).update_stats(player.stats, {});
        context_.write_log(fmt::format("Player {} “{}” is banned", player.id, player.nickname));
    }
    context_.store.save_ban(player.id);
    sessions_.schedule_eviction(session);
}

}  // namespace fivefold::net
