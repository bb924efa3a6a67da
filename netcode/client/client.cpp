#include "netcode/client/client.hpp"

#include <random>

#include "netcode/client/connection.hpp"

namespace fivefold::net {

/// What the owner's thread shares with one `run_connection`.
struct Client::ConnectionTask {
    ConnectOptions options;
    Poller poller;  ///< Interrupted after each push to `requests`.
    std::mutex mutex;
    std::vector<Request> requests;

    std::vector<Request> take_requests() {
        const std::scoped_lock lock(mutex);
        return std::exchange(requests, {});
    }
};

Client::Client(DiskWriter& writer, const std::filesystem::path& profile_directory, WakeCallback wake)
    : writer_(writer),
      profile_directory_(profile_directory),
      profile_(writer, profile_directory),
      session_(profile_->nickname.empty() ? suggest_nickname(std::random_device()()) : profile_->nickname),
      runner_(std::move(wake)) {}

void Client::execute(const Command& command) {
    const Overloaded apply_command{
        [&](const SessionCommand& body) { execute_session_command(body); },
        [&](const command::Connect& body) { set_target(profile_.make_target(body.server)); },
        [&](const command::ConnectToEmbeddedServer& body) {
            set_target({{"127.0.0.1", body.bind_address.port}, "", body.bind_address});
        },
        [&](command::ResumeMatch) {
            if (const auto& match = profile_->running_match) {
                set_target(match->server, true);
            }
        },
        [&](command::Reconnect) {
            if (!target_.address.host.empty()) {
                set_target(target_);
            }
        },
        [&](command::TrustNewKey) { trust_new_key(); },
        [&](command::Disconnect) { disconnect_from_server(); },
        [&](const command::ForgetServer& body) { profile_.forget_server(body.server); },
        [&](const command::NotifyServerRunning& body) { handle_server_start(body); },
        [&](const command::NotifyServerFailed& body) { handle_server_failure(body.error); },
        [&](command::NotifyServerStopped) {
            if (target_.embedded_bind_address) {
                close_connection();
            }
        }};
    std::visit(apply_command, command);
}

ClientEvents Client::update(Time now) {
    clock_offset_ = now - Clock::now();
    runner_.deliver_results();
    return session_.take_events();
}

void Client::execute_session_command(const SessionCommand& command) {
    if (const auto* const rename = std::get_if<command::SetNickname>(&command)) {
        if (const auto nickname = normalize_nickname(rename->input)) {
            profile_.set_nickname(*nickname);
        }
    }
    session_.execute(command);
    send_requests();
}

void Client::trust_new_key() {
    if (const OnlineState& state = get_state(); state.status == ConnectionStatus::KeyChanged) {
        const ServerTarget target{state.server, state.new_fingerprint};
        profile_.replace_pin(target);
        set_target(target);
    }
}

void Client::disconnect_from_server() {
    using enum ConnectionStatus;
    // Otherwise every start would try to resume a match on a server that the player has given up on.
    if (const auto status = get_state().status;
        status == Reconnecting || status == Failed || status == KeyChanged) {
        profile_.set_running_match(target_, 0);
    }
    close_connection();
}

void Client::handle_server_start(const command::NotifyServerRunning& status) {
    if (std::exchange(is_awaiting_embedded_server_, false) && target_.embedded_bind_address) {
        target_.address = status.local_address;
        target_.fingerprint = status.fingerprint;
        target_.embedded_bind_address->port = status.local_address.port;
        open_connection();
    }
}

void Client::handle_server_failure(const Message& error) {
    if (!std::exchange(is_awaiting_embedded_server_, false)) {
        return;
    }
    if (should_retry_) {
        open_connection();  // Another process with this profile may be running the server.
    } else {
        session_.handle_event(ConnectionClosed{client_error::EmbeddedServerFailed{error}}, {});
    }
}

void Client::set_target(ServerTarget target, bool should_retry) {
    close_connection();
    target_ = std::move(target);
    should_retry_ = should_retry;
    embedded_server_request_ = target_.embedded_bind_address;
    is_awaiting_embedded_server_ = embedded_server_request_.has_value();
    if (is_awaiting_embedded_server_) {
        session_.start_connecting(target_.address, "", profile_->nickname);
    } else {
        open_connection();
    }
}

void Client::open_connection() {
    // The stored nickname replaces the one that the previous server may have given a numeric suffix.
    session_.start_connecting(target_.address, target_.fingerprint, profile_->nickname);
    connection_task_ = std::make_shared<ConnectionTask>();
    connection_task_->options = {target_.address, target_.fingerprint, should_retry_};
    runner_.submit([this, task = connection_task_](const TaskRunner::Context& context) {
        run_connection(*task, context);
    });
}

void Client::close_connection() {
    session_.reset_state(ConnectionStatus::Offline);
    is_awaiting_embedded_server_ = false;
    embedded_server_request_.reset();
    connection_task_.reset();
    runner_.cancel();
}

void Client::run_connection(ConnectionTask& task, const TaskRunner::Context& context) {
    // One post for a whole batch, so that no frame shows only a part of it.
    const auto post_events = [&](std::vector<SessionEvent> events) {
        if (!events.empty()) {
            context.post([this, events = std::move(events), arrival_time = Clock::now()] {
                for (const SessionEvent& event : events) {
                    handle_event(event, arrival_time + clock_offset_);
                }
            });
        }
    };
    if (!secret_) {
        secret_ = load_secret(profile_directory_, writer_);
    }
    if (!secret_) {
        post_events({ConnectionClosed{client_error::IdentityUnavailable{profile_directory_}}});
        return;
    }
    Connection connection(task.options, *secret_, TlsContext::create_for_client(), task.poller, 0);
    const std::stop_callback interrupt_on_stop(context.stop_token, [&] { task.poller.interrupt_wait(); });
    for (bool should_stop = context.stop_token.stop_requested(); !should_stop;) {
        const Time now = Clock::now();
        post_events(connection.service_connection(now));
        const Time wake_time = std::min(now + std::chrono::hours(1), connection.get_next_service_time());
        task.poller.wait_for_input(std::chrono::ceil<Milliseconds>(wake_time - now));
        // Read before `requests`, so that every request that preceded `close_connection` is sent.
        should_stop = context.stop_token.stop_requested();
        for (const Request& request : task.take_requests()) {
            connection.send_request(request, Clock::now());
        }
    }
    connection.flush_requests();
}

void Client::handle_event(const SessionEvent& event, Time arrival_time) {
    const OnlineState& state = get_state();
    const bool was_online = state.status == ConnectionStatus::Online;
    if (const auto* const opened = std::get_if<ConnectionOpened>(&event)) {
        if (std::exchange(target_.fingerprint, opened->fingerprint).empty()) {
            profile_.add_pin(target_);
        }
        session_.restore_match_id(profile_.get_running_match_id(target_));
    }
    session_.handle_event(event, arrival_time);
    send_requests();
    if (state.status == ConnectionStatus::Failed) {
        runner_.cancel();
    } else if (state.status == ConnectionStatus::Reconnecting) {
        // Takes over hosting if the process that ran the server has exited.
        embedded_server_request_ = target_.embedded_bind_address;
    } else if (state.status == ConnectionStatus::Online) {
        if (!was_online) {
            profile_.record_login(target_, state.player.nickname);
        }
        profile_.set_running_match(target_, state.is_in_running_match() ? session_.get_match_id() : 0);
    }
}

void Client::send_requests() {
    for (Request& request : session_.take_requests()) {
        const std::scoped_lock lock(connection_task_->mutex);
        connection_task_->requests.push_back(std::move(request));
        connection_task_->poller.interrupt_wait();
    }
}

}  // namespace fivefold::net
