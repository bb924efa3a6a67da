#pragma once

#include <random>

#include "engine/coach/puzzle_book.hpp"
#include "engine/levels/async_engine.hpp"
#include "game/session/local_session.hpp"
#include "render/controllers/board_scene.hpp"
#include "render/controllers/navigator.hpp"
#include "render/controllers/online_play.hpp"
#include "render/controllers/record_transfer.hpp"

namespace fivefold::render {

/// The command line. An option that is empty keeps its saved value.
struct LaunchOptions {
    std::filesystem::path profile_directory;
    std::optional<std::filesystem::path> file;
    std::optional<Opponent> opponent;
    std::optional<int> board_size;
    std::optional<Level> level;
    std::optional<int> strength;
    std::optional<Color> color;
    std::optional<ThemeName> theme;
    std::optional<net::Address> server;
    std::optional<std::string> nickname;
};

/// The state that outlives any page. Only the `AppController` and its `Navigator` see all of it.
struct AppModel {
    Profile& profile;
    DesktopServices desktop;
    WakeCallback wake;  ///< Called on any thread when `AppController::update` has work.
    std::mt19937_64 random;

    Notifier notifier{profile, desktop};
    GameLibrary library{profile.writer, profile.profile_directory, wake};
    GameImporter importer{desktop, wake};
    coach::PuzzleBook puzzles{profile.writer, profile.profile_directory};
    LocalSession session{profile, library};
    engine::AsyncEngine engine{wake};
    OnlinePlay online{profile.writer, profile.profile_directory, wake};
};

struct AppView {
    std::string window_title;
    bool is_full_screen = false;
    BoardSettings board_settings;
    std::optional<Notification> notification;
};

/// The decisions that belong to no page: the first page, global input, and the response to online events.
class AppController {
public:
    /// Saves `options` in the settings, and opens the first page.
    AppController(AppModel& model, const LaunchOptions& options);

    AppView get_view() const;
    Navigator& get_navigator() { return navigator_; }

    /// Handles an input that the top screen did not consume. All pasted and dropped games arrive here.
    void handle_input(const InputEvent& input);
    /// Starts a background query. Call it after the first frame, which it would delay.
    void query_desktop_settings();
    /// One fixed step.
    void update(Time now);
    /// When `update` has work that no input or wake callback will signal, or `Time::max()`.
    Time get_next_update_time() const;

private:
    void open_first_page(const LaunchOptions& options);
    void open_import_result(GameImporter::ImportResult result);
    void handle_online_events(const net::ClientEvents& events);

    AppModel& model_;
    Navigator navigator_;
    bool is_desktop_motion_reduced_ = false;
    TaskRunner desktop_runner_;
};

}  // namespace fivefold::render
