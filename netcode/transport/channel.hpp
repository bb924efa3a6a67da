#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/base/time.hpp"
#include "netcode/transport/signing_key.hpp"
#include "netcode/transport/udp_host.hpp"

struct ssl_ctx_st;
struct ssl_st;

namespace fivefold::net {

/// The TLS 1.3 settings of one end, shared by its connections.
class TlsContext {
public:
    /// Accepts any key that the server proves it holds. The caller must verify the fingerprint.
    static TlsContext create_for_client();
    static TlsContext create_for_server(const SigningKey& key);

private:
    friend class Channel;
    explicit TlsContext(bool is_server);

    std::shared_ptr<ssl_ctx_st> context_;
    bool is_server_;
};

/// Line framing over TLS over a connected ENet peer. Used by both ends.
class Channel {
public:
    /// Pings `peer` whenever it has been idle for `ping_interval`.
    Channel(ENetPeer* peer, const TlsContext& context, std::size_t max_line_bytes,
            Milliseconds ping_interval);

    ENetPeer* get_peer() const { return peer_; }

    void append_input(std::string_view bytes);
    /// Advances the handshake and returns the complete lines. After an error the channel is unusable.
    Result<std::vector<std::string>> read_lines();
    bool is_established() const;

    // These three require `is_established()`.
    /// The bytes are sent when the host is next serviced or flushed.
    void send_line(std::string line);
    std::string get_peer_fingerprint() const;
    /// Keying material exported from this connection, so that a signature of it cannot be replayed.
    std::string get_channel_binding() const;

    /// The time since the peer's last acknowledgement.
    Milliseconds get_idle_time() const;
    /// Call regularly. ENet doubles its retransmission timeout after each loss, so without fresh pings a
    /// lossy connection would exceed the idle timeout.
    void ping_if_overdue();
    bool is_awaiting_ack() const;
    /// The packets that are queued because the peer's window is full.
    std::size_t get_unsent_packet_count() const;

private:
    void send_tls_output();

    ENetPeer* peer_;
    std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;  ///< Reads and writes memory buffers.
    std::size_t max_line_bytes_;
    std::string partial_line_;
    enet_uint32 open_time_ = enet_time_get();
};

}  // namespace fivefold::net
