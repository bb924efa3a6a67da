#pragma once

#include <memory>

#include "game/session/local_match.hpp"
#include "render/controllers/dialog_controllers.hpp"

namespace fivefold::render {

struct AppModel;

inline Date get_current_date() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

enum class ReviewStart : std::uint8_t { CriticalMove, FirstMove };

/// The stack of open pages and dialogs, with the home page at the bottom. It constructs each controller with
/// the parts of the model that it uses, and asks before a transition that would lose or interrupt a game.
class Navigator {
public:
    explicit Navigator(AppModel& model);

    const std::vector<std::shared_ptr<Controller>>& get_stack() const { return stack_; }
    Controller& get_top() const { return *stack_.back(); }
    /// The top controller that is not a dialog.
    Controller& get_top_page() const;
    /// The topmost open controller of that type, or null.
    template <class Derived>
    Derived* find_controller() const {
        Derived* found = nullptr;
        for (auto entry = stack_.rbegin(); entry != stack_.rend() && found == nullptr; ++entry) {
            found = dynamic_cast<Derived*>(entry->get());
        }
        return found;
    }

    void open_help();
    void open_settings();
    void open_confirmation(ConfirmationRequest request);
    void open_text_input(TextInputRequest request);

    void open_local_game();
    /// Gives `match` an id and a date, starts it, and disconnects from any server. Asks first if that
    /// abandons a game in progress.
    void open_new_local_game(LocalMatch match);

    void open_library();
    void open_puzzle_list();
    void open_puzzle(std::size_t index);
    /// Replaces a review that is on top. Does nothing unless `check_coach_access`.
    void open_review(GameRecord record, ReviewStart start = ReviewStart::CriticalMove);
    void open_export(GameRecord record);
    void open_play_from_here(Game game);
    /// False while an online match is running, even in another process.
    bool is_coach_available() const;
    /// Returns `is_coach_available()`, and notifies the player if that is false.
    bool check_coach_access();

    void open_online();
    /// Replaces all but the home page. Requires `OnlinePlay::get_visible_match()`.
    void open_online_match();
    void open_room_setup();
    void open_hosting_details();
    /// Calls `shut_down`, after a confirmation if the embedded server has running games.
    void confirm_server_shutdown(std::string heading, std::string confirm_label,
                                 std::function<void()> shut_down);

    /// Closes `controller` and all above it. They live until the next `update`, so one may close itself.
    void close(const Controller& controller);
    void close_all_but_home() { truncate_stack(1); }
    void request_quit();
    bool has_quit() const { return has_quit_; }

    /// Updates the top page, and the top dialog if one is open.
    void update(Time now);

private:
    template <class Derived, class... Arguments>
    void open(Arguments&&... arguments);
    void truncate_stack(std::size_t size);

    AppModel& model_;
    std::vector<std::shared_ptr<Controller>> stack_;
    std::vector<std::shared_ptr<Controller>> closed_controllers_;
    bool has_quit_ = false;
};

}  // namespace fivefold::render
