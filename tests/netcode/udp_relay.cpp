#include "tests/netcode/udp_relay.hpp"

#include <array>

#include "tests/netcode/test_client.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

constexpr std::size_t listener_tag = 0;  // The tag of routes_[i] is i + 1.

}  // namespace

UdpRelay::UdpRelay(const Address& server, unsigned seed)
    : server_(require_value(parse_numeric_address(server))), random_(seed) {
    ENetAddress bound = require_value(parse_numeric_address(get_any_loopback_address()));
    REQUIRE(enet_socket_bind(listener_.get_handle()->socket, &bound) == 0);
    enet_socket_get_address(listener_.get_handle()->socket, &bound);
    address_ = {format_ip_address(bound.host), bound.port};
    poller_.add_socket(listener_, listener_tag);
    thread_ = std::jthread([this](const std::stop_token& stop) { run_loop(stop); });
}

void UdpRelay::set_loss_rates(double to_server, double to_client) {
    loss_rate_to_server_ = to_server;
    loss_rate_to_client_ = to_client;
}

void UdpRelay::run_loop(const std::stop_token& stop) {
    std::array<char, ENET_PROTOCOL_MAXIMUM_MTU> bytes{};
    while (!stop.stop_requested()) {
        for (const std::size_t tag : poller_.wait_for_input(Milliseconds(20))) {
            const bool is_to_server = tag == listener_tag;
            const UdpHost& receiver = is_to_server ? listener_ : routes_[tag - 1].upstream;
            ENetAddress sender{};
            ENetBuffer buffer{.data = bytes.data(), .dataLength = bytes.size()};
            const int byte_count = enet_socket_receive(receiver.get_handle()->socket, &sender, &buffer, 1);
            if (byte_count <= 0 || should_drop(is_to_server ? loss_rate_to_server_ : loss_rate_to_client_)) {
                continue;
            }
            buffer.dataLength = byte_count;
            if (is_to_server) {
                enet_socket_send(get_upstream_socket(sender), &server_, &buffer, 1);
            } else {
                enet_socket_send(listener_.get_handle()->socket, &routes_[tag - 1].client, &buffer, 1);
            }
        }
    }
}

ENetSocket UdpRelay::get_upstream_socket(const ENetAddress& client) {
    for (const Route& route : routes_) {
        if (route.client.port == client.port) {
            return route.upstream.get_handle()->socket;
        }
    }
    routes_.push_back({client, UdpHost::open(1).value()});
    poller_.add_socket(routes_.back().upstream, routes_.size());
    return routes_.back().upstream.get_handle()->socket;
}

bool UdpRelay::should_drop(double loss_rate) {
    const bool is_dropped = std::bernoulli_distribution(loss_rate)(random_);
    dropped_count_ += static_cast<int>(is_dropped);
    return is_dropped;
}

}  // namespace fivefold::net
