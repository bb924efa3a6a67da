#include "render/controllers/settings_controller.hpp"

#include "game/records/pos_text.hpp"
#include "game/session/profile.hpp"
#include "render/controllers/navigator.hpp"

namespace fivefold::render {

SettingsView SettingsController::get_view() const {
    const auto make_toggle = [&](const char* id, std::string label, std::string explanation,
                                 bool Settings::*setting) {
        return Toggle{id, std::move(label), std::move(explanation), (*profile_.settings).*setting, setting};
    };
    const int win_count = count_saved_wins();
    return {{"theme",
             tr("Theme"),
             &SettingsController::select_theme,
             static_cast<int>(profile_.settings->theme),
             {{static_cast<int>(ThemeName::Teal), tr("Teal")},
              {static_cast<int>(ThemeName::Classic), tr("Classic")}}},
            {parse_pos_game("c3d4b2d2c2b4", min_board_size).value().get_board()},
            {make_toggle("sound", tr("Sound"), tr("For each stone, and for the result"),
                         &Settings::is_sound_enabled),
             make_toggle("confirm_moves", tr("Press twice to place"), tr("For fingers on a large board"),
                         &Settings::should_confirm_moves),
             make_toggle("reduce_motion", tr("Reduce motion"), tr("Also follows the desktop's setting"),
                         &Settings::is_motion_reduced),
             make_toggle("full_screen", tr("Full screen"), tr("F11 does this anywhere"),
                         &Settings::is_full_screen)},
            {tr("Saved wins"),
             tr_plural("{count} win against the computer", "{count} wins against the computer", win_count)},
            {"clear_wins", tr("Clear wins"), &SettingsController::request_clear_wins, Emphasis::Plain,
             win_count > 0}};
}

void SettingsController::select_theme(int theme) {
    profile_.set_setting(&Settings::theme, static_cast<ThemeName>(theme));
}

void SettingsController::toggle_setting(bool Settings::*setting) {
    profile_.set_setting(setting, !((*profile_.settings).*setting));
}

void SettingsController::request_clear_wins() {
    navigator_.open_confirmation(
        {tr("Clear your saved wins?"),
         tr_plural("This forgets {count} win against the computer, and your fewest moves, for every level "
                   "and board size.",
                   "This forgets {count} wins against the computer, and your fewest moves, for every level "
                   "and board size.",
                   count_saved_wins()),
         tr("Clear"), [this] { profile_.wins.modify([](WinRecords& records) { records = {}; }); }});
}

int SettingsController::count_saved_wins() const {
    int win_count = 0;
    for (const auto& [category, record] : profile_.wins->by_category) {
        win_count += record.win_count;
    }
    return win_count;
}

}  // namespace fivefold::render
