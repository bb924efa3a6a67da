#pragma once

#include "render/controllers/app_controller.hpp"
#include "render/platform/audio_player.hpp"
#include "render/platform/window.hpp"
#include "render/screens/screen.hpp"

namespace fivefold::render {

/// The composition root. It owns the profile, the window, the model and the controllers, and keeps a screen
/// for each open controller.
class App {
public:
    App(const LaunchOptions& options, std::uint64_t seed);
    /// Saves the window's geometry, and reports on stderr if any change remains unsaved.
    ~App();

    Window& get_window() { return window_; }
    AppController& get_controller() { return controller_; }
    /// For tests and benchmarks.
    AppModel& get_model() { return model_; }
    Screen& get_top_screen();

    /// Starts what would delay the first frame.
    void finish_starting();
    /// Draws the top page and the top dialog, which may consume the input of this pass.
    void draw(Ui& ui);

private:
    struct OpenScreen {
        std::shared_ptr<Controller> controller;
        std::unique_ptr<Screen> screen;
    };

    DesktopServices make_desktop_services();
    /// Makes `screens_` match the navigator's stack.
    void synchronize_screens();

    Profile profile_;
    Window window_;
    std::optional<AudioPlayer> audio_player_;
    AppModel model_;
    AppController controller_;
    std::vector<OpenScreen> screens_;
};

}  // namespace fivefold::render
