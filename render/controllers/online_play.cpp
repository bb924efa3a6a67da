#include "render/controllers/online_play.hpp"

namespace fivefold::render {

using ServerPhase = net::EmbeddedServerStatus::Phase;

bool OnlinePlay::is_on_embedded_server() const {
    return get_server_status().is_active() && get_server_status().local_address == get_state().server;
}

const net::OnlineMatch* OnlinePlay::get_visible_match() const {
    const net::OnlineState& state = get_state();
    const bool is_connected =
        state.status == net::ConnectionStatus::Online || state.status == net::ConnectionStatus::Reconnecting;
    return is_connected && state.match ? &*state.match : nullptr;
}

void OnlinePlay::execute(const net::Command& command) {
    client_.execute(command);
    relay_server_status();
}

void OnlinePlay::connect(const net::Address& address) {
    const net::EmbeddedServerStatus& status = get_server_status();
    if (status.phase == ServerPhase::Running &&
        (address == status.local_address || address == status.lan_address)) {
        start_hosting(bind_address_);
    } else {
        execute(net::command::Connect{address});
    }
}

void OnlinePlay::start_hosting(const net::Address& bind_address) {
    execute(net::command::ConnectToEmbeddedServer{bind_address});
}

void OnlinePlay::stop_hosting() {
    client_.execute(net::command::NotifyServerStopped{});
    server_.stop();
}

net::ClientEvents OnlinePlay::update(Time now) {
    server_.update();
    net::ClientEvents events = client_.update(now);
    relay_server_status();
    return events;
}

void OnlinePlay::relay_server_status() {
    const net::EmbeddedServerStatus& status = get_server_status();
    if (const auto bind_address = client_.take_embedded_server_request();
        bind_address && !status.is_active()) {
        bind_address_ = *bind_address;
        server_.start(bind_address_);
    } else if (status.phase == ServerPhase::Running) {
        client_.execute(net::command::NotifyServerRunning{status.local_address, status.fingerprint});
    } else if (status.error) {
        client_.execute(net::command::NotifyServerFailed{describe(*status.error)});
    }
}

}  // namespace fivefold::render
