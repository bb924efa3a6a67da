#pragma once

#include <functional>

#include "render/app/loop.hpp"

namespace fivefold::render {

/// Drives the real `App` and `Loop` with SDL events and a simulated clock.
class Driver {
public:
    enum class Display : std::uint8_t { Headless, Real };

    Driver(const std::filesystem::path& profile, std::vector<std::string> flags = {},
           Display display = Display::Headless);

    App& get_app() { return *app_; }
    AppModel& get_model() { return app_->get_model(); }
    Navigator& get_navigator() { return app_->get_controller().get_navigator(); }
    const LocalMatch& get_match() { return get_model().session.get_match(); }
    const Game& get_game() { return get_match().get_game(); }
    std::string get_notification() {
        return get_model().notifier.get_notification().value_or(Notification{}).text;
    }
    std::string get_title() { return SDL_GetWindowTitle(app_->get_window().get_handle()); }
    std::string get_focused_id() { return app_->get_top_screen().focused_id; }
    const std::vector<FocusableItem>& get_items() const { return loop_->get_ui().get_focusable_items(); }
    /// Whether the top screen has an item with this id.
    bool has_item(std::string_view id) const;
    /// The visible paragraphs of the last frame.
    const std::vector<DrawnText>& get_drawn_texts() const { return loop_->get_ui().get_drawn_texts(); }
    /// Whether one of them equals `text`.
    bool is_text_drawn(std::string_view text) const;
    /// A line for each of them that is clipped or overlaps another of its layer.
    std::string find_text_errors() const;
    /// The window's pixels.
    std::vector<std::uint32_t> take_screenshot();

    /// Returns whether a pixel changed.
    bool run_frame();
    /// Calls `Loop::run`, with the real clock, and quits after `time`.
    void run_for(Milliseconds time);
    /// Returns the number of frames drawn.
    int advance_time(Milliseconds time);
    /// Runs frames while other threads work. Throws unless `condition` holds within five minutes.
    void wait_until(const std::function<bool()>& condition);
    void wait_for_title(std::string_view part);

    // The `queue_` functions only queue events. The others also run a frame.
    void queue_key(SDL_Keycode key, SDL_Keymod modifier = KMOD_NONE, bool is_repeat = false);
    void queue_click(Vec position);
    void queue_finger(SDL_EventType type, Vec position, SDL_FingerID finger = 1);
    void press_key(SDL_Keycode key, SDL_Keymod modifier = KMOD_NONE);
    void type_text(std::string_view text);
    /// Sends an IME composition in the events that SDL's IBus and Fcitx back ends use.
    void compose_text(std::string_view text);
    /// Turns the mouse wheel; a positive `notch_count` is up.
    void scroll_wheel(float notch_count);
    /// Sends one event for each line, as SDL does on X11.
    void drop_text(const std::vector<std::string>& lines);
    void move_mouse(Vec position);
    /// First advances the clock past the double-click interval.
    void click(Vec position);
    void click(std::string_view id) { click(get_pixel_position(id)); }
    void tap(Vec position);
    void drop_file(const std::filesystem::path& file);
    void resize_window(int width, int height);

    /// In pixels. Throws if the screen has no such item.
    Vec get_pixel_position(std::string_view id);
    Vec get_pixel_position(Point point, int size = default_board_size);

    Rect get_item_rect(std::string_view id);

private:
    Time now_ = Clock::now();
    std::optional<App> app_;
    std::optional<Loop> loop_;
};

bool are_overlapping(Rect a, Rect b);

struct VirtualGamepadOptions {
    Uint16 vendor_id = 0;  ///< With `product_id`, the USB id from which SDL derives the controller type.
    Uint16 product_id = 0;
    float initial_y = 0;  ///< The left stick's y axis on connection, in [-1, 1].
};

/// An SDL virtual joystick of the game controller type.
class VirtualGamepad {
public:
    explicit VirtualGamepad(Driver& driver, VirtualGamepadOptions options = {});
    VirtualGamepad(const VirtualGamepad&) = delete;
    VirtualGamepad& operator=(const VirtualGamepad&) = delete;
    ~VirtualGamepad();

    void set_button(SDL_GameControllerButton button, bool is_down = true);
    void press_button(SDL_GameControllerButton button, int count = 1);
    /// `x` and `y` are in [-1, 1].
    void set_stick(float x, float y);
    /// Focuses an item with the D-pad alone and presses A. Throws if it is unreachable.
    void activate_item(std::string_view id);

private:
    Driver& driver_;
    SDL_Joystick* joystick_;
};

inline constexpr auto pad_a = SDL_CONTROLLER_BUTTON_A;
inline constexpr auto pad_b = SDL_CONTROLLER_BUTTON_B;
inline constexpr auto pad_x = SDL_CONTROLLER_BUTTON_X;
inline constexpr auto pad_y = SDL_CONTROLLER_BUTTON_Y;
inline constexpr auto pad_start = SDL_CONTROLLER_BUTTON_START;
inline constexpr auto pad_up = SDL_CONTROLLER_BUTTON_DPAD_UP;
inline constexpr auto pad_down = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
inline constexpr auto pad_left = SDL_CONTROLLER_BUTTON_DPAD_LEFT;
inline constexpr auto pad_right = SDL_CONTROLLER_BUTTON_DPAD_RIGHT;

}  // namespace fivefold::render
