#pragma once

#include <functional>
#include <string>

#include "netcode/transport/rate_limiter.hpp"

namespace fivefold::net {

using PlayerId = std::int64_t;
/// Never reused while the server runs. 0 is no connection.
using ConnectionId = std::uint64_t;
/// Server running time, summed over all starts, so that downtime is charged to no player.
using Uptime = std::chrono::time_point<Clock, Milliseconds>;
using LogCallback = std::function<void(const std::string& line)>;

/// The operator's two settings and the limits derived from them. docs/server.md lists them all.
struct ServerLimits {
    int max_players = 10'000;
    int max_per_address = 64;

    /// The margin is for handshakes, and for reconnections that overlap a dead connection.
    int get_max_connections() const { return max_players + max_players / 4 + 32; }
    int get_max_connections_per_address() const { return 2 * max_per_address + 2; }

    // Per address.
    Rate get_connection_rate() const { return {4 * max_per_address + 4, std::chrono::seconds(10)}; }
    Rate get_registration_rate() const { return {4 * max_per_address, std::chrono::hours(1)}; }
    Rate get_address_join_failure_rate() const { return {max_per_address + 4, std::chrono::minutes(1)}; }

    static constexpr Rate player_join_failure_rate{5, std::chrono::minutes(1)};
    // Per connection.
    static constexpr Rate rename_rate{20, std::chrono::minutes(1)};
    static constexpr Rate request_rate{60, std::chrono::seconds(6)};
};

}  // namespace fivefold::net
