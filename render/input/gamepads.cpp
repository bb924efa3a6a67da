#include "render/input/gamepads.hpp"

#include <array>
#include <cmath>

namespace fivefold::render {
namespace {

constexpr Milliseconds repeat_delay{320};
constexpr Milliseconds repeat_interval{85};

// Fractions of full deflection. The hysteresis keeps jitter from repeating a command.
constexpr float press_threshold = 0.55F;
constexpr float release_threshold = 0.35F;

/// A released stick stays centered for longer than this; a moving pedal only passes through.
constexpr std::chrono::seconds min_centered_duration{1};
/// Bounds the repeats of an axis that stops off center, as a worn stick or a throttle does.
constexpr std::chrono::seconds axis_repeat_timeout{10};

/// The most common layout of gamepads that SDL has no mapping for.
constexpr const char* default_mapping =
    ",Gamepad,a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,start:b9,leftx:a0,lefty:a1,"
    "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";

GamepadLabels get_gamepad_labels(SDL_GameControllerType type) {
    switch (type) {
        case SDL_CONTROLLER_TYPE_PS3: return {"×", "○", "□", "△", "Start", "L1, R1"};
        case SDL_CONTROLLER_TYPE_PS4:
        case SDL_CONTROLLER_TYPE_PS5: return {"×", "○", "□", "△", "Options", "L1, R1"};
        // SDL maps Nintendo's face buttons by label, not by position.
        case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
        case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return {.start = "+", .shoulders = "L, R"};
        default: return {};
    }
}

std::optional<Command> get_button_command(int button) {
    switch (button) {
        case SDL_CONTROLLER_BUTTON_DPAD_UP: return Command::Up;
        case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return Command::Down;
        case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return Command::Left;
        case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return Command::Right;
        case SDL_CONTROLLER_BUTTON_A: return Command::Accept;
        case SDL_CONTROLLER_BUTTON_B: return Command::Back;
        case SDL_CONTROLLER_BUTTON_X: return Command::Undo;
        case SDL_CONTROLLER_BUTTON_Y: return Command::Hint;
        case SDL_CONTROLLER_BUTTON_START: return Command::Start;
        case SDL_CONTROLLER_BUTTON_LEFTSHOULDER: return Command::StepBack;
        case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: return Command::StepForward;
        default: return std::nullopt;
    }
}

float get_deflection(Vec stick, Command direction) {
    switch (direction) {
        case Command::Up: return -stick.y;
        case Command::Down: return stick.y;
        case Command::Left: return -stick.x;
        default: return stick.x;
    }
}

std::optional<Command> get_stick_direction(Vec stick, std::optional<Command> previous_direction) {
    constexpr std::array directions{Command::Up, Command::Down, Command::Left, Command::Right};
    const Command strongest = *std::ranges::max_element(
        directions, {}, [stick](Command direction) { return get_deflection(stick, direction); });
    if (previous_direction && get_deflection(stick, *previous_direction) > release_threshold) {
        return previous_direction;
    }
    return get_deflection(stick, strongest) > press_threshold ? std::optional(strongest) : std::nullopt;
}

float normalize_axis(Sint16 value) {
    return static_cast<float>(value) / SDL_JOYSTICK_AXIS_MAX;
}

/// The value of `axis` when `controller` was opened, or 0 if it is bound to buttons.
float get_initial_axis_value(SDL_GameController* controller, SDL_GameControllerAxis axis) {
    const SDL_GameControllerButtonBind binding = SDL_GameControllerGetBindForAxis(controller, axis);
    Sint16 value = 0;
    if (binding.bindType == SDL_CONTROLLER_BINDTYPE_AXIS) {
        SDL_JoystickGetAxisInitialState(SDL_GameControllerGetJoystick(controller), binding.value.axis,
                                        &value);
    }
    return normalize_axis(value);
}

/// Pedals and motion sensors are joysticks too, but have fewer than four buttons.
void add_default_mapping(int device_index) {
    const Handle<SDL_Joystick, SDL_JoystickClose> joystick(SDL_JoystickOpen(device_index));
    if (joystick && SDL_JoystickNumButtons(joystick.get()) >= 4) {
        std::array<char, 33> guid{};
        SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick.get()), guid.data(), guid.size());
        SDL_GameControllerAddMapping((std::string(guid.data()) + default_mapping).c_str());
    }
}

}  // namespace

float Gamepads::AxisFilter::filter_value(float value, float initial_value, Time now) {
    has_rested_at_center_ = has_rested_at_center_ || std::abs(initial_value) <= release_threshold ||
                            (centered_since_ && now - *centered_since_ >= min_centered_duration);
    centered_since_ =
        std::abs(value) <= release_threshold ? std::optional(centered_since_.value_or(now)) : std::nullopt;
    return has_rested_at_center_ ? value : 0;
}

std::optional<Command> Gamepads::handle_event(const SDL_Event& event, Time now) {
    switch (event.type) {
        case SDL_JOYDEVICEADDED: open_gamepad(event.jdevice.which); break;
        case SDL_JOYDEVICEREMOVED:
            gamepads_.erase(event.jdevice.which);
            if (held_command_) {
                handle_release(event.jdevice.which, held_command_->command);
            }
            break;
        case SDL_CONTROLLERBUTTONDOWN:
            return handle_press(event.cbutton.which, get_button_command(event.cbutton.button), now);
        case SDL_CONTROLLERBUTTONUP:
            handle_release(event.cbutton.which, get_button_command(event.cbutton.button));
            break;
        case SDL_CONTROLLERAXISMOTION: return handle_axis_motion(event.caxis, now);
        default: break;
    }
    return std::nullopt;
}

std::optional<Command> Gamepads::poll_repeat(Time now) {
    if (!held_command_ || now < held_command_->next_repeat_time || now >= held_command_->expires_at) {
        return std::nullopt;
    }
    held_command_->next_repeat_time = now + repeat_interval;
    return held_command_->command;
}

void Gamepads::open_gamepad(int device_index) {
    if (SDL_IsGameController(device_index) == SDL_FALSE) {
        add_default_mapping(device_index);
    }
    if (SDL_GameController* controller = SDL_GameControllerOpen(device_index)) {
        gamepads_[SDL_JoystickGetDeviceInstanceID(device_index)].controller.reset(controller);
        labels_ = get_gamepad_labels(SDL_GameControllerGetType(controller));
    }
}

std::optional<Command> Gamepads::handle_axis_motion(const SDL_ControllerAxisEvent& event, Time now) {
    const auto found = gamepads_.find(event.which);
    if (found == gamepads_.end() || event.axis > SDL_CONTROLLER_AXIS_LEFTY) {
        return std::nullopt;
    }
    Gamepad& pad = found->second;
    const auto axis = static_cast<SDL_GameControllerAxis>(event.axis);
    (axis == SDL_CONTROLLER_AXIS_LEFTX ? pad.stick.x : pad.stick.y) = pad.axis_filters[axis].filter_value(
        normalize_axis(event.value), get_initial_axis_value(pad.controller.get(), axis), now);
    const auto previous_direction = pad.direction;
    pad.direction = get_stick_direction(pad.stick, previous_direction);
    if (pad.direction == previous_direction) {
        return std::nullopt;
    }
    handle_release(event.which, previous_direction);
    return handle_press(event.which, pad.direction, now, now + axis_repeat_timeout);
}

std::optional<Command> Gamepads::handle_press(SDL_JoystickID pad, std::optional<Command> command, Time now,
                                              Time repeat_until) {
    if (command) {
        labels_ = get_gamepad_labels(SDL_GameControllerGetType(SDL_GameControllerFromInstanceID(pad)));
    }
    if (command && is_repeatable(*command)) {
        held_command_ = {pad, *command, now + repeat_delay, repeat_until};
    }
    return command;
}

void Gamepads::handle_release(SDL_JoystickID pad, std::optional<Command> command) {
    if (held_command_ && held_command_->pad == pad && held_command_->command == command) {
        held_command_.reset();
    }
}

}  // namespace fivefold::render
