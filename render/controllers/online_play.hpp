#pragma once

#include "netcode/client/client.hpp"
#include "netcode/server/embedded_server.hpp"

namespace fivefold::render {

/// Owns the client and the embedded server, which do not know each other, and relays between them.
class OnlinePlay {
public:
    OnlinePlay(DiskWriter& writer, const std::filesystem::path& profile_directory, const WakeCallback& wake)
        : server_(profile_directory / "server", wake), client_(writer, profile_directory, wake) {}

    const net::Client& get_client() const { return client_; }
    const net::OnlineState& get_state() const { return client_.get_state(); }
    const net::EmbeddedServerStatus& get_server_status() const { return server_.get_status(); }
    bool is_on_embedded_server() const;
    /// A match stays visible while the client reconnects, but not after a failure that needs a decision.
    const net::OnlineMatch* get_visible_match() const;

    void execute(const net::Command& command);
    /// Recognises the addresses of the embedded server.
    void connect(const net::Address& address);
    /// Starts the embedded server, unless it is running, and connects to it.
    void start_hosting(const net::Address& bind_address = {"0.0.0.0"});
    void stop_hosting();

    net::ClientEvents update(Time now);

private:
    void relay_server_status();

    net::Address bind_address_;  ///< Of the last start of `server_`.
    net::EmbeddedServer server_;
    net::Client client_;
};

}  // namespace fivefold::render
