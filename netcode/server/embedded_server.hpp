#pragma once

#include <filesystem>
#include <optional>

#include "game/base/task_runner.hpp"
#include "netcode/protocol/address.hpp"
#include "netcode/server/server_error.hpp"

namespace fivefold::net {

struct EmbeddedServerStatus {
    enum class Phase : std::uint8_t { Stopped, Starting, Running, Failed };

    Phase phase = Phase::Stopped;
    std::optional<ServerError> error;  ///< Set in `Phase::Failed`.
    Address local_address;             ///< For clients on this computer.
    Address lan_address;               ///< Equal to `local_address` if there is no local network.
    std::string fingerprint;
    int active_match_count = 0;  ///< Running matches with a connected player.

    bool is_active() const { return phase == Phase::Starting || phase == Phase::Running; }
    bool operator==(const EmbeddedServerStatus&) const = default;
};

/// Runs the server on a thread of the game. Only the destructor blocks.
class EmbeddedServer {
public:
    /// `wake` is called on the server's thread when `update` has a change to apply.
    EmbeddedServer(std::filesystem::path data_directory, WakeCallback wake)
        : data_directory_(std::move(data_directory)), runner_(std::move(wake)) {}

    /// Does nothing if the server is active. Port 0 in `bind_address` selects a free port.
    void start(const Address& bind_address = {"0.0.0.0"});
    /// Running matches stay stored for the next start.
    void stop();

    /// Applies the reports of the server's thread to the status. Returns whether there were any.
    bool update() { return runner_.deliver_results(); }
    const EmbeddedServerStatus& get_status() const { return status_; }

private:
    std::filesystem::path data_directory_;
    EmbeddedServerStatus status_;
    TaskRunner runner_;
};

}  // namespace fivefold::net
