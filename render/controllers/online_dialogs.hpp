#pragma once

#include "render/controllers/dialog_controllers.hpp"
#include "render/controllers/notifier.hpp"
#include "render/controllers/online_play.hpp"

namespace fivefold::render {

TextInputRequest make_server_request(OnlinePlay& online);
TextInputRequest make_nickname_request(OnlinePlay& online);
TextInputRequest make_room_code_request(OnlinePlay& online);

/// Chooses the rules of a private room.
class RoomSetupController final : public DialogController {
public:
    RoomSetupController(Navigator& navigator, OnlinePlay& online)
        : DialogController(navigator), online_(online) {}

    DialogView get_view() const override;

    void select_board_size(int board_size) { rules_.game_config.board_size = board_size; }
    void select_clock(int is_timed) { rules_.time_control = net::make_time_control(is_timed != 0); }
    void create_room();

private:
    OnlinePlay& online_;
    net::MatchRules rules_;
};

/// The status of the embedded server, and how to reach it.
class HostingController final : public DialogController {
public:
    HostingController(Navigator& navigator, Notifier& notifier, OnlinePlay& online)
        : DialogController(navigator), notifier_(notifier), online_(online) {}

    DialogView get_view() const override;

    void copy_address();
    void request_stop_hosting();

private:
    Notifier& notifier_;
    OnlinePlay& online_;
};

}  // namespace fivefold::render
