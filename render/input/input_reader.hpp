#pragma once

#include <optional>

#include "render/input/gamepads.hpp"
#include "render/platform/window.hpp"

namespace fivefold::render {

/// Converts SDL's mouse, touch, keyboard and gamepad events to `InputEvent`.
class InputReader {
public:
    explicit InputReader(const Window& window);

    std::optional<InputEvent> read_event(const SDL_Event& event, Time now);
    Gamepads& get_gamepads() { return gamepads_; }

private:
    std::optional<InputEvent> read_mouse_button(const SDL_MouseButtonEvent& event, Time now);
    std::optional<InputEvent> read_finger(const SDL_TouchFingerEvent& event, Time now);
    std::optional<InputEvent> read_text_drop(const SDL_DropEvent& event);
    PointerEvent make_press_event(Vec position, Time now);

    const Window& window_;
    Gamepads gamepads_;
    std::optional<SDL_FingerID> primary_finger_;  ///< While it is down, other fingers are ignored.
    std::string dropped_text_;                    ///< The lines received so far of the drop in progress.
    Vec last_press_position_;
    Time double_click_deadline_;
};

}  // namespace fivefold::render
