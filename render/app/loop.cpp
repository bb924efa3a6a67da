#include "render/app/loop.hpp"

namespace fivefold::render {
namespace {

/// After a suspend or a stall, fixed steps older than this are skipped.
constexpr std::chrono::seconds max_update_backlog{1};
/// Keeps the timeout of the wait for events within an `int`.
constexpr std::chrono::hours max_sleep_time{1};

/// Gamepads cannot wake the loop, so it polls them: at every step, and less often after `idle_delay`.
/// The system queues their events, so none is lost between polls.
constexpr std::chrono::seconds idle_delay{2};
constexpr Milliseconds idle_gamepad_poll_interval{50};

/// Coalesces consecutive mouse motion events.
bool is_superseded(const SDL_Event& event) {
    SDL_Event next{};
    return event.type == SDL_MOUSEMOTION &&
           SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           next.type == SDL_MOUSEMOTION;
}

void set_text_input(std::optional<Rect> area) {
    if (area.has_value() == (SDL_IsTextInputActive() == SDL_TRUE)) {
        return;
    }
    if (area) {
        const SDL_Rect pixels{static_cast<int>(area->x), static_cast<int>(area->y), static_cast<int>(area->w),
                              static_cast<int>(area->h)};
        SDL_StartTextInput();
        SDL_SetTextInputRect(&pixels);
    } else {
        SDL_StopTextInput();
    }
}

}  // namespace

Loop::Loop(App& app, Time now) : app_(app), input_reader_(app.get_window()), app_time_(now) {
    present_frame(now);
    app_.finish_starting();
}

void Loop::run() {
    const Navigator& navigator = app_.get_controller().get_navigator();
    while (!navigator.has_quit()) {
        const Time now = Clock::now();
        run_iteration(now);
        const auto timeout = std::chrono::ceil<Milliseconds>(get_next_iteration_time(now) - Clock::now());
        if (timeout.count() > 0 && !navigator.has_quit()) {
            SDL_WaitEventTimeout(nullptr, static_cast<int>(timeout.count()));
        }
    }
}

bool Loop::run_iteration(Time now) {
    run_fixed_updates(now);
    const bool had_events = handle_events(now);
    const bool has_changed = (had_events || now >= next_frame_time_) && present_frame(now);
    if (had_events) {  // The next fixed step handles their consequences.
        next_frame_time_ = app_time_ + step_duration;
        idle_start_time_ = now + idle_delay;
    }
    return has_changed;
}

void Loop::run_fixed_updates(Time now) {
    app_time_ = std::max(app_time_, now - max_update_backlog);
    while (app_time_ + step_duration <= now) {
        app_time_ += step_duration;
        app_.get_controller().update(app_time_);
    }
}

bool Loop::handle_events(Time now) {
    if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) != 0) {
        SDL_GameControllerUpdate();
    }
    bool had_events = false;
    const auto dispatch_input = [&](std::optional<InputEvent> input) {
        had_events = true;
        if (input) {
            update_ui(std::move(input));
        }
    };
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_WINDOWEVENT) {
            app_.get_window().update_geometry();
            if (event.window.event == SDL_WINDOWEVENT_EXPOSED ||
                event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
                renderer_.invalidate_framebuffer();
            }
        }
        if (!is_superseded(event)) {
            dispatch_input(input_reader_.read_event(event, now));
        }
    }
    if (const auto command = input_reader_.get_gamepads().poll_repeat(now)) {
        dispatch_input(InputEvent{Device::Gamepad, *command});
    }
    return had_events;
}

void Loop::update_ui(std::optional<InputEvent> input) {
    ui_.gamepad_labels = input_reader_.get_gamepads().get_labels();
    ui_.update(
        app_.get_window().get_pixel_size(), std::move(input), app_time_, [this] { app_.draw(ui_); },
        [this](const InputEvent& unconsumed) { app_.get_controller().handle_input(unconsumed); });
    set_text_input(ui_.get_text_input_area());
}

bool Loop::present_frame(Time now) {
    update_ui(std::nullopt);
    const Time due_time = std::min(ui_.is_animating() ? now : now + max_sleep_time,
                                   app_.get_controller().get_next_update_time());
    next_frame_time_ = std::max(due_time, app_time_ + step_duration);
    const Window& window = app_.get_window();
    const std::vector<SDL_Rect> areas = renderer_.render_frame(*ImGui::GetDrawData(), window.get_surface());
    window.present_areas(areas);
    ui_.evict_unused_sprites();
    return !areas.empty();
}

Time Loop::get_next_iteration_time(Time now) {
    const Time next_poll_time =
        now < idle_start_time_ ? now + step_duration : now + idle_gamepad_poll_interval;
    return input_reader_.get_gamepads().is_any_connected() ? std::min(next_frame_time_, next_poll_time)
                                                           : next_frame_time_;
}

}  // namespace fivefold::render
