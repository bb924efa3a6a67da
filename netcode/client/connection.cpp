#include "netcode/client/connection.hpp"

#include <thread>

namespace fivefold::net {
namespace {

using namespace std::chrono_literals;

// A restarted server ignores the old connection, so the idle timeout must be below the 5 s reconnect target.
constexpr Milliseconds client_ping_interval = 2400ms;
constexpr Milliseconds max_idle_time = 4400ms;

constexpr Milliseconds attempt_timeout = 2s;
constexpr int max_initial_attempts = 3;
constexpr Milliseconds handshake_timeout = 12s;
constexpr Milliseconds resolve_interval = 15s;
constexpr Milliseconds active_service_interval = 50ms;

/// Far above any legitimate rate. Limits the growth of the event queue while its owner is not draining it.
constexpr Rate max_update_rate{5000, 1s};

bool is_permanent(DisconnectReason reason) {
    using enum DisconnectReason;
    return reason == ClientTooOld || reason == ServerTooOld || reason == Banned || reason == InvalidMessage;
}

DisconnectReason parse_disconnect_code(std::uint32_t code) {
    return code < get_enum_names(DisconnectReason{}).size() ? static_cast<DisconnectReason>(code)
                                                            : DisconnectReason::ConnectionLost;
}

}  // namespace

Connection::Connection(ConnectOptions options, std::string secret, TlsContext tls, Poller& poller,
                       std::size_t poller_tag)
    : options_(std::move(options)),
      secret_(std::move(secret)),
      tls_(std::move(tls)),
      poller_(poller),
      poller_tag_(poller_tag),
      client_instance_id_(static_cast<std::int64_t>(generate_random_number() >> 11)),
      address_(parse_numeric_address(options_.server)) {
    if (address_) {
        next_resolve_time_ = Time::max();
    }
}

Connection::~Connection() {
    close_connection();
}

std::vector<SessionEvent> Connection::service_connection(Time now) {
    finish_resolving(now);
    if (host_) {
        host_->service_peers([this](const UdpEvent& event) { handle_udp_event(event); });
        read_updates(now);
        check_timeouts(now);
    }
    if (!host_ && now >= next_attempt_time_) {
        start_resolving(now);
        start_attempt(now);
    }
    if (next_attempt_time_ == Time::max()) {
        next_service_time_ = Time::max();
    } else if (is_online_ && channel_ && !channel_->is_awaiting_ack()) {
        next_service_time_ =
            now + std::max(active_service_interval, client_ping_interval - channel_->get_idle_time());
    } else {
        next_service_time_ = now + active_service_interval;
    }
    return std::exchange(events_, {});
}

/// Repeated while the server is unreachable, since a home server often has a dynamic address.
void Connection::start_resolving(Time now) {
    if (resolved_address_.valid() || now < next_resolve_time_) {
        return;
    }
    next_resolve_time_ = now + (address_ ? resolve_interval : attempt_timeout);
    // The resolver cannot be cancelled, and a `TaskRunner` would block on it at destruction.
    std::packaged_task task([server = options_.server] { return resolve_address(server); });
    resolved_address_ = task.get_future();
    std::thread(std::move(task)).detach();
}

void Connection::finish_resolving(Time now) {
    if (!resolved_address_.valid() || resolved_address_.wait_for(0s) != std::future_status::ready) {
        return;
    }
    if (const auto resolved = resolved_address_.get()) {
        address_ = resolved;
    } else if (!address_) {
        retry_or_fail(client_error::HostNotFound{options_.server.host}, now + attempt_timeout);
    }
}

void Connection::start_attempt(Time now) {
    if (!address_) {
        return;
    }
    auto host = UdpHost::open(1);
    if (!host) {
        retry_or_fail(client_error::SocketUnavailable{host.error()}, now + attempt_timeout);
        return;
    }
    poller_.add_socket(*host, poller_tag_);
    enet_host_connect(host->get_handle(), &*address_, 1, protocol_version);
    enet_host_flush(host->get_handle());
    host_ = std::move(*host);
    attempt_start_time_ = now;
}

void Connection::handle_udp_event(const UdpEvent& event) {
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        channel_.emplace(event.peer, tls_, max_update_bytes, client_ping_interval);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        disconnect_reason_ = parse_disconnect_code(event.code);
    } else if (channel_) {
        channel_->append_input(event.bytes);
    }
}

void Connection::read_updates(Time now) {
    if (!channel_ || disconnect_reason_) {
        return;
    }
    Channel& channel = *channel_;
    const auto lines = channel.read_lines();
    if (!lines) {
        fail_connection({client_error::ProtocolViolation{}});
        return;
    }
    if (!is_online_) {
        enet_host_flush(channel.get_peer()->host);
    }
    if (signature_.empty() && channel.is_established() && !authenticate_server(channel)) {
        return;
    }
    for (const std::string& line : *lines) {
        auto update = decode_update(line);
        if (!update || !has_sent_hello_ || !update_tokens_.try_consume_token(max_update_rate, now)) {
            fail_connection({client_error::ProtocolViolation{}});
            return;
        }
        events_.emplace_back(std::move(*update));
        is_online_ = was_online_ = options_.should_retry = true;
    }
}

bool Connection::authenticate_server(const Channel& channel) {
    const std::string fingerprint = channel.get_peer_fingerprint();
    if (fingerprint.empty()) {
        fail_connection({client_error::ProtocolViolation{}});
        return false;
    }
    if (!options_.fingerprint.empty() && fingerprint != options_.fingerprint) {
        fail_connection({client_error::KeyChanged{}, ConnectionStatus::KeyChanged, fingerprint});
        return false;
    }
    options_.fingerprint = fingerprint;
    const SigningKey key = SigningKey::derive_for_server(secret_, fingerprint);
    signature_ = key.sign_message(channel.get_channel_binding());
    events_.emplace_back(ConnectionOpened{fingerprint,
                                          {.public_key = key.get_public_key(),
                                           .signature = signature_,
                                           .client_instance_id = client_instance_id_,
                                           .is_resuming = was_online_,
                                           .is_bot = options_.is_bot}});
    return true;
}

void Connection::check_timeouts(Time now) {
    if (disconnect_reason_) {
        handle_disconnect(*disconnect_reason_, now);
    } else if (!channel_) {
        if (host_ && now >= attempt_start_time_ + attempt_timeout) {
            abort_attempt(now);
        }
    } else if (channel_->get_idle_time() > max_idle_time) {
        // Sends no disconnect: a server that can receive but not send would treat it as deliberate.
        enet_peer_reset(channel_->get_peer());
        retry_or_fail(DisconnectReason::ConnectionLost, now);
    } else if (!is_online_ && now > attempt_start_time_ + handshake_timeout) {
        handle_disconnect(DisconnectReason::Stalled, now);
    } else {
        channel_->ping_if_overdue();
        const Milliseconds round_trip_time(channel_->get_peer()->roundTripTime);
        if (is_online_ && std::exchange(round_trip_time_, round_trip_time) != round_trip_time) {
            events_.emplace_back(RoundTripMeasured{round_trip_time});
        }
    }
}

void Connection::abort_attempt(Time now) {
    close_connection();
    // After a disconnect, its more specific reason stays in the state.
    if (!was_online_ && ++unanswered_attempt_count_ >= max_initial_attempts) {
        retry_or_fail(client_error::NoResponse{options_.server}, now);
    }
}

void Connection::handle_disconnect(DisconnectReason reason, Time now) {
    if (reason == DisconnectReason::SessionReplaced) {
        fail_connection({reason, ConnectionStatus::SessionReplaced});
    } else if (is_permanent(reason)) {
        fail_connection({reason});
    } else {
        const bool should_back_off = !is_online_ || reason == DisconnectReason::RateLimitExceeded;
        retry_or_fail(reason, now + (should_back_off ? attempt_timeout : active_service_interval));
    }
}

void Connection::retry_or_fail(ConnectionError error, Time retry_time) {
    if (!options_.should_retry) {
        fail_connection({std::move(error)});
        return;
    }
    close_connection();
    next_attempt_time_ = retry_time;
    events_.emplace_back(ConnectionClosed{std::move(error), ConnectionStatus::Reconnecting});
}

void Connection::fail_connection(ConnectionClosed event) {
    close_connection();
    next_attempt_time_ = Time::max();
    events_.emplace_back(std::move(event));
}

void Connection::close_connection() {
    if (host_) {
        enet_peer_disconnect_now(host_->get_handle()->peers, 0);
    }
    channel_.reset();
    host_.reset();
    disconnect_reason_.reset();
    signature_.clear();
    has_sent_hello_ = is_online_ = false;
}

void Connection::send_request(const Request& request, Time now) {
    const auto* const hello = std::get_if<Hello>(&request);
    if (channel_ && (hello != nullptr ? hello->signature == signature_ : has_sent_hello_)) {
        has_sent_hello_ = true;
        channel_->send_line(encode_message(request));
        enet_host_flush(channel_->get_peer()->host);
        next_service_time_ = std::min(next_service_time_, now + active_service_interval);
    }
}

void Connection::flush_requests() {
    const Time deadline = Clock::now() + 200ms;
    while (host_ && host_->get_handle()->peers->reliableDataInTransit > 0 && Clock::now() < deadline) {
        poller_.wait_for_input(10ms);
        host_->service_peers([](const UdpEvent& /*event*/) {});
    }
}

}  // namespace fivefold::net
