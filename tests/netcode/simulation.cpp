#include "tests/netcode/simulation.hpp"

namespace fivefold::net {

std::string SimulatedPlayer::get_command_error_text() const {
    const auto& error = get_state().command_error;
    return error ? describe(*error).format_english() : "";
}

const OnlineMatch& SimulatedPlayer::get_match() const {
    const auto& match = get_state().match;
    if (!match) {
        throw std::logic_error("the player has no match");
    }
    return *match;
}

Simulation::Simulation(ServerLimits limits, unsigned seed) : limits_(limits), random_(seed) {
    restart_server({});
}

SimulatedPlayer& Simulation::add_player(const std::string& nickname, std::uint32_t address, bool is_bot) {
    players.push_back({Session(nickname), std::to_string(players.size()), address});
    connect_player(players.back(), false, is_bot);
    run_until_idle();
    return players.back();
}

void Simulation::connect_player(SimulatedPlayer& player, bool is_resuming, bool is_bot) {
    lobby->advance_time(now, true);
    player.connection_id = ++last_connection_id_;
    player.disconnect_reason.reset();
    player.session.handle_event(ConnectionOpened{"key",
                                                 {.public_key = player.key,
                                                  .client_instance_id = player.client_instance_id,
                                                  .is_resuming = is_resuming,
                                                  .is_bot = is_bot}},
                                now);
}

void Simulation::drop_connection(SimulatedPlayer& player) const {
    if (lobby) {
        lobby->handle_disconnect(player.connection_id);
    }
    player.connection_id = 0;
    player.session.take_requests();
    player.outgoing.clear();
    player.incoming.clear();
    player.session.handle_event(
        ConnectionClosed{DisconnectReason::ConnectionLost, ConnectionStatus::Reconnecting}, now);
}

void Simulation::restart_server(Milliseconds downtime) {
    lobby.reset();
    store.reset();
    for (SimulatedPlayer& player : players) {
        drop_connection(player);
    }
    now += downtime;
    store = std::make_unique<Store>(get_database_path(data_directory.get_path()));
    lobby = std::make_unique<Lobby>(*store, limits_, std::ref(random_), now);
    lobby->advance_time(now, false);
}

bool Simulation::deliver_request(SimulatedPlayer& player) const {
    for (const Request& request : player.session.take_requests()) {
        player.outgoing.push_back(encode_message(request));
    }
    if (player.outgoing.empty()) {
        return false;
    }
    const Request request = decode_request(player.outgoing.front()).value();
    player.outgoing.pop_front();
    if (const auto* const hello = std::get_if<Hello>(&request)) {
        lobby->admit_player(player.connection_id, player.address, *hello);
    } else {
        lobby->handle_request(player.connection_id, request);
    }
    return true;
}

bool Simulation::deliver_update(SimulatedPlayer& player) const {
    if (player.incoming.empty()) {
        return false;
    }
    player.session.handle_event(decode_update(player.incoming.front()).value(), now);
    player.incoming.pop_front();
    return true;
}

void Simulation::commit() {
    const LobbyOutput output = lobby->commit();
    for (SimulatedPlayer& player : players) {
        for (const auto& [connection, update] : output.updates) {
            if (connection == player.connection_id) {
                player.incoming.push_back(encode_message(update));
            }
        }
        for (const auto& [connection, reason] : output.disconnects) {
            if (connection == player.connection_id) {
                drop_connection(player);
                player.disconnect_reason = reason;
            }
        }
    }
}

void Simulation::run_until_idle() {
    for (bool has_traffic = true; std::exchange(has_traffic, false);) {
        commit();
        for (SimulatedPlayer& player : players) {
            has_traffic = deliver_update(player) || deliver_request(player) || has_traffic;
        }
    }
}

void Simulation::advance_clock(Milliseconds duration) {
    now += duration;
    lobby->advance_time(now, true);
}

void Simulation::run_without_input(std::chrono::seconds duration) {
    for (const Time end = now + duration; now < end;) {
        now += std::chrono::seconds(1);
        lobby->advance_time(now, false);
        commit();
    }
}

void Simulation::run_for(Milliseconds duration) {
    run_until_idle();
    advance_clock(duration);
    run_until_idle();
}

}  // namespace fivefold::net
