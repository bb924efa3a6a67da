#pragma once

#include <span>
#include <vector>

#include "game/base/time.hpp"
#include "netcode/transport/udp_host.hpp"

// Socket operations that ENet lacks. Each operating system has its own source file.

namespace fivefold::net {

/// Waits for input on many sockets, at a cost that is independent of their number.
class Poller {
public:
    Poller();

    /// The registration ends when `host` is destroyed.
    void add_socket(const UdpHost& host, std::size_t tag);
    /// Returns the tags of the readable sockets, as soon as there are any or `interrupt_wait` is called.
    std::vector<std::size_t> wait_for_input(Milliseconds timeout);
    /// Thread-safe.
    void interrupt_wait();

private:
    struct Handles;
    std::shared_ptr<Handles> handles_;
};

/// Binds all `hosts` to `address`, such that each sender always reaches the same host. Fails if the port is
/// in use, also by another call of this function. Replaces port 0 in `address` with the assigned port.
Result<void, std::error_code> bind_hosts(std::span<const UdpHost> hosts, ENetAddress& address);

/// Prevents child processes, such as a file dialog, from inheriting the socket and holding its port.
void disable_socket_inheritance(const UdpHost& host);

/// Raises the process's limit on open sockets to the maximum allowed.
void raise_socket_limit();

/// This computer's IPv4 address on its local network, if it has one.
std::optional<std::string> get_lan_address();

}  // namespace fivefold::net
