#include "render/app/app.hpp"

#include <cstdio>

#include "render/platform/clipboard.hpp"

namespace fivefold::render {
namespace {

/// Thread-safe.
void wake_event_loop() {
    SDL_Event event{.type = SDL_USEREVENT};
    SDL_PushEvent(&event);
}

}  // namespace

App::App(const LaunchOptions& options, std::uint64_t seed)
    : profile_(options.profile_directory),
      window_(profile_.settings->is_full_screen, profile_.settings->window),
      model_{profile_, make_desktop_services(), wake_event_loop, std::mt19937_64(seed)},
      controller_(model_, options) {
    profile_.writer.set_status_callback(wake_event_loop);
}

App::~App() {
    profile_.writer.set_status_callback({});  // The writer outlives SDL.
    profile_.set_setting(&Settings::window, window_.get_geometry());
    profile_.writer.flush();
    if (const auto error = profile_.writer.get_save_error()) {
        std::fprintf(stderr, "%s Some changes to %s are not saved.\n",
                     describe(*error).format_english().c_str(), profile_.profile_directory.string().c_str());
    }
}

DesktopServices App::make_desktop_services() {
    const auto play_sound = [this](Sound sound) {
        if (audio_player_) {
            audio_player_->play_sound(sound);
        }
    };
    return {play_sound,
            [this] { window_.flash_window(); },
            get_clipboard_text,
            set_clipboard_text,
            is_reduced_motion_preferred,
            choose_file_to_open,
            choose_file_to_save,
            get_documents_directory};
}

void App::finish_starting() {
    controller_.query_desktop_settings();
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    audio_player_.emplace();
}

Screen& App::get_top_screen() {
    synchronize_screens();
    return *screens_.back().screen;
}

void App::synchronize_screens() {
    const auto& stack = controller_.get_navigator().get_stack();
    auto [screen, controller] = std::ranges::mismatch(screens_, stack, {}, &OpenScreen::controller);
    screens_.erase(screen, screens_.end());
    for (; controller != stack.end(); ++controller) {
        screens_.push_back({*controller, make_screen(**controller)});
    }
}

void App::draw(Ui& ui) {
    synchronize_screens();
    const AppView view = controller_.get_view();
    const auto make_layer = [&](const OpenScreen& open) {
        return Layer{open.controller.get(), &open.screen->focused_id,
                     [&] { open.screen->draw(ui, view.board_settings); }};
    };
    const OpenScreen& top = screens_.back();
    const auto page = std::ranges::find(screens_, &controller_.get_navigator().get_top_page(),
                                        [](const OpenScreen& open) { return open.controller.get(); });
    ui.draw_layers(
        make_layer(*page), top.controller->is_dialog() ? std::optional(make_layer(top)) : std::nullopt, [&] {
            view.notification ? add_notification(ui, view.notification->text, view.notification->is_warning)
                              : add_control_hints(ui, top.screen->get_control_hints());
        });
    window_.set_title(view.window_title);
    window_.set_full_screen(view.is_full_screen);
}

}  // namespace fivefold::render
