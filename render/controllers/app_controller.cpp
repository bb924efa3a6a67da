#include "render/controllers/app_controller.hpp"

#include "render/controllers/home_controller.hpp"
#include "render/controllers/messages.hpp"
#include "render/controllers/online_match_controller.hpp"

namespace fivefold::render {

AppController::AppController(AppModel& model, const LaunchOptions& options)
    : model_(model), navigator_(model), desktop_runner_(model.wake) {
    const auto save_option = [&](auto setting, const auto& value) {
        if (value) {
            model.profile.set_setting(setting, *value);
        }
    };
    save_option(&Settings::opponent, options.opponent);
    save_option(&Settings::board_size, options.board_size);
    save_option(&Settings::level, options.level);
    save_option(&Settings::master_strength, options.strength);
    save_option(&Settings::color, options.color);
    save_option(&Settings::theme, options.theme);
    if (options.nickname) {
        model.online.execute(net::command::SetNickname{*options.nickname});
    }
    open_first_page(options);
}

void AppController::open_first_page(const LaunchOptions& options) {
    OnlinePlay& online = model_.online;
    const bool is_online_requested = options.server || options.opponent == Opponent::Online;
    const std::vector<net::Address> known_servers = online.get_client().get_known_servers();
    if (options.server) {
        online.connect(*options.server);
    } else if (online.get_client().has_running_match()) {
        online.execute(net::command::ResumeMatch{});
        model_.notifier.show_notification(options.file || (options.opponent && !is_online_requested)
                                              ? tr("Your online match is still running, so it comes first.")
                                              : tr("Going back to your online match."));
    } else if (is_online_requested && !known_servers.empty()) {
        online.connect(known_servers.front());
    }

    if (is_online_requested || online.get_state().status != net::ConnectionStatus::Offline) {
        navigator_.open_online();
    } else if (options.file) {
        model_.importer.import_file(*options.file);
    } else if (options.opponent) {
        navigator_.find_controller<HomeController>()->start_game(*options.opponent);
    }
}

AppView AppController::get_view() const {
    const Settings& settings = *model_.profile.settings;
    const std::string title = navigator_.get_top().get_title();
    return {title.empty() ? "Fivefold" : title + " - Fivefold",
            settings.is_full_screen,
            {settings.theme, !settings.is_motion_reduced && !is_desktop_motion_reduced_,
             settings.should_confirm_moves},
            model_.notifier.get_notification()};
}

void AppController::handle_input(const InputEvent& input) {
    if (const auto* file = std::get_if<FileDropEvent>(&input.payload)) {
        model_.importer.import_file(file->path);
    } else if (const auto* text = std::get_if<TextDropEvent>(&input.payload)) {
        model_.importer.import_dropped_text(text->text);
    } else if (const auto* command = std::get_if<Command>(&input.payload)) {
        switch (*command) {
            case Command::Back: navigator_.get_top().go_back(); break;
            case Command::Paste: model_.importer.import_clipboard(); break;
            case Command::Quit: navigator_.request_quit(); break;
            case Command::ToggleFullScreen:
                model_.profile.set_setting(&Settings::is_full_screen,
                                           !model_.profile.settings->is_full_screen);
                break;
            default: break;
        }
    }
}

void AppController::query_desktop_settings() {
    desktop_runner_.submit(model_.desktop.is_reduced_motion_preferred,
                           [this](bool is_reduced) { is_desktop_motion_reduced_ = is_reduced; });
}

void AppController::update(Time now) {
    desktop_runner_.deliver_results();
    model_.library.update();
    if (auto result = model_.importer.take_result()) {
        open_import_result(std::move(*result));
    }
    handle_online_events(model_.online.update(now));
    // Only now may online.json forget a finished match, since its record has been submitted to the library.
    model_.profile.writer.submit_deferred_saves({model_.library.get_file()});
    navigator_.update(now);
    model_.notifier.update(now);
}

Time AppController::get_next_update_time() const {
    return std::min(model_.notifier.get_next_update_time().value_or(Time::max()),
                    navigator_.get_top_page().get_next_update_time().value_or(Time::max()));
}

void AppController::open_import_result(GameImporter::ImportResult result) {
    if (!navigator_.check_coach_access()) {
        return;
    }
    if (!result) {
        navigator_.open_confirmation({.heading = tr("Cannot open the game"),
                                      .text = result.error().translate(),
                                      .is_destructive = false});
        return;
    }
    navigator_.open_review(std::move(result->record));
    std::optional<Message> notices;
    for (const ImportNotice& notice : result->notices) {
        notices = notices ? join_sentences(*notices, describe(notice)) : describe(notice);
    }
    if (notices) {
        model_.notifier.show_notification(notices->translate());
    }
}

void AppController::handle_online_events(const net::ClientEvents& events) {
    if (model_.online.get_visible_match() != nullptr &&
        (events.has_match_started || navigator_.find_controller<OnlineMatchController>() == nullptr)) {
        navigator_.open_online_match();
    }
    if (events.has_match_started) {
        model_.notifier.play_sound(Sound::Alert);
    }
    for (const net::OnlineMatch& match : events.finished_matches) {
        model_.library.put_game(match.id, match.to_game_record(get_current_date()));
    }
    const bool has_match_ended = !events.finished_matches.empty();
    if (has_match_ended && navigator_.get_top().is_dialog()) {
        navigator_.get_top().close();  // There is no match left to resign, leave or interrupt.
    }
    if (events.has_match_started || events.has_opponent_moved || has_match_ended) {
        model_.desktop.flash_window();
    }
}

}  // namespace fivefold::render
