#include "tests/end_to_end/driver.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "render/app/options.hpp"
#include "render/board/board_grid.hpp"
#include "render/board/board_widget.hpp"

namespace fivefold::render {
namespace {

void push_event(SDL_Event event) {
    SDL_PushEvent(&event);
}

/// The D-pad's buttons, ordered by how much they would reduce the gap between `from` and `to`.
std::array<SDL_GameControllerButton, 4> rank_directions(Rect from, Rect to) {
    std::array<std::pair<float, SDL_GameControllerButton>, 4> gaps{{{from.y - to.get_bottom(), pad_up},
                                                                    {to.y - from.get_bottom(), pad_down},
                                                                    {from.x - to.get_right(), pad_left},
                                                                    {to.x - from.get_right(), pad_right}}};
    std::ranges::sort(gaps, std::greater());
    // Left and Right change the value of a choice, so rows come first.
    std::stable_partition(gaps.begin(), gaps.end(), [](const auto& gap) {
        return gap.first >= 0 && (gap.second == pad_up || gap.second == pad_down);
    });
    return {gaps[0].second, gaps[1].second, gaps[2].second, gaps[3].second};
}

SDL_Joystick* attach_virtual_joystick(VirtualGamepadOptions options) {
    const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                              .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                              .naxes = SDL_CONTROLLER_AXIS_MAX,
                                              .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                              .vendor_id = options.vendor_id,
                                              .product_id = options.product_id};
    const int device_index = SDL_JoystickAttachVirtualEx(&description);
    // SDL records an axis's initial value on opening, and a virtual axis can be set only while it is open.
    SDL_Joystick* joystick = SDL_JoystickOpen(device_index);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTY,
                               static_cast<Sint16>(options.initial_y * SDL_JOYSTICK_AXIS_MAX));
    SDL_JoystickClose(joystick);
    return SDL_JoystickOpen(device_index);
}

}  // namespace

Driver::Driver(const std::filesystem::path& profile, std::vector<std::string> flags, Display display) {
    if (display == Display::Headless) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    }
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    flags.insert(flags.begin(), {"fivefold", "--profile", profile.string()});
    std::vector<const char*> arguments(flags.size());
    std::ranges::transform(flags, arguments.begin(), [](const std::string& flag) { return flag.c_str(); });
    const auto create_app = [&](const LaunchOptions& options) { app_.emplace(options, 1); };
    if (run_with_options(static_cast<int>(arguments.size()), arguments.data(), create_app) != 0) {
        throw std::runtime_error("the app failed to start");
    }
    loop_.emplace(*app_, now_);
    resize_window(1280, 800);
}

bool Driver::has_item(std::string_view id) const {
    return std::ranges::count(get_items(), id, &FocusableItem::id) > 0;
}

bool are_overlapping(Rect a, Rect b) {
    constexpr float tolerance = 0.01F;
    a = a.inset(tolerance);
    return a.x < b.get_right() && b.x < a.get_right() && a.y < b.get_bottom() && b.y < a.get_bottom();
}

std::string Driver::find_text_errors() const {
    std::string errors;
    for (const DrawnText& drawn : get_drawn_texts()) {
        errors += drawn.is_clipped ? "clipped: " + drawn.text + "\n" : "";
        for (const DrawnText& other : get_drawn_texts()) {
            if (&drawn < &other && drawn.layer == other.layer &&
                are_overlapping(drawn.bounds, other.bounds)) {
                errors += "overlapping: " + drawn.text + " | " + other.text + "\n";
            }
        }
    }
    return errors;
}

bool Driver::is_text_drawn(std::string_view text) const {
    return std::ranges::count(get_drawn_texts(), text, &DrawnText::text) > 0;
}

std::vector<std::uint32_t> Driver::take_screenshot() {
    const SDL_Surface& surface = *SDL_GetWindowSurface(app_->get_window().get_handle());
    const auto* pixels = static_cast<const std::uint32_t*>(surface.pixels);
    return {pixels, pixels + surface.w * surface.h};
}

bool Driver::run_frame() {
    return loop_->run_iteration(now_ += Loop::step_duration);
}

void Driver::run_for(Milliseconds time) {
    const std::jthread quitter([time] {
        std::this_thread::sleep_for(time);
        push_event({.type = SDL_QUIT});
    });
    loop_->run();
}

int Driver::advance_time(Milliseconds time) {
    int frame_count = 0;
    for (const Time end = now_ + time; now_ < end;) {
        frame_count += static_cast<int>(run_frame());
    }
    return frame_count;
}

void Driver::wait_until(const std::function<bool()>& condition) {
    for (const Time deadline = Clock::now() + std::chrono::minutes(5); !condition(); run_frame()) {
        if (Clock::now() > deadline) {
            throw std::runtime_error("timed out with the title: " + get_title());
        }
        std::this_thread::sleep_for(Milliseconds(2));
    }
    run_frame();
}

void Driver::wait_for_title(std::string_view part) {
    wait_until([&] { return get_title().find(part) != std::string::npos; });
}

void Driver::queue_key(SDL_Keycode key, SDL_Keymod modifier, bool is_repeat) {
    const SDL_Keysym keysym{.sym = key, .mod = static_cast<Uint16>(modifier)};
    push_event({.key = {.type = SDL_KEYDOWN, .repeat = static_cast<Uint8>(is_repeat), .keysym = keysym}});
    push_event({.key = {.type = SDL_KEYUP, .keysym = keysym}});
}

void Driver::queue_click(Vec position) {
    for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
        push_event({.button = {.type = type,
                               .button = SDL_BUTTON_LEFT,
                               .x = static_cast<int>(position.x),
                               .y = static_cast<int>(position.y)}});
    }
}

void Driver::queue_finger(SDL_EventType type, Vec position, SDL_FingerID finger) {
    const Vec size = app_->get_window().get_pixel_size();
    push_event(
        {.tfinger = {.type = type, .fingerId = finger, .x = position.x / size.x, .y = position.y / size.y}});
}

void Driver::press_key(SDL_Keycode key, SDL_Keymod modifier) {
    queue_key(key, modifier);
    run_frame();
}

void Driver::type_text(std::string_view text) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    text.copy(event.text.text, sizeof event.text.text - 1);
    push_event(event);
    run_frame();
}

void Driver::compose_text(std::string_view text) {
    constexpr std::size_t max_event_bytes = SDL_TEXTEDITINGEVENT_TEXT_SIZE - 1;
    if (text.size() > max_event_bytes &&
        SDL_GetHintBoolean(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, SDL_FALSE) == SDL_TRUE) {
        push_event({.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(std::string(text).c_str())}});
    } else {
        do {
            SDL_Event event{.edit = {.type = SDL_TEXTEDITING}};
            text.remove_prefix(
                SDL_utf8strlcpy(event.edit.text, std::string(text).c_str(), sizeof event.edit.text));
            push_event(event);
        } while (!text.empty());
    }
    run_frame();
}

void Driver::scroll_wheel(float notch_count) {
    push_event(
        {.wheel = {.type = SDL_MOUSEWHEEL, .y = static_cast<int>(notch_count), .preciseY = notch_count}});
    run_frame();
}

void Driver::drop_text(const std::vector<std::string>& lines) {
    push_event({.type = SDL_DROPBEGIN});
    for (const std::string& line : lines) {
        push_event({.drop = {.type = SDL_DROPTEXT, .file = SDL_strdup(line.c_str())}});
    }
    push_event({.type = SDL_DROPCOMPLETE});
    run_frame();
}

void Driver::move_mouse(Vec position) {
    push_event(
        {.motion = {
             .type = SDL_MOUSEMOTION, .x = static_cast<int>(position.x), .y = static_cast<int>(position.y)}});
    run_frame();
}

void Driver::click(Vec position) {
    now_ += Milliseconds(450);
    run_frame();
    queue_click(position);
    run_frame();
}

void Driver::tap(Vec position) {
    now_ += Milliseconds(450);
    run_frame();
    queue_finger(SDL_FINGERDOWN, position);
    queue_finger(SDL_FINGERUP, position);
    run_frame();
}

void Driver::drop_file(const std::filesystem::path& file) {
    push_event({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(file.c_str())}});
    run_frame();
}

void Driver::resize_window(int width, int height) {
    SDL_SetWindowSize(app_->get_window().get_handle(), width, height);
    run_frame();
}

Rect Driver::get_item_rect(std::string_view id) {
    if (const auto item = std::ranges::find(get_items(), id, &FocusableItem::id); item != get_items().end()) {
        return item->bounds;
    }
    throw std::runtime_error(std::string(id) + " is not an item of the screen: " + get_title());
}

Vec Driver::get_pixel_position(std::string_view id) {
    return get_item_rect(id).get_center();
}

Vec Driver::get_pixel_position(Point point, int size) {
    return BoardGrid(get_item_rect(BoardWidget::id), size, true).get_center(point);
}

VirtualGamepad::VirtualGamepad(Driver& driver, VirtualGamepadOptions options)
    : driver_(driver), joystick_(attach_virtual_joystick(options)) {
    driver_.run_frame();
    driver_.run_frame();
}

VirtualGamepad::~VirtualGamepad() {
    const SDL_JoystickID id = SDL_JoystickInstanceID(joystick_);
    SDL_JoystickClose(joystick_);
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
        if (SDL_JoystickGetDeviceInstanceID(index) == id) {
            SDL_JoystickDetachVirtual(index);
        }
    }
}

void VirtualGamepad::set_button(SDL_GameControllerButton button, bool is_down) {
    SDL_JoystickSetVirtualButton(joystick_, button, is_down ? SDL_PRESSED : SDL_RELEASED);
    driver_.run_frame();
}

void VirtualGamepad::press_button(SDL_GameControllerButton button, int count) {
    for (int i = 0; i < count; ++i) {
        set_button(button);
        set_button(button, false);
    }
}

void VirtualGamepad::set_stick(float x, float y) {
    SDL_JoystickSetVirtualAxis(joystick_, SDL_CONTROLLER_AXIS_LEFTX,
                               static_cast<Sint16>(x * SDL_JOYSTICK_AXIS_MAX));
    SDL_JoystickSetVirtualAxis(joystick_, SDL_CONTROLLER_AXIS_LEFTY,
                               static_cast<Sint16>(y * SDL_JOYSTICK_AXIS_MAX));
    driver_.run_frame();
}

void VirtualGamepad::activate_item(std::string_view id) {
    std::map<std::string, std::size_t> visit_counts;
    for (int press_count = 0; driver_.get_focused_id() != id; ++press_count) {
        const std::string from = driver_.get_focused_id();
        if (press_count > 40) {
            throw std::runtime_error("the D-pad does not reach " + std::string(id) + " from " + from);
        }
        // The board and the chart use the D-pad themselves. A revisited item tries its next best direction.
        const auto buttons = rank_directions(driver_.get_item_rect(from), driver_.get_item_rect(id));
        press_button(from == BoardWidget::id || from == "chart"
                         ? pad_start
                         : buttons.at(visit_counts[from]++ % buttons.size()));
    }
    press_button(pad_a);
}

}  // namespace fivefold::render
