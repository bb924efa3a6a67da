#pragma once

#include <functional>
#include <vector>

#include "netcode/server/server_types.hpp"
#include "netcode/transport/system.hpp"

namespace fivefold::net {

/// A UDP port for any number of peers. An ENet host has at most 4,095 slots and iterates over all of them
/// when it is serviced, so many small hosts share the port, and a poll services only those with input.
class UdpListener {
public:
    /// Port 0 selects a free port. Throws `ServerException` if it cannot listen on `bind_address`.
    UdpListener(const Address& bind_address, ServerLimits limits);

    std::uint16_t get_port() const { return address_.port; }

    /// Waits up to `timeout` for input, and calls `handle_event` for each event.
    void poll_events(Milliseconds timeout, const std::function<void(const UdpEvent&)>& handle_event);
    /// Makes the next `flush_hosts` send the queued packets of `peer`.
    void schedule_flush(const ENetPeer* peer);
    void flush_hosts();

    /// Makes `poll_events` return. Thread-safe.
    void interrupt_poll() { poller_.interrupt_wait(); }

private:
    ENetAddress address_{};
    Poller poller_;
    std::vector<UdpHost> hosts_;
    std::vector<ENetHost*> hosts_to_flush_;
    Time next_service_time_;
};

}  // namespace fivefold::net
