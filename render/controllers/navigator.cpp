#include "render/controllers/navigator.hpp"

#include <fmt/core.h>

#include "render/controllers/app_controller.hpp"
#include "render/controllers/help_controller.hpp"
#include "render/controllers/home_controller.hpp"
#include "render/controllers/library_controller.hpp"
#include "render/controllers/local_game_controller.hpp"
#include "render/controllers/messages.hpp"
#include "render/controllers/online_controller.hpp"
#include "render/controllers/online_match_controller.hpp"
#include "render/controllers/puzzle_controllers.hpp"
#include "render/controllers/review_controller.hpp"
#include "render/controllers/settings_controller.hpp"

namespace fivefold::render {
namespace {

/// A distinct type, so that `request_quit` can find it on the stack.
class ServerShutdownWarning final : public ConfirmationController {
    using ConfirmationController::ConfirmationController;
};

}  // namespace

void Controller::close() {
    navigator_.close(*this);
}

template <class Derived, class... Arguments>
void Navigator::open(Arguments&&... arguments) {
    if (!stack_.empty()) {
        get_top().pause();
    }
    stack_.push_back(std::make_shared<Derived>(*this, std::forward<Arguments>(arguments)...));
}

Navigator::Navigator(AppModel& model) : model_(model) {
    open<HomeController>(model_.profile, model_.session, model_.puzzles, model_.online);
}

Controller& Navigator::get_top_page() const {
    return **std::find_if(stack_.rbegin(), stack_.rend(),
                          [](const auto& entry) { return !entry->is_dialog(); });
}

void Navigator::open_help() {
    open<HelpController>(model_.profile.settings->theme);
}

void Navigator::open_settings() {
    open<SettingsController>(model_.profile);
}

void Navigator::open_confirmation(ConfirmationRequest request) {
    open<ConfirmationController>(std::move(request));
}

void Navigator::open_text_input(TextInputRequest request) {
    open<TextInputController>(std::move(request));
}

void Navigator::open_local_game() {
    open<LocalGameController>(model_.notifier, model_.profile, model_.session, model_.engine, model_.random(),
                              model_.wake);
}

void Navigator::open_new_local_game(LocalMatch match) {
    auto start_match = [this, match = std::move(match)]() mutable {
        model_.online.execute(net::command::Disconnect{});
        close_all_but_home();
        match.id = fmt::format("{:016x}", model_.random());
        match.start_time = get_current_date();
        model_.session.start_match(match);
        open_local_game();
    };
    if (const LocalMatch& current = model_.session.get_match(); current.is_in_progress()) {
        open_confirmation(
            {tr("Abandon the game in progress?"),
             tr("A new game replaces your unfinished one ({summary}), which is kept in My games.",
                {{"summary", describe(current)}}),
             tr("Abandon"), start_match});
    } else {
        start_match();
    }
}

void Navigator::open_library() {
    open<LibraryController>(model_.library, model_.importer, *model_.profile.settings);
}

void Navigator::open_puzzle_list() {
    open<PuzzleListController>(model_.puzzles);
}

void Navigator::open_puzzle(std::size_t index) {
    open<PuzzleController>(model_.notifier, model_.puzzles, index, model_.profile.settings->theme,
                           model_.wake);
}

void Navigator::open_review(GameRecord record, ReviewStart start) {
    if (!check_coach_access()) {
        return;
    }
    if (find_controller<ReviewController>() == &get_top()) {
        close(get_top());
    }
    open<ReviewController>(model_.notifier, std::move(record), start, model_.profile.settings->theme,
                           model_.wake);
}

void Navigator::open_export(GameRecord record) {
    open<ExportController>(model_.notifier, model_.desktop, std::move(record), model_.wake);
}

void Navigator::open_play_from_here(Game game) {
    open<PlayFromHereController>(model_.profile, std::move(game));
}

bool Navigator::is_coach_available() const {
    return !model_.online.get_client().has_running_match();
}

bool Navigator::check_coach_access() {
    if (!is_coach_available()) {
        model_.notifier.show_notification(tr("The coach cannot help until your online match is over."));
    }
    return is_coach_available();
}

void Navigator::open_online() {
    open<OnlineController>(model_.notifier, model_.online);
}

void Navigator::open_online_match() {
    close_all_but_home();
    open_online();
    open<OnlineMatchController>(model_.notifier, model_.online, model_.profile.settings->theme);
}

void Navigator::open_room_setup() {
    open<RoomSetupController>(model_.online);
}

void Navigator::open_hosting_details() {
    open<HostingController>(model_.notifier, model_.online);
}

void Navigator::confirm_server_shutdown(std::string heading, std::string confirm_label,
                                        std::function<void()> shut_down) {
    const int match_count = model_.online.get_server_status().active_match_count;
    if (match_count == 0) {
        shut_down();
        return;
    }
    open<ServerShutdownWarning>(
        ConfirmationRequest{std::move(heading),
                            tr_plural("Your server is running {count} game. Nothing is lost, but nobody can "
                                      "play on until you host again.",
                                      "Your server is running {count} games. Nothing is lost, but nobody can "
                                      "play on until you host again.",
                                      match_count),
                            std::move(confirm_label), std::move(shut_down)});
}

void Navigator::request_quit() {
    if (find_controller<ServerShutdownWarning>() != nullptr) {
        has_quit_ = true;  // A desktop that is shutting down repeats its request.
    } else {
        confirm_server_shutdown(tr("Quit and interrupt play?"), tr("Quit"), [this] { has_quit_ = true; });
    }
}

void Navigator::close(const Controller& controller) {
    truncate_stack(std::ranges::find(stack_, &controller, &std::shared_ptr<Controller>::get) -
                   stack_.begin());
}

void Navigator::truncate_stack(std::size_t size) {
    while (stack_.size() > std::max<std::size_t>(size, 1)) {
        get_top().pause();
        closed_controllers_.push_back(std::move(stack_.back()));
        stack_.pop_back();
    }
}

void Navigator::update(Time now) {
    closed_controllers_.clear();
    get_top_page().update(now);
    if (get_top().is_dialog()) {
        get_top().update(now);
    }
}

}  // namespace fivefold::render
