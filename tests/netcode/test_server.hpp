#pragma once

#include "tests/netcode/test_client.hpp"

namespace fivefold::net {

/// A server that belongs to no client.
class TestServer {
public:
    explicit TestServer(const std::filesystem::path& data_directory,
                        const Address& bind_address = get_any_loopback_address())
        : server_(data_directory, {}) {
        server_.start(bind_address);
        wait_until([&] { return get_status().phase != EmbeddedServerStatus::Phase::Starting; });
    }

    EmbeddedServerStatus get_status() {
        server_.update();
        return server_.get_status();
    }
    Address get_address() const { return server_.get_status().local_address; }

private:
    EmbeddedServer server_;
};

}  // namespace fivefold::net
