#pragma once

#include <array>
#include <map>
#include <optional>

#include "game/base/time.hpp"
#include "render/input/input_event.hpp"
#include "render/platform/sdl.hpp"

namespace fivefold::render {

/// Maps all gamepads, including hot-plugged ones, to the same commands.
class Gamepads {
public:
    bool is_any_connected() const { return !gamepads_.empty(); }
    /// Of the gamepad that was last used or connected.
    const GamepadLabels& get_labels() const { return labels_; }

    std::optional<Command> handle_event(const SDL_Event& event, Time now);
    /// The held command, once for each repeat interval.
    std::optional<Command> poll_repeat(Time now);

private:
    /// Ignores an axis that started off center, such as a pedal, until it has rested at the center.
    class AxisFilter {
    public:
        /// `value` and `initial_value` are in [-1, 1]. Returns `value`, or 0 while the axis is ignored.
        float filter_value(float value, float initial_value, Time now);

    private:
        std::optional<Time> centered_since_;
        bool has_rested_at_center_ = false;
    };

    struct Gamepad {
        Handle<SDL_GameController, SDL_GameControllerClose> controller;
        std::array<AxisFilter, 2> axis_filters;
        Vec stick;
        std::optional<Command> direction;
    };

    struct HeldCommand {
        SDL_JoystickID pad;
        Command command;
        Time next_repeat_time;
        Time expires_at;
    };

    void open_gamepad(int device_index);
    std::optional<Command> handle_axis_motion(const SDL_ControllerAxisEvent& event, Time now);
    std::optional<Command> handle_press(SDL_JoystickID pad, std::optional<Command> command, Time now,
                                        Time repeat_until = Time::max());
    void handle_release(SDL_JoystickID pad, std::optional<Command> command);

    std::map<SDL_JoystickID, Gamepad> gamepads_;
    std::optional<HeldCommand> held_command_;
    GamepadLabels labels_;
};

}  // namespace fivefold::render
