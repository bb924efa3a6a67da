#pragma once

#include <deque>
#include <functional>

#include "game/base/time.hpp"
#include "render/platform/desktop.hpp"
#include "render/platform/sounds.hpp"

namespace fivefold {
struct Profile;
}

namespace fivefold::render {

/// What the controllers need from render/platform, injected so that they link no SDL.
struct DesktopServices {
    std::function<void(Sound)> play_sound;
    std::function<void()> flash_window;
    std::function<std::string()> get_clipboard_text;
    std::function<void(const std::string&)> set_clipboard_text;

    // These block, and are called on worker threads.
    std::function<bool(const std::stop_token&)> is_reduced_motion_preferred;
    std::function<FileDialogResult(const std::stop_token&)> choose_file_to_open;
    std::function<FileDialogResult(const std::filesystem::path&, const std::stop_token&)> choose_file_to_save;
    std::function<std::filesystem::path(const std::stop_token&)> get_documents_directory;
};

struct Notification {
    std::string text;
    bool is_warning = false;
};

/// Feedback that does not interrupt the player: notifications, storage warnings and sounds.
class Notifier {
public:
    Notifier(Profile& profile, const DesktopServices& desktop) : profile_(profile), desktop_(desktop) {}

    /// Replaces the current notification. Queued warnings follow it.
    void show_notification(std::string text);
    /// Puts `text` on the clipboard and shows `confirmation`.
    void copy_text(const std::string& text, std::string confirmation);
    /// Silent if the settings disable sound.
    void play_sound(Sound sound) const;

    /// Expires the current notification, and collects the disk writer's notices and save error.
    void update(Time now);
    std::optional<Time> get_next_update_time() const { return expiry_time_; }
    /// Includes the save error for as long as any change is unsaved.
    std::optional<Notification> get_notification() const;

private:
    Profile& profile_;
    const DesktopServices& desktop_;
    std::deque<Notification> queue_;
    std::optional<Time> expiry_time_;  ///< Of the front of `queue_`.
    std::string save_warning_;
};

}  // namespace fivefold::render
