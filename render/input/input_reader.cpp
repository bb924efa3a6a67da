#include "render/input/input_reader.hpp"

#include <cmath>
#include <utility>

#include "render/input/keyboard.hpp"

namespace fivefold::render {
namespace {

constexpr Milliseconds double_click_interval{400};
constexpr float double_click_distance = 16;

std::optional<InputEvent> make_command_event(Device device, std::optional<Command> command) {
    return command ? std::optional(InputEvent{device, *command}) : std::nullopt;
}

}  // namespace

InputReader::InputReader(const Window& window) : window_(window) {
    // Without this hint SDL splits an IME composition of over 31 bytes into events that replace each other.
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
}

std::optional<InputEvent> InputReader::read_event(const SDL_Event& event, Time now) {
    switch (event.type) {
        case SDL_QUIT: return InputEvent{Device::Mouse, Command::Quit};
        case SDL_KEYDOWN:
            return make_command_event(Device::Keyboard,
                                      get_key_command(event.key, SDL_IsTextInputActive() == SDL_TRUE));
        case SDL_TEXTINPUT: return InputEvent{Device::Keyboard, TextInputEvent{event.text.text}};
        case SDL_TEXTEDITING: return InputEvent{Device::Keyboard, TextInputEvent{event.edit.text, true}};
        case SDL_TEXTEDITING_EXT:
            return InputEvent{Device::Keyboard,
                              TextInputEvent{Handle<char, SDL_free>(event.editExt.text).get(), true}};
        case SDL_MOUSEMOTION:
            return InputEvent{Device::Mouse, PointerEvent{PointerEvent::Type::Move,
                                                          window_.to_pixels(event.motion.x, event.motion.y)}};
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: return read_mouse_button(event.button, now);
        case SDL_MOUSEWHEEL: return InputEvent{Device::Mouse, WheelEvent{event.wheel.preciseY}};
        case SDL_FINGERDOWN:
        case SDL_FINGERMOTION:
        case SDL_FINGERUP: return read_finger(event.tfinger, now);
        case SDL_DROPFILE:
            return InputEvent{Device::Mouse, FileDropEvent{Handle<char, SDL_free>(event.drop.file).get()}};
        case SDL_DROPTEXT:
        case SDL_DROPCOMPLETE: return read_text_drop(event.drop);
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE && !primary_finger_) {
                return InputEvent{Device::Mouse, PointerEvent{PointerEvent::Type::Leave}};
            }
            return std::nullopt;
        default: return make_command_event(Device::Gamepad, gamepads_.handle_event(event, now));
    }
}

std::optional<InputEvent> InputReader::read_mouse_button(const SDL_MouseButtonEvent& event, Time now) {
    const bool is_press = event.type == SDL_MOUSEBUTTONDOWN;
    if (event.button == SDL_BUTTON_X1 && is_press) {
        return InputEvent{Device::Mouse, Command::Back};
    }
    if (event.button != SDL_BUTTON_LEFT) {
        return std::nullopt;
    }
    const Vec position = window_.to_pixels(event.x, event.y);
    return InputEvent{Device::Mouse, is_press ? make_press_event(position, now)
                                              : PointerEvent{PointerEvent::Type::Release, position}};
}

std::optional<InputEvent> InputReader::read_finger(const SDL_TouchFingerEvent& event, Time now) {
    // A touchpad reports fingers too, but their coordinates are not window positions.
    if (SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) {
        return std::nullopt;
    }
    const Vec size = window_.get_pixel_size();
    const Vec position{event.x * size.x, event.y * size.y};
    if (event.type == SDL_FINGERDOWN && !primary_finger_) {
        primary_finger_ = event.fingerId;
        return InputEvent{Device::Touch, make_press_event(position, now)};
    }
    if (primary_finger_ != event.fingerId) {
        return std::nullopt;
    }
    if (event.type == SDL_FINGERUP) {
        primary_finger_.reset();
    }
    return InputEvent{
        Device::Touch,
        PointerEvent{primary_finger_ ? PointerEvent::Type::Move : PointerEvent::Type::Release, position}};
}

std::optional<InputEvent> InputReader::read_text_drop(const SDL_DropEvent& event) {
    if (event.type == SDL_DROPTEXT) {  // On X11 each line of the text is an event.
        dropped_text_ += dropped_text_.empty() ? "" : "\n";
        dropped_text_ += Handle<char, SDL_free>(event.file).get();
    } else if (!dropped_text_.empty()) {
        return InputEvent{Device::Mouse, TextDropEvent{std::exchange(dropped_text_, {})}};
    }
    return std::nullopt;
}

PointerEvent InputReader::make_press_event(Vec position, Time now) {
    const bool is_double_click = now < double_click_deadline_ &&
                                 std::hypot(position.x - last_press_position_.x,
                                            position.y - last_press_position_.y) < double_click_distance;
    last_press_position_ = position;
    double_click_deadline_ = now + double_click_interval;
    return {PointerEvent::Type::Press, position, is_double_click};
}

}  // namespace fivefold::render
