#pragma once

#include <deque>
#include <unordered_map>

#include "netcode/protocol/messages.hpp"
#include "netcode/server/udp_listener.hpp"
#include "netcode/transport/channel.hpp"

namespace fivefold::net {

struct ConnectionEvent {
    ConnectionId connection_id = 0;
    /// Empty if the connection closed. The first is a `Hello` with a verified signature.
    std::optional<Request> request;
    std::uint32_t ipv4 = 0;
};

/// Authenticates connections and decodes their requests. Closes any that violates the protocol or a limit.
class ConnectionManager {
public:
    /// Throws `ServerException` if it cannot listen on `bind_address`.
    ConnectionManager(const Address& bind_address, const SigningKey& key, ServerLimits limits,
                      LogCallback log);

    std::uint16_t get_port() const { return listener_.get_port(); }

    /// Waits up to 100 ms for input.
    std::vector<ConnectionEvent> poll_events();
    /// Whether the last poll received a request, acknowledgement or disconnect from an authenticated client.
    bool has_player_input() const { return has_player_input_; }
    void interrupt_poll() { listener_.interrupt_poll(); }

    // These two ignore a closed connection, and take effect at `flush_output`.
    void send_update(ConnectionId id, const Update& update);
    void disconnect_client(ConnectionId id, DisconnectReason reason);
    void flush_output() { listener_.flush_hosts(); }

    /// Takes effect immediately, and waits for no acknowledgement.
    void disconnect_all_clients(DisconnectReason reason);

private:
    struct Connection {
        ConnectionId id = 0;
        Channel channel;
        std::uint32_t ipv4 = 0;
        Time accept_time;
        bool is_authenticated = false;
        bool has_pending_input = false;
        enet_uint32 last_ack_time = 0;  ///< As of the last health check, on ENet's clock.
    };

    struct HealthCheck {
        Time due_time;
        ConnectionId connection_id;
    };

    void handle_udp_event(const UdpEvent& event);
    std::optional<DisconnectReason> check_connection_limits(const UdpEvent& event);
    void accept_connection(const UdpEvent& event);
    void read_requests(ConnectionId id);
    static Result<Request> validate_request(Connection& connection, std::string_view line);
    void run_health_check(ConnectionId id, Time now);
    void reject_connection(Connection& connection, DisconnectReason reason, std::string_view detail = "");
    void close_connection(Connection& connection, DisconnectReason reason);
    void remove_connection(Connection& connection);
    void log_rejection(std::uint32_t ipv4, DisconnectReason reason, std::string_view detail = "");

    ServerLimits limits_;
    LogCallback log_;
    TlsContext tls_;
    UdpListener listener_;
    RateLimiter connection_limiter_{limits_.get_connection_rate()};
    TokenBucket log_bucket_;
    std::unordered_map<ConnectionId, Connection> connections_;
    std::unordered_map<std::uint32_t, int> connection_counts_;
    std::vector<ConnectionId> pending_reads_;
    std::deque<ConnectionId> pending_handshakes_;
    std::vector<ConnectionEvent> events_;
    ConnectionId last_id_ = 0;
    bool has_player_input_ = false;
    /// Ordered by `due_time`. The checks are staggered, because one pass over a full server would delay
    /// moves.
    std::deque<HealthCheck> health_checks_;
};

}  // namespace fivefold::net
