#include "netcode/server/server.hpp"

#include <SQLiteCpp/Exception.h>
#include <fmt/core.h>

#include "netcode/server/admin.hpp"
#include "netcode/server/connection_manager.hpp"
#include "netcode/server/lobby.hpp"

namespace fivefold::net {
namespace {

using namespace std::chrono_literals;

/// A longer pause of the process or the machine counts as downtime.
constexpr Clock::duration max_iteration_time = 1s;
constexpr Clock::duration storage_retry_interval = 2s;

/// The main loop: polls a batch of requests, applies it to the lobby, commits, and only then sends the
/// output.
class Server {
public:
    Server(const ServerOptions& options, LogCallback log)
        : limits_(options.limits),
          log_(std::move(log)),
          directory_lock_(lock_data_directory(options.data_directory)),
          store_(get_database_path(options.data_directory)),
          key_(store_.load_secret()),
          lobby_(std::in_place, store_, limits_, generate_random_number, lobby_time_),
          connections_(options.bind_address, key_, limits_, log_) {}

    void run(const std::stop_token& stop_token,
             const std::function<void(const ServerStatus&)>& report_status) {
        const std::stop_callback interrupt_on_stop(stop_token, [this] { connections_.interrupt_poll(); });
        ServerStatus status{connections_.get_port(), get_fingerprint(key_.get_handle())};
        report_status(status);
        log_(fmt::format("Running matches: {}", lobby_ ? lobby_->get_running_match_count() : 0));
        while (!stop_token.stop_requested()) {
            run_iteration();
            if (lobby_ && lobby_->get_active_match_count() != status.active_match_count) {
                status.active_match_count = lobby_->get_active_match_count();
                report_status(status);
            }
        }
        connections_.disconnect_all_clients(DisconnectReason::ServerStopping);
        log_("Stopped. Running matches go on at the next start");
    }

private:
    void run_iteration() {
        const std::vector<ConnectionEvent> events = connections_.poll_events();
        const Time now = Clock::now();
        const Clock::duration elapsed = now - std::exchange(last_iteration_time_, now);
        lobby_time_ += std::min(elapsed, max_iteration_time);
        if (lobby_ && elapsed > max_iteration_time) {
            lobby_->grant_reconnect_grace();
        }
        try {
            if (!lobby_ && now >= next_storage_retry_time_) {
                next_storage_retry_time_ = now + storage_retry_interval;
                store_.probe_disk_space();
                lobby_.emplace(store_, limits_, generate_random_number, lobby_time_);
                log_("Storing works again, and play goes on");
            }
            if (lobby_) {
                process_events(*lobby_, events);
            }
        } catch (const SQLite::Exception& error) {
            if (is_database_damage(error)) {
                throw;
            }
            close_lobby(error);
        }
        if (!lobby_) {
            for (const ConnectionEvent& event : events) {
                connections_.disconnect_client(event.connection_id, DisconnectReason::StorageFailed);
            }
        }
        connections_.flush_output();
    }

    void process_events(Lobby& lobby, const std::vector<ConnectionEvent>& events) {
        lobby.advance_time(lobby_time_, connections_.has_player_input());
        for (const ConnectionEvent& event : events) {
            if (!event.request) {
                lobby.handle_disconnect(event.connection_id);
            } else if (const auto* const hello = std::get_if<Hello>(&*event.request)) {
                lobby.admit_player(event.connection_id, event.ipv4, *hello);
            } else {
                lobby.handle_request(event.connection_id, *event.request);
            }
        }
        const LobbyOutput output = lobby.commit();
        for (const auto& [connection, update] : output.updates) {
            connections_.send_update(connection, update);
        }
        for (const auto& [connection, reason] : output.disconnects) {
            connections_.disconnect_client(connection, reason);
        }
        std::ranges::for_each(output.log_lines, std::cref(log_));
    }

    /// Equivalent to a crash: uncommitted changes are discarded, and the clocks stop.
    void close_lobby(const SQLite::Exception& error) {
        store_.roll_back();
        if (lobby_) {
            lobby_.reset();
            log_(fmt::format("Cannot store: {}. Play and the clocks are stopped until a write succeeds",
                             error.what()));
            connections_.disconnect_all_clients(DisconnectReason::StorageFailed);
        }
    }

    ServerLimits limits_;
    LogCallback log_;
    Time lobby_time_;
    FileHandle directory_lock_;
    Store store_;
    SigningKey key_;
    std::optional<Lobby> lobby_;  ///< Empty during a storage failure.
    ConnectionManager connections_;
    Time last_iteration_time_ = Clock::now();
    Time next_storage_retry_time_;
};

}  // namespace

void run_server(const ServerOptions& options, const std::stop_token& stop_token, const LogCallback& log,
                const std::function<void(const ServerStatus&)>& report_status) try {
    Server(options, log).run(stop_token, report_status);
} catch (const SQLite::Exception& error) {
    throw make_database_exception(error, get_database_path(options.data_directory));
} catch (const ServerException&) {
    throw;
} catch (const std::runtime_error& error) {
    throw ServerException({ServerError::Kind::SystemFailure, {}, error.what()});
}

}  // namespace fivefold::net
