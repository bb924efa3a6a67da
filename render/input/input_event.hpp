#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>

#include "render/platform/geometry.hpp"

namespace fivefold::render {

enum class Device : std::uint8_t { Mouse, Touch, Keyboard, Gamepad };

/// The meaning of a key or a gamepad button.
enum class Command : std::uint8_t {
    Up,
    Down,
    Left,
    Right,
    First,
    Last,
    StepBack,     ///< Page Up or the left shoulder button.
    StepForward,  ///< Page Down or the right one.
    Accept,
    Back,
    FocusNext,
    FocusPrevious,
    Start,  ///< Gamepad only: switches between the board and the buttons, or submits text.
    Undo,
    Hint,
    Backspace,
    Delete,
    SelectAll,
    Copy,
    Paste,
    ToggleFullScreen,
    Quit,
};

/// Whether holding the key or button repeats `command`. Only navigation and deletion repeat.
constexpr bool is_repeatable(Command command) {
    return command <= Command::StepForward || command == Command::FocusNext ||
           command == Command::FocusPrevious || command == Command::Backspace || command == Command::Delete;
}

/// The label of the button for each command. The defaults are the Xbox labels.
struct GamepadLabels {
    const char* accept = "A";
    const char* back = "B";
    const char* undo = "X";
    const char* hint = "Y";
    const char* start = "Start";
    const char* shoulders = "LB, RB";
};

/// A mouse or a finger, in the window's pixels.
struct PointerEvent {
    enum class Type : std::uint8_t { Move, Press, Release, Leave };

    Type type = Type::Move;
    Vec position;
    bool is_double_click = false;  ///< The second of two close presses.
};

struct WheelEvent {
    float notch_count = 0;
};

struct TextInputEvent {
    std::string text;
    bool is_ime_composition = false;  ///< Uncommitted text, which the next event replaces.
};

struct FileDropEvent {
    std::filesystem::path path;
};

struct TextDropEvent {
    std::string text;
};

/// A device-independent input event.
struct InputEvent {
    Device device = Device::Mouse;
    std::variant<Command, PointerEvent, WheelEvent, TextInputEvent, FileDropEvent, TextDropEvent> payload;
};

}  // namespace fivefold::render
