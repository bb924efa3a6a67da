#pragma once

#include <filesystem>
#include <stop_token>

#include "netcode/protocol/address.hpp"
#include "netcode/server/server_types.hpp"

namespace fivefold::net {

struct ServerOptions {
    Address bind_address;  ///< Port 0 selects a free port.
    std::filesystem::path data_directory;
    ServerLimits limits;
};

struct ServerStatus {
    std::uint16_t port = 0;
    std::string fingerprint;
    int active_match_count = 0;  ///< Running, with a player connected.
};

/// Runs on this thread until `stop_token` is signalled. Calls `report_status` once listening, and at each
/// change. Throws `ServerException` if it cannot start or continue.
void run_server(const ServerOptions& options, const std::stop_token& stop_token, const LogCallback& log,
                const std::function<void(const ServerStatus&)>& report_status);

}  // namespace fivefold::net
