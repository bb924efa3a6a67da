#pragma once

#include <future>
#include <optional>
#include <vector>

#include "netcode/client/session.hpp"
#include "netcode/transport/channel.hpp"
#include "netcode/transport/rate_limiter.hpp"
#include "netcode/transport/system.hpp"

namespace fivefold::net {

struct ConnectOptions {
    Address server;
    std::string fingerprint;    ///< The pinned key. Empty on first contact.
    bool should_retry = false;  ///< Retries even before the first success. Afterwards it always does.
    bool is_bot = false;
};

/// The connection to one server, with automatic reconnects. Only `flush_requests` blocks.
class Connection {
public:
    /// `poller` returns `poller_tag` when the socket is readable.
    Connection(ConnectOptions options, std::string secret, TlsContext tls, Poller& poller,
               std::size_t poller_tag);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// Call when the socket is readable, and no later than `get_next_service_time`.
    std::vector<SessionEvent> service_connection(Time now);
    Time get_next_service_time() const { return next_service_time_; }

    /// Drops a request that belongs to an earlier connection attempt.
    void send_request(const Request& request, Time now);
    /// Waits up to 200 ms for the sent requests to be acknowledged.
    void flush_requests();

private:
    void start_resolving(Time now);
    void finish_resolving(Time now);
    void start_attempt(Time now);
    void handle_udp_event(const UdpEvent& event);
    void read_updates(Time now);
    bool authenticate_server(const Channel& channel);
    void check_timeouts(Time now);
    void abort_attempt(Time now);
    void handle_disconnect(DisconnectReason reason, Time now);
    void retry_or_fail(ConnectionError error, Time retry_time);
    void fail_connection(ConnectionClosed event);
    void close_connection();

    ConnectOptions options_;
    std::string secret_;
    TlsContext tls_;
    Poller& poller_;
    std::size_t poller_tag_;
    std::int64_t client_instance_id_;

    std::future<std::optional<ENetAddress>> resolved_address_;
    std::optional<ENetAddress> address_;
    Time next_resolve_time_ = Time::min();

    // Each attempt has its own socket, so that it receives no datagram of an earlier attempt.
    std::optional<UdpHost> host_;
    std::optional<Channel> channel_;
    std::optional<DisconnectReason> disconnect_reason_;
    std::string signature_;
    bool has_sent_hello_ = false;
    bool is_online_ = false;
    Time attempt_start_time_;

    Time next_attempt_time_ = Time::min();  ///< `Time::max()` after a permanent failure.
    Time next_service_time_ = Time::min();
    int unanswered_attempt_count_ = 0;
    bool was_online_ = false;
    Milliseconds round_trip_time_{};
    TokenBucket update_tokens_;
    std::vector<SessionEvent> events_;
};

}  // namespace fivefold::net
