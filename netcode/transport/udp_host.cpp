#include "netcode/transport/udp_host.hpp"

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <span>
#include <system_error>

#include "netcode/transport/signing_key.hpp"
#include "netcode/transport/system.hpp"

namespace fivefold::net {
namespace {

constexpr std::size_t max_waiting_bytes = 64 << 10;
constexpr int max_passes = 32;

/// Whether a datagram holds only the commands that this protocol uses. ENet allocates up to 128 KiB for a
/// fragment of one byte, and counts neither that nor an empty packet against a peer's limit.
bool has_only_allowed_commands(std::span<const enet_uint8> datagram) {
    const bool has_time = (datagram[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    std::size_t offset = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
    while (offset < datagram.size()) {
        const int command = datagram[offset] & ENET_PROTOCOL_COMMAND_MASK;
        switch (command) {
            case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
            case ENET_PROTOCOL_COMMAND_CONNECT:
            case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
            case ENET_PROTOCOL_COMMAND_DISCONNECT:
            case ENET_PROTOCOL_COMMAND_PING:
            case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
            case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: offset += enet_protocol_command_size(command); break;
            default: return false;
        }
        if (command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE && offset <= datagram.size()) {
            const std::size_t length = datagram[offset - 2] << 8 | datagram[offset - 1];
            if (length == 0) {
                return false;
            }
            offset += length;
        }
    }
    return true;
}

/// A server with several addresses, such as a laptop on both cable and Wi-Fi, may reply from a
/// different one than the client connected to. ENet would ignore that reply.
void adopt_reply_address(ENetPeer& peer, const ENetAddress& sender) {
    if (peer.state == ENET_PEER_STATE_CONNECTING && peer.address.port == sender.port) {
        peer.address = sender;
    }
}

/// Returns 1 to make ENet discard the datagram.
int ENET_CALLBACK filter_datagram(ENetHost* host, ENetEvent* /*event*/) {
    adopt_reply_address(host->peers[0], host->receivedAddress);
    return has_only_allowed_commands({host->receivedData, host->receivedDataLength}) ? 0 : 1;
}

void dispatch_event(const ENetEvent& event, const std::function<void(const UdpEvent&)>& handle_event) {
    const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet, enet_packet_destroy);
    const auto bytes =
        packet ? std::string_view(reinterpret_cast<char*>(packet->data), packet->dataLength) : "";
    handle_event({event.type, event.peer, event.data, bytes});
}

}  // namespace

std::optional<ENetAddress> parse_numeric_address(const Address& address) {
    ENetAddress resolved{.port = address.port};
    return enet_address_set_host_ip(&resolved, address.host.c_str()) == 0 ? std::optional(resolved)
                                                                          : std::nullopt;
}

std::optional<ENetAddress> resolve_address(const Address& address) {
    ENetAddress resolved{.port = address.port};
    return enet_address_set_host(&resolved, address.host.c_str()) == 0 ? std::optional(resolved)
                                                                       : std::nullopt;
}

std::string format_ip_address(std::uint32_t ipv4) {
    const ENetAddress address{ipv4};
    std::array<char, 16> text{};
    enet_address_get_host_ip(&address, text.data(), text.size());
    return text.data();
}

Result<UdpHost, std::error_code> UdpHost::open(std::size_t slot_count) {
    static const bool is_initialized = enet_initialize() == 0;
    ENetHost* const host = is_initialized ? enet_host_create(nullptr, slot_count, 1, 0, 0) : nullptr;
    if (host == nullptr) {
        return make_error(std::error_code(errno, std::generic_category()));
    }
    host->maximumPacketSize = max_packet_bytes;
    host->maximumWaitingData = max_waiting_bytes;
    host->intercept = filter_datagram;
    host->randomSeed =
        static_cast<enet_uint32>(generate_random_number());  // Seeds the connect id that replies echo.
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    UdpHost udp_host(host);
    disable_socket_inheritance(udp_host);
    return udp_host;
}

void UdpHost::service_peers(const std::function<void(const UdpEvent&)>& handle_event) {
    // Disables ENet's periodic bandwidth throttle. No bandwidth is limited, and each second it would
    // zero the peers' incomingDataTotal, which the server's traffic limit reads.
    host_->bandwidthThrottleEpoch = enet_time_get();
    // ENet stops reading at a connect or a disconnect, but reports a packet only once it has read them all.
    // An error concerns one oversized or unsendable datagram, and the next call continues after it.
    ENetEvent event{};
    bool is_socket_drained = false;
    for (int pass = 0;
         pass < max_passes && !is_socket_drained && enet_host_service(get_handle(), &event, 0) > 0; ++pass) {
        is_socket_drained = event.type == ENET_EVENT_TYPE_RECEIVE;
        do {
            dispatch_event(event, handle_event);
        } while (enet_host_check_events(get_handle(), &event) > 0);
        // Otherwise each connect and disconnect sends a message to every peer.
        host_->recalculateBandwidthLimits = 0;
    }
}

}  // namespace fivefold::net
