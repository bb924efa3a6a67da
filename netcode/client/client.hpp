#pragma once

#include "netcode/client/online_profile.hpp"
#include "netcode/client/session.hpp"

namespace fivefold::net {

/// Connects a `Session` to the profile, and to a `Connection` that runs as a background task, so that it is
/// serviced even while no frames are drawn. It is used on one thread, and only its constructor and destructor
/// block. It has no socket or thread before the first connection. Destroying it does not forfeit a running
/// match.
class Client {
public:
    /// `wake` is called on another thread whenever `update` has work.
    Client(DiskWriter& writer, const std::filesystem::path& profile_directory, WakeCallback wake);

    /// The effect appears in `get_state`, at once or after a later `update`.
    void execute(const Command& command);
    /// Applies the events that the connection has received.
    ClientEvents update(Time now);

    const OnlineState& get_state() const { return session_.get_state(); }
    /// Most recently used first.
    const std::vector<Address>& get_known_servers() const { return profile_->servers; }
    /// Whether a match was running at the last contact with its server, in this run or an earlier one.
    bool has_running_match() const { return profile_->running_match.has_value(); }

    /// The bind address on which the owner must start the embedded server, unless it is running. Call after
    /// `execute` and `update`, and report the server's status with the `command::NotifyServer*` commands.
    std::optional<Address> take_embedded_server_request() {
        return std::exchange(embedded_server_request_, {});
    }

private:
    struct ConnectionTask;

    void execute_session_command(const SessionCommand& command);
    void trust_new_key();
    void disconnect_from_server();
    void handle_server_start(const command::NotifyServerRunning& status);
    void handle_server_failure(const Message& error);

    void set_target(ServerTarget target, bool should_retry = false);
    void open_connection();
    /// Queued requests are still sent. Undelivered events are discarded.
    void close_connection();
    /// Runs on the worker thread.
    void run_connection(ConnectionTask& task, const TaskRunner::Context& context);
    void handle_event(const SessionEvent& event, Time arrival_time);
    void send_requests();

    DiskWriter& writer_;
    std::filesystem::path profile_directory_;
    OnlineProfileStore profile_;
    Session session_;
    ServerTarget target_;
    bool should_retry_ = false;
    bool is_awaiting_embedded_server_ = false;
    std::optional<Address> embedded_server_request_;
    std::shared_ptr<ConnectionTask> connection_task_;  ///< Set while the session can have requests.
    Clock::duration clock_offset_{};                   ///< From `Clock` to the time that `update` is given.
    std::optional<std::string> secret_;                ///< Used only on the worker thread.
    TaskRunner runner_;
};

}  // namespace fivefold::net
