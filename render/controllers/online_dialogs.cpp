#include "render/controllers/online_dialogs.hpp"

#include "render/controllers/messages.hpp"
#include "render/controllers/navigator.hpp"

namespace fivefold::render {
namespace {

/// Calls `use_value` with the value of `parsed`, or returns the message of its error.
Result<void, Message> use_parsed_text(const auto& parsed, const auto& use_value) {
    return parsed.map(use_value).map_error([](const auto& error) { return net::describe(error); });
}

/// The server's response to the last command. A lost connection also ends the wait.
std::optional<Result<void, Message>> get_command_response(const net::OnlineState& state, bool has_succeeded) {
    if (state.command_error) {
        return make_error(net::describe(*state.command_error));
    }
    return has_succeeded || state.status != net::ConnectionStatus::Online
               ? std::optional(Result<void, Message>())
               : std::nullopt;
}

}  // namespace

TextInputRequest make_server_request(OnlinePlay& online) {
    return {tr("Connect to a server"),
            tr("A name or an address, such as 192.168.1.20. Add a colon and the port if it is not {port}.",
               {{"port", net::default_port}}),
            "", tr("Connect"), [&online](const std::string& text) {
                return use_parsed_text(net::parse_address(text),
                                       [&](const net::Address& address) { online.connect(address); });
            }};
}

TextInputRequest make_nickname_request(OnlinePlay& online) {
    const net::OnlineState& state = online.get_state();
    return {tr("Your nickname"),
            tr("From {min} to {max} characters, in any script. Your record stays with you.",
               {{"min", net::min_nickname_length}, {"max", net::max_nickname_length}}),
            state.player.nickname,
            tr("Save"),
            [&online](const std::string& text) {
                return use_parsed_text(net::normalize_nickname(text), [&](const std::string& nickname) {
                    online.execute(net::command::SetNickname{nickname});
                });
            },
            [&state](const std::string& text) {
                return get_command_response(state, net::normalize_nickname(text) == state.player.nickname);
            }};
}

TextInputRequest make_room_code_request(OnlinePlay& online) {
    return {tr("Join a private room"),
            tr("The code that your friend sees. Capitals and spaces do not matter."),
            "",
            tr_context("verb", "Join"),
            [&online](const std::string& text) {
                return use_parsed_text(net::normalize_room_code(text), [&](const std::string& code) {
                    online.execute(net::command::JoinRoom{code});
                });
            },
            [&state = online.get_state()](const std::string& /*text*/) {
                return get_command_response(state, state.match.has_value());
            }};
}

DialogView RoomSetupController::get_view() const {
    const auto seconds =
        net::standard_time_control.move_time_limit.value_or(Milliseconds()) / std::chrono::seconds(1);
    return {.heading = tr("Create a private room"),
            .choices = {make_board_size_choice(rules_.game_config.board_size,
                                               &RoomSetupController::select_board_size),
                        {"clock",
                         tr("Clock"),
                         &RoomSetupController::select_clock,
                         rules_.time_control.is_timed() ? 1 : 0,
                         {{1, tr_plural("{count} second a turn", "{count} seconds a turn", seconds)},
                          {0, tr("No clock")}}}},
            .actions = {{{"cancel", tr("Cancel"), &Controller::close},
                         {"create", tr("Create"), &RoomSetupController::create_room, Emphasis::Main}}}};
}

void RoomSetupController::create_room() {
    close();
    online_.execute(net::command::CreateRoom{rules_});
}

DialogView HostingController::get_view() const {
    const net::EmbeddedServerStatus& status = online_.get_server_status();
    const Action close_action{"close", tr("Close"), &Controller::close, Emphasis::Main};
    DialogView view{.heading = tr("Hosting on this computer"), .actions = {{close_action}}};
    if (status.phase != net::EmbeddedServerStatus::Phase::Running) {
        view.text = status.error ? describe(*status.error).translate() : tr("Starting the server…");
        return view;
    }
    view.text = status.lan_address == status.local_address
                    ? tr("This computer is not on a network. Another window on it can connect to:")
                    : tr("Friends on the same network choose Online, then Connect to a server, and type:");
    view.highlighted_text = status.lan_address.to_string();
    view.note =
        tr("A friend elsewhere cannot reach that address. Either forward UDP port {port} on your router to "
           "this computer and give them your public address, or meet on a server that you can both "
           "reach.\n\nFingerprint: {fingerprint}",
           {{"port", status.local_address.port}, {"fingerprint", status.fingerprint}});
    view.actions = {{{"stop_hosting", tr("Stop hosting"), &HostingController::request_stop_hosting},
                     {"copy_address", tr("Copy address"), &HostingController::copy_address},
                     close_action}};
    return view;
}

void HostingController::copy_address() {
    notifier_.copy_text(online_.get_server_status().lan_address.to_string(), tr("The address is copied."));
}

void HostingController::request_stop_hosting() {
    close();
    navigator_.confirm_server_shutdown(tr("Stop hosting and interrupt play?"), tr("Stop hosting"),
                                       [&online = online_] { online.stop_hosting(); });
}

}  // namespace fivefold::render
