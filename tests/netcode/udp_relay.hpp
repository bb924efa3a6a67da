#pragma once

#include <atomic>
#include <random>
#include <thread>
#include <vector>

#include "netcode/transport/system.hpp"
#include "netcode/transport/udp_host.hpp"

namespace fivefold::net {

/// Forwards datagrams between loopback clients and `server`, and drops a seeded random fraction of them.
class UdpRelay {
public:
    UdpRelay(const Address& server, unsigned seed);

    Address get_address() const { return address_; }
    int get_dropped_count() const { return dropped_count_; }
    /// Each is a probability from 0 to 1.
    void set_loss_rates(double to_server, double to_client);

private:
    struct Route {
        ENetAddress client;
        UdpHost upstream;  ///< Used only for its socket.
    };

    void run_loop(const std::stop_token& stop);
    ENetSocket get_upstream_socket(const ENetAddress& client);
    bool should_drop(double loss_rate);

    ENetAddress server_;
    Address address_;
    UdpHost listener_ = UdpHost::open(1).value();
    std::vector<Route> routes_;
    Poller poller_;
    std::mt19937 random_;
    std::atomic<double> loss_rate_to_server_ = 0;
    std::atomic<double> loss_rate_to_client_ = 0;
    std::atomic<int> dropped_count_ = 0;
    std::jthread thread_;
};

}  // namespace fivefold::net
