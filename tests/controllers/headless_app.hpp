#pragma once

#include <thread>

#include "render/controllers/app_controller.hpp"
#include "render/controllers/play_controller.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {

/// The real model and controllers on a temporary profile, with a mock desktop and a simulated clock.
class HeadlessApp {
public:
    explicit HeadlessApp(const LaunchOptions& options = {}) : controller(model, options) {}

    /// Requires that the top controller has this type.
    template <class Derived>
    Derived& get_top() {
        auto* top = dynamic_cast<Derived*>(&navigator.get_top());
        INFO(get_title());
        REQUIRE(top != nullptr);
        return *top;
    }

    std::string get_title() const { return navigator.get_top().get_title(); }
    std::string get_notification() const {
        return controller.get_view().notification.value_or(Notification{}).text;
    }
    const LocalMatch& get_match() const { return model.session.get_match(); }

    /// Requires an enabled action `id` in the view of the top controller.
    template <class Derived>
    void run_action(std::string_view id) {
        for (const auto& row : get_top<Derived>().get_view().actions) {
            if (const auto action = std::ranges::find(row, id, &Action::id); action != row.end()) {
                REQUIRE(action->is_enabled);
                action->run(navigator.get_top());
                return;
            }
        }
        FAIL("no action has the id " << id);
    }

    void send_command(Command command) { controller.handle_input({Device::Keyboard, command}); }

    void place_stones(std::string_view pos_text) {
        const auto moves = parse_pos_moves(pos_text, default_board_size);
        for (const Point point : moves.value()) {
            get_top<PlayController>().place_stone(point);
        }
    }

    void advance_time(Milliseconds duration = Milliseconds(16)) { controller.update(now += duration); }

    void wait_until(const std::function<bool()>& condition) {
        for (const Time deadline = Clock::now() + std::chrono::minutes(5); !condition(); advance_time()) {
            if (Clock::now() > deadline) {
                FAIL("timed out with the title: " << get_title());
            }
            std::this_thread::sleep_for(Milliseconds(2));
        }
    }

    void wait_for_title(std::string_view part) {
        wait_until([&] { return get_title().find(part) != std::string::npos; });
    }

    Time now = Clock::now();
    std::vector<Sound> sounds;
    int flash_count = 0;
    std::string clipboard;
    FileDialogResult file_dialog_result;

    TemporaryDirectory directory;
    Profile profile{directory.get_path() / "profile"};
    AppModel model{profile,
                   {[this](Sound sound) { sounds.push_back(sound); }, [this] { ++flash_count; },
                    [this] { return clipboard; }, [this](const std::string& text) { clipboard = text; },
                    [](const std::stop_token& /*stop_token*/) { return true; },
                    [this](const std::stop_token& /*stop_token*/) { return file_dialog_result; },
                    [this](const std::filesystem::path& /*path*/, const std::stop_token& /*stop_token*/) {
                        return file_dialog_result;
                    },
                    [this](const std::stop_token& /*stop_token*/) { return directory.get_path(); }}};
    AppController controller;
    Navigator& navigator = controller.get_navigator();
};

}  // namespace fivefold::render
