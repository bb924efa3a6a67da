#include <fcntl.h>

#include "netcode/server/udp_listener.hpp"
#include "tests/netcode/test_client.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

TEST_CASE("a child process does not inherit a socket") {
    const UdpHost host = UdpHost::open(1).value();
    CHECK(fcntl(host.get_handle()->socket, F_GETFD) == FD_CLOEXEC);
}

TEST_CASE("a port is exclusive to one listener, even if that has several sockets") {
    const ServerLimits limits{.max_players = GENERATE(1, 300)};
    const UdpListener listener(get_any_loopback_address(), limits);
    const Address address{"127.0.0.1", listener.get_port()};
    CHECK_THROWS_WITH(UdpListener(address, limits), contains_text("is in use by another server"));
}

TEST_CASE("ENet does not reset the byte counter that the traffic limit reads") {
    UdpHost host = UdpHost::open(2).value();
    ENetAddress address = require_value(parse_numeric_address(get_any_loopback_address()));
    REQUIRE(enet_socket_bind(host.get_handle()->socket, &address) == 0);
    enet_socket_get_address(host.get_handle()->socket, &address);
    const ENetPeer* const peer = enet_host_connect(host.get_handle(), &address, 1, 0);  // To the host itself.
    const auto service_host = [&] { host.service_peers([](const UdpEvent& /*event*/) {}); };
    wait_until([&] { return service_host(), peer->state == ENET_PEER_STATE_CONNECTED; });
    const enet_uint32 byte_count = peer->incomingDataTotal;
    REQUIRE(byte_count > 0);

    host.get_handle()->bandwidthThrottleEpoch -= ENET_HOST_BANDWIDTH_THROTTLE_INTERVAL;
    service_host();
    CHECK(peer->incomingDataTotal >= byte_count);
}

}  // namespace
}  // namespace fivefold::net
