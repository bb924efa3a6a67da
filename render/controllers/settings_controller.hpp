#pragma once

#include "render/controllers/board_scene.hpp"
#include "render/controllers/controller.hpp"

namespace fivefold {
struct Profile;
}

namespace fivefold::render {

struct Toggle {
    std::string id;
    std::string label;
    std::string explanation;
    bool is_on = false;
    bool Settings::*setting = nullptr;
};

struct SettingsView {
    Choice theme;
    BoardScene theme_preview;
    std::vector<Toggle> toggles;
    LabeledText saved_wins;
    Action clear_wins;
};

class SettingsController final : public Controller {
public:
    SettingsController(Navigator& navigator, Profile& profile) : Controller(navigator), profile_(profile) {}

    SettingsView get_view() const;
    std::string get_title() const override { return tr("Settings"); }

    void select_theme(int theme);
    void toggle_setting(bool Settings::*setting);
    void request_clear_wins();

private:
    int count_saved_wins() const;

    Profile& profile_;
};

}  // namespace fivefold::render
