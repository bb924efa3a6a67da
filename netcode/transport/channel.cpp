#include "netcode/transport/channel.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "netcode/transport/openssl.hpp"

namespace fivefold::net {
namespace {

/// Matters only while a peer is disconnecting. Before that, the owner checks `get_idle_time`.
constexpr enet_uint32 peer_timeout_ms = 10'000;

/// ENet's retransmission timeout is the round-trip time plus four times its variance. On a LAN that is 1 or
/// 2 ms, so a brief stall at one end would cause a burst of retransmissions.
constexpr enet_uint32 min_variance_ms = 20;

/// Self-signed. The client reads only its public key.
auto create_certificate(const SigningKey& key) {
    auto certificate = make_handle(X509_new(), X509_free);
    X509* const x509 = certificate.get();
    X509_NAME* const name = X509_get_subject_name(x509);
    require_openssl(
        X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, as_unsigned_bytes("Fivefold"), -1, -1, 0) == 1 &&
        X509_set_issuer_name(x509, name) == 1 && X509_gmtime_adj(X509_getm_notBefore(x509), 0) != nullptr &&
        X509_gmtime_adj(X509_getm_notAfter(x509), 0) != nullptr &&
        X509_set_pubkey(x509, key.get_handle()) == 1 && X509_sign(x509, key.get_handle(), nullptr) > 0);
    return certificate;
}

}  // namespace

TlsContext::TlsContext(bool is_server)
    : context_(make_handle(SSL_CTX_new(TLS_method()), SSL_CTX_free)), is_server_(is_server) {
    SSL_CTX* const context = context_.get();
    require_openssl(SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) == 1 &&
                    SSL_CTX_set1_groups_list(context, "X25519") == 1 &&
                    SSL_CTX_set1_sigalgs_list(context, "ed25519") == 1 &&
                    SSL_CTX_set_num_tickets(context, 0) == 1);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_NO_AUTO_CHAIN);
    SSL_CTX_clear_options(context, SSL_OP_ENABLE_MIDDLEBOX_COMPAT);
}

TlsContext TlsContext::create_for_client() {
    TlsContext client(false);
    SSL_CTX_set_cert_verify_callback(
        client.context_.get(), [](X509_STORE_CTX* /*chain*/, void* /*unused*/) { return 1; }, nullptr);
    return client;
}

TlsContext TlsContext::create_for_server(const SigningKey& key) {
    TlsContext server(true);
    require_openssl(SSL_CTX_use_certificate(server.context_.get(), create_certificate(key).get()) == 1 &&
                    SSL_CTX_use_PrivateKey(server.context_.get(), key.get_handle()) == 1);
    return server;
}

Channel::Channel(ENetPeer* peer, const TlsContext& context, std::size_t max_line_bytes,
                 Milliseconds ping_interval)
    : peer_(peer),
      ssl_(make_handle(SSL_new(context.context_.get()), SSL_free)),
      max_line_bytes_(max_line_bytes) {
    SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    (context.is_server_ ? SSL_set_accept_state : SSL_set_connect_state)(ssl_.get());
    enet_peer_ping_interval(peer_, ping_interval.count());
    enet_peer_timeout(peer_, 0, peer_timeout_ms, peer_timeout_ms);
    peer_->mtu = ENET_HOST_DEFAULT_MTU;
}

void Channel::append_input(std::string_view bytes) {
    BIO_write(SSL_get_rbio(ssl_.get()), bytes.data(), bytes.size());
}

Result<std::vector<std::string>> Channel::read_lines() {
    std::vector<std::string> lines;
    std::array<char, 2048> chunk;
    int size = 0;
    while ((size = SSL_read(ssl_.get(), chunk.data(), chunk.size())) > 0) {
        for (const char character : std::string_view(chunk.data(), size)) {
            if (character == '\n') {
                lines.push_back(std::exchange(partial_line_, {}));
            } else if (partial_line_.size() < max_line_bytes_) {
                partial_line_ += character;
            } else {
                return make_error("the line is too long");
            }
        }
    }
    if (SSL_get_error(ssl_.get(), size) != SSL_ERROR_WANT_READ) {
        // The error queue is thread-local, so a stale entry would fail the next connection too.
        ERR_clear_error();
        return make_error("the input is not valid TLS 1.3");
    }
    send_tls_output();
    return lines;
}

bool Channel::is_established() const {
    return SSL_is_init_finished(ssl_.get()) == 1;
}

std::string Channel::get_peer_fingerprint() const {
    return get_fingerprint(X509_get0_pubkey(SSL_get0_peer_certificate(ssl_.get())));
}

std::string Channel::get_channel_binding() const {
    constexpr std::string_view label = "EXPORTER-fivefold-hello";
    std::array<unsigned char, 32> bytes{};
    require_openssl(SSL_export_keying_material(ssl_.get(), bytes.data(), bytes.size(), label.data(),
                                               label.size(), nullptr, 0, 0) == 1);
    return {bytes.begin(), bytes.end()};
}

void Channel::send_line(std::string line) {
    line += '\n';
    if (SSL_write(ssl_.get(), line.data(), line.size()) <= 0) {
        ERR_clear_error();
    }
    send_tls_output();
}

void Channel::send_tls_output() {
    std::array<char, max_packet_bytes> bytes;
    for (int size = 0; (size = BIO_read(SSL_get_wbio(ssl_.get()), bytes.data(), bytes.size())) > 0;) {
        ENetPacket* const packet = enet_packet_create(bytes.data(), size, ENET_PACKET_FLAG_RELIABLE);
        if (enet_peer_send(peer_, 0, packet) != 0) {
            enet_packet_destroy(packet);
        }
    }
    peer_->roundTripTimeVariance = std::max(peer_->roundTripTimeVariance, min_variance_ms);
}

Milliseconds Channel::get_idle_time() const {
    const enet_uint32 now = enet_time_get();
    // ENet's clock is the wall clock, which can step back.
    const auto idle_ms = static_cast<std::int32_t>(std::min(now - peer_->lastReceiveTime, now - open_time_));
    return Milliseconds(std::max(idle_ms, 0));
}

void Channel::ping_if_overdue() {
    if (get_idle_time() > Milliseconds(peer_->pingInterval + 200)) {
        enet_peer_ping(peer_);
    }
}

std::size_t Channel::get_unsent_packet_count() const {
#if ENET_VERSION >= ENET_VERSION_CREATE(1, 3, 18)
    return enet_list_size(&peer_->outgoingSendReliableCommands);
#else
    return enet_list_size(&peer_->outgoingCommands);
#endif
}

bool Channel::is_awaiting_ack() const {
    return !enet_list_empty(&peer_->sentReliableCommands);
}

}  // namespace fivefold::net
