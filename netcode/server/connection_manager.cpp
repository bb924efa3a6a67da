#include "netcode/server/connection_manager.hpp"

#include <fmt/core.h>

namespace fivefold::net {
namespace {

using namespace std::chrono_literals;

constexpr Milliseconds ping_interval = 3s;
constexpr Milliseconds idle_timeout = 8s;
constexpr Milliseconds handshake_timeout = 10s;
constexpr Milliseconds health_check_interval = 1s;

/// Deadlines are enforced only up to the last input. Up to this many connections, each is pinged at every
/// health check, so that input stays frequent.
constexpr std::size_t max_probed_connections = 16;

/// Bounds the time that one poll spends on TLS handshakes, which would otherwise delay moves.
constexpr Milliseconds handshake_time_slice = 2ms;

constexpr enet_uint32 max_bytes_per_health_check = 256 << 10;
constexpr std::size_t max_unsent_packets = 1000;
constexpr Rate rejection_log_rate{60, 1min};

}  // namespace

ConnectionManager::ConnectionManager(const Address& bind_address, const SigningKey& key, ServerLimits limits,
                                     LogCallback log)
    : limits_(limits),
      log_(std::move(log)),
      tls_(TlsContext::create_for_server(key)),
      listener_(bind_address, limits) {}

std::vector<ConnectionEvent> ConnectionManager::poll_events() {
    has_player_input_ = false;
    const bool has_work = !pending_handshakes_.empty() || !events_.empty();
    listener_.poll_events(has_work ? 0ms : 100ms, [this](const UdpEvent& event) { handle_udp_event(event); });
    for (const ConnectionId id : std::exchange(pending_reads_, {})) {
        read_requests(id);
    }
    const Time now = Clock::now();
    while (!pending_handshakes_.empty() && Clock::now() < now + handshake_time_slice) {
        read_requests(pending_handshakes_.front());
        pending_handshakes_.pop_front();
    }
    while (!health_checks_.empty() && health_checks_.front().due_time <= now) {
        run_health_check(health_checks_.front().connection_id, now);
        health_checks_.pop_front();
    }
    return std::exchange(events_, {});
}

void ConnectionManager::handle_udp_event(const UdpEvent& event) {
    auto* const connection = static_cast<Connection*>(event.peer->data);
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        accept_connection(event);
    } else if (connection == nullptr) {
        return;
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        has_player_input_ |= connection->is_authenticated;
        remove_connection(*connection);
    } else if (event.peer->incomingDataTotal > max_bytes_per_health_check) {
        reject_connection(*connection, DisconnectReason::RateLimitExceeded);
    } else {
        connection->channel.append_input(event.bytes);
        if (!std::exchange(connection->has_pending_input, true)) {
            connection->is_authenticated ? pending_reads_.push_back(connection->id)
                                         : pending_handshakes_.push_back(connection->id);
        }
    }
}

std::optional<DisconnectReason> ConnectionManager::check_connection_limits(const UdpEvent& event) {
    const std::uint32_t address = event.peer->address.host;
    const auto count = connection_counts_.find(address);
    if (event.code != protocol_version) {
        return event.code < protocol_version ? DisconnectReason::ClientTooOld
                                             : DisconnectReason::ServerTooOld;
    }
    if (count != connection_counts_.end() && count->second >= limits_.get_max_connections_per_address()) {
        return DisconnectReason::AddressLimitReached;
    }
    if (std::ssize(connections_) >= limits_.get_max_connections()) {
        return DisconnectReason::ServerFull;
    }
    return connection_limiter_.try_consume_token(address, Clock::now())
               ? std::nullopt
               : std::optional(DisconnectReason::TooManyConnections);
}

void ConnectionManager::accept_connection(const UdpEvent& event) {
    if (const auto reason = check_connection_limits(event)) {
        log_rejection(event.peer->address.host, *reason);
        enet_peer_timeout(event.peer, 0, 3000, 3000);
        enet_peer_disconnect(event.peer, static_cast<enet_uint32>(*reason));
        listener_.schedule_flush(event.peer);
        return;
    }
    const ConnectionId id = ++last_id_;
    Connection connection{id, Channel(event.peer, tls_, max_request_bytes, ping_interval),
                          event.peer->address.host, Clock::now()};
    ++connection_counts_[connection.ipv4];
    event.peer->data = &connections_.emplace(id, std::move(connection)).first->second;
    health_checks_.push_back({Clock::now() + health_check_interval, id});
}

void ConnectionManager::read_requests(ConnectionId id) {
    const auto found = connections_.find(id);
    if (found == connections_.end()) {
        return;
    }
    Connection& connection = found->second;
    connection.has_pending_input = false;
    if (!connection.is_authenticated) {
        listener_.schedule_flush(connection.channel.get_peer());
    }
    const auto lines = connection.channel.read_lines();
    if (!lines) {
        reject_connection(connection, DisconnectReason::InvalidMessage, lines.error());
        return;
    }
    for (const std::string& line : *lines) {
        auto request = validate_request(connection, line);
        if (!request) {
            reject_connection(connection, DisconnectReason::InvalidMessage, request.error());
            return;
        }
        has_player_input_ = true;
        events_.push_back({id, std::move(*request), connection.ipv4});
    }
}

Result<Request> ConnectionManager::validate_request(Connection& connection, std::string_view line) {
    auto request = decode_request(line);
    if (!request) {
        return request;
    }
    const auto* const hello = std::get_if<Hello>(&*request);
    if (connection.is_authenticated == (hello != nullptr)) {
        return make_error("hello must be the first request, and must not be repeated");
    }
    const Channel& channel = connection.channel;
    if (hello != nullptr &&
        !(channel.is_established() &&
          is_valid_signature(hello->public_key, channel.get_channel_binding(), hello->signature))) {
        return make_error("the signature in hello is invalid");
    }
    connection.is_authenticated = true;
    return request;
}

void ConnectionManager::run_health_check(ConnectionId id, Time now) {
    const auto found = connections_.find(id);
    if (found == connections_.end()) {
        return;
    }
    Connection& connection = found->second;
    ENetPeer* const peer = connection.channel.get_peer();
    if (std::exchange(peer->incomingDataTotal, 0) > max_bytes_per_health_check) {
        reject_connection(connection, DisconnectReason::RateLimitExceeded);
    } else if ((!connection.is_authenticated && now > connection.accept_time + handshake_timeout) ||
               connection.channel.get_unsent_packet_count() > max_unsent_packets) {
        reject_connection(connection, DisconnectReason::Stalled);
    } else if (connection.channel.get_idle_time() > idle_timeout) {
        close_connection(connection, DisconnectReason::ConnectionLost);
    } else {
        // ENet updates lastReceiveTime only on an acknowledgement, which proves that both directions work.
        const bool has_new_ack =
            std::exchange(connection.last_ack_time, peer->lastReceiveTime) != peer->lastReceiveTime;
        has_player_input_ |= has_new_ack && connection.is_authenticated;
        connections_.size() <= max_probed_connections ? enet_peer_ping(peer)
                                                      : connection.channel.ping_if_overdue();
        health_checks_.push_back({now + health_check_interval, id});
    }
}

void ConnectionManager::send_update(ConnectionId id, const Update& update) {
    if (const auto found = connections_.find(id); found != connections_.end()) {
        found->second.channel.send_line(encode_message(update));
        listener_.schedule_flush(found->second.channel.get_peer());
    }
}

void ConnectionManager::disconnect_client(ConnectionId id, DisconnectReason reason) {
    if (const auto found = connections_.find(id); found != connections_.end()) {
        reject_connection(found->second, reason);
    }
}

void ConnectionManager::disconnect_all_clients(DisconnectReason reason) {
    while (!connections_.empty()) {
        Connection& connection = connections_.begin()->second;
        enet_peer_disconnect_now(connection.channel.get_peer(), static_cast<enet_uint32>(reason));
        remove_connection(connection);
    }
}

void ConnectionManager::reject_connection(Connection& connection, DisconnectReason reason,
                                          std::string_view detail) {
    log_rejection(connection.ipv4, reason, detail);
    close_connection(connection, reason);
}

void ConnectionManager::close_connection(Connection& connection, DisconnectReason reason) {
    enet_peer_disconnect(connection.channel.get_peer(), static_cast<enet_uint32>(reason));
    listener_.schedule_flush(connection.channel.get_peer());
    remove_connection(connection);
}

void ConnectionManager::remove_connection(Connection& connection) {
    if (connection.is_authenticated) {
        events_.push_back({connection.id});
    }
    if (--connection_counts_[connection.ipv4] == 0) {
        connection_counts_.erase(connection.ipv4);
    }
    connection.channel.get_peer()->data = nullptr;
    connections_.erase(ConnectionId{connection.id});
}

void ConnectionManager::log_rejection(std::uint32_t ipv4, DisconnectReason reason, std::string_view detail) {
    if (log_bucket_.try_consume_token(rejection_log_rate, Clock::now())) {
        log_(fmt::format("Closed a connection from {}: {}{}{}", format_ip_address(ipv4),
                         get_enum_name(reason), detail.empty() ? "" : ", ", detail));
    }
}

}  // namespace fivefold::net
