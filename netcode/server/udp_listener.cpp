#include "netcode/server/udp_listener.hpp"

#include <algorithm>
#include <span>

#include "netcode/server/server_error.hpp"

namespace fivefold::net {
namespace {

/// The kernel assigns peers to hosts by a hash, so each host has twice its mean number of slots.
constexpr int peers_per_host = 128;
constexpr int slots_per_host = 256;
constexpr int spare_slots_per_address = 24;

constexpr int socket_buffer_bytes = 1 << 20;
constexpr enet_uint32 half_open_timeout_ms = 3000;

/// Idle hosts are also serviced at this interval, for their retransmissions and pings.
constexpr Milliseconds service_interval{100};

/// By default a half-open connection holds its slot for 32 s.
void shorten_half_open_timeouts(ENetHost& host) {
    for (ENetPeer& peer : std::span(host.peers, host.peerCount)) {
        if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            enet_peer_timeout(&peer, 0, half_open_timeout_ms, half_open_timeout_ms);
        }
    }
}

}  // namespace

UdpListener::UdpListener(const Address& bind_address, ServerLimits limits) {
    using enum ServerError::Kind;
    const auto throw_error = [&](std::error_code error) {
        throw ServerException({error == std::errc::address_in_use ? PortInUse : PortUnusable,
                               {},
                               error.message(),
                               bind_address});
    };
    const auto address = resolve_address(bind_address);
    if (!address) {
        throw ServerException({.kind = BindHostNotFound, .bind_address = bind_address});
    }
    address_ = *address;
    const int host_count = (limits.get_max_connections() + peers_per_host - 1) / peers_per_host;
    const int max_per_address = limits.get_max_connections_per_address();
    for (int index = 0; index < host_count; ++index) {
        const UdpHost& host = hosts_.emplace_back(*UdpHost::open(slots_per_host).or_else(throw_error));
        ENetHost& handle = *host.get_handle();
        enet_socket_set_option(handle.socket, ENET_SOCKOPT_RCVBUF, socket_buffer_bytes);
        enet_socket_set_option(handle.socket, ENET_SOCKOPT_SNDBUF, socket_buffer_bytes);
        handle.duplicatePeers =
            std::min(max_per_address, 2 * max_per_address / host_count) + spare_slots_per_address;
        poller_.add_socket(host, index);
    }
    bind_hosts(hosts_, address_).or_else(throw_error);
}

void UdpListener::poll_events(Milliseconds timeout,
                              const std::function<void(const UdpEvent&)>& handle_event) {
    const auto time_until_service = std::chrono::ceil<Milliseconds>(next_service_time_ - Clock::now());
    for (const std::size_t host_index : poller_.wait_for_input(std::min(timeout, time_until_service))) {
        hosts_[host_index].service_peers(handle_event);
    }
    if (const Time now = Clock::now(); now >= next_service_time_) {
        next_service_time_ = now + service_interval;
        for (UdpHost& host : hosts_) {
            shorten_half_open_timeouts(*host.get_handle());
            host.service_peers(handle_event);
        }
    }
}

void UdpListener::schedule_flush(const ENetPeer* peer) {
    if (std::ranges::find(hosts_to_flush_, peer->host) == hosts_to_flush_.end()) {
        hosts_to_flush_.push_back(peer->host);
    }
}

void UdpListener::flush_hosts() {
    std::ranges::for_each(hosts_to_flush_, enet_host_flush);
    hosts_to_flush_.clear();
}

}  // namespace fivefold::net
