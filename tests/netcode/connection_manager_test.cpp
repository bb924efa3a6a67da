#include "netcode/protocol/messages.hpp"
#include "netcode/server/server_types.hpp"
#include "netcode/transport/channel.hpp"
#include "tests/netcode/test_client.hpp"
#include "tests/support/catch.hpp"

// The server's handling of protocol violations, while a match is running.

namespace fivefold::net {
namespace {

/// Sends arbitrary bytes.
class RawClient {
public:
    explicit RawClient(const Address& server, std::uint32_t version = protocol_version)
        : address_(require_value(parse_numeric_address(server))),
          peer_(enet_host_connect(host_.get_handle(), &address_, 1, version)) {
        wait_until([&] { return service_host(), channel_ || disconnect_reason_; });
    }

    Channel& complete_handshake() {
        if (!channel_) {
            throw std::logic_error("there is no connection");
        }
        Channel& channel = *channel_;
        wait_until([&] { return service_host(), channel.read_lines() && channel.is_established(); });
        return channel;
    }

    Hello make_hello() {
        return {key_.get_public_key(), key_.sign_message(complete_handshake().get_channel_binding()), "Raw"};
    }

    void send_packet(const std::string& bytes) {
        enet_peer_send(peer_, 0, enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE));
    }

    void send_datagram(std::string bytes) {
        const ENetBuffer buffer{.data = bytes.data(), .dataLength = bytes.size()};
        enet_socket_send(host_.get_handle()->socket, &address_, &buffer, 1);
    }

    DisconnectReason wait_for_disconnect() {
        wait_until([&] { return service_host(), disconnect_reason_.has_value(); });
        return require_value(disconnect_reason_);
    }

private:
    void service_host() {
        host_.service_peers([this](const UdpEvent& event) {
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                channel_.emplace(peer_, TlsContext::create_for_client(), max_update_bytes,
                                 Milliseconds(1000));
            } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
                disconnect_reason_ = static_cast<DisconnectReason>(event.code);
            } else if (channel_) {
                channel_->append_input(event.bytes);
            }
        });
    }

    SigningKey key_{generate_secret()};
    UdpHost host_ = UdpHost::open(1).value();
    ENetAddress address_;
    ENetPeer* peer_;
    std::optional<Channel> channel_;
    std::optional<DisconnectReason> disconnect_reason_;
};

TEST_CASE_METHOD(TwoClientFixture,
                 "a client that violates the protocol is disconnected, and no match is affected") {
    const Address server = ann.host_server();
    bob.connect_to_server(server);
    start_ranked_match();

    CHECK(RawClient(server, protocol_version - 1).wait_for_disconnect() == DisconnectReason::ClientTooOld);
    CHECK(RawClient(server, protocol_version + 1).wait_for_disconnect() == DisconnectReason::ServerTooOld);

    RawClient plaintext_client(server);
    for (const std::size_t size : {1, 3, 100, 20'000}) {
        plaintext_client.send_datagram(std::string(size, '\xFF'));
    }
    plaintext_client.send_packet("GET / HTTP/1.1\r\n\r\n");
    CHECK(plaintext_client.wait_for_disconnect() == DisconnectReason::InvalidMessage);

    RawClient valid_client(server);
    const std::string replayed_hello = encode_message(valid_client.make_hello());
    for (const std::string& first_line : {encode_message(FindOpponent{}), replayed_hello, std::string("{"),
                                          std::string(1000, '['), std::string(10'000, ' ')}) {
        RawClient client(server);
        client.complete_handshake().send_line(first_line);
        CHECK(client.wait_for_disconnect() == DisconnectReason::InvalidMessage);
    }

    valid_client.complete_handshake().send_line(replayed_hello);
    for (int i = 0; i < 5 * ServerLimits::request_rate.count; ++i) {
        valid_client.complete_handshake().send_line(encode_message(MatchAck{1}));
    }
    CHECK(valid_client.wait_for_disconnect() == DisconnectReason::RateLimitExceeded);

    play_moves("h8 i9");
    CHECK(ann.started_match_count == 1);
    CHECK(bob.has_status(ConnectionStatus::Online));
}

TEST_CASE_METHOD(TwoClientFixture,
                 "a stalled handshake times out, and an unresponsive server is named in the error") {
    const UdpHost unresponsive_host = UdpHost::open(1).value();
    ENetAddress address = require_value(parse_numeric_address(get_any_loopback_address()));
    REQUIRE(enet_socket_bind(unresponsive_host.get_handle()->socket, &address) == 0);
    enet_socket_get_address(unresponsive_host.get_handle()->socket, &address);
    bob.execute(command::Connect{{"localhost", address.port}});

    CHECK(RawClient(ann.host_server()).wait_for_disconnect() == DisconnectReason::Stalled);
    wait_until([&] { return bob.has_status(ConnectionStatus::Failed); });
    CHECK_THAT(bob.get_connection_error_text(), contains_text("no answer from localhost"));
}

}  // namespace
}  // namespace fivefold::net
