#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include <enet/enet.h>

#include "game/base/result.hpp"
#include "netcode/protocol/address.hpp"

namespace fivefold::net {

/// Below ENet's fragmentation threshold.
inline constexpr std::size_t max_packet_bytes = 1200;

/// Returns nothing for a host name.
std::optional<ENetAddress> parse_numeric_address(const Address& address);
/// Blocks, unless the host is numeric.
std::optional<ENetAddress> resolve_address(const Address& address);
/// `ipv4` is in network byte order, like `ENetAddress::host`.
std::string format_ip_address(std::uint32_t ipv4);

struct UdpEvent {
    ENetEventType type = ENET_EVENT_TYPE_NONE;
    ENetPeer* peer = nullptr;
    std::uint32_t code = 0;  ///< The data of a connect or a disconnect.
    std::string_view bytes;  ///< Valid only during the callback.
};

/// An ENet host with one reliable channel, and with limits for untrusted peers.
class UdpHost {
public:
    /// The socket is not bound.
    static Result<UdpHost, std::error_code> open(std::size_t slot_count);

    ENetHost* get_handle() const { return host_.get(); }

    /// Receives, sends and retransmits without blocking. Linear in the slot count, even of unused slots.
    void service_peers(const std::function<void(const UdpEvent&)>& handle_event);

private:
    explicit UdpHost(ENetHost* host) : host_(host, enet_host_destroy) {}

    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_;
};

}  // namespace fivefold::net
