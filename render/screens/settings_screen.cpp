#include "render/controllers/settings_controller.hpp"
#include "render/screens/screen.hpp"

namespace fivefold::render {
namespace {

/// Returns whether it was activated. It claims `fraction` of the spare height.
bool add_toggle(Ui& ui, const Toggle& toggle, float fraction) {
    const auto draw_switch = [&](Rect area) {
        const Rect track = area.limit_size(52, 30);
        ui.get_painter().fill_rect(track, toggle.is_on ? palette::sky : palette::window, track.h / 2);
        ui.get_painter().draw_disc({toggle.is_on ? track.get_right() - 26 : track.x + 4, track.y + 4, 22, 22},
                                   toggle.is_on ? palette::window : palette::muted_text);
    };
    const Row row{{{{toggle.label, typography::label}, {toggle.explanation, typography::note}}},
                  Cell(toggle.is_on ? tr("On") : tr("Off"), typography::note.with(Align::Right)),
                  {{}, 52, draw_switch}};
    const float width = ui.get_available_size().x;
    const float height =
        ui.claim_height(measure_row_button(ui, row, width, metrics::gap), unlimited, fraction);
    return add_row_button(ui, toggle.id, row, {width, height},
                          {.fill = palette::card, .focus_ring_offset = 3}, metrics::gap)
        .is_activated();
}

class SettingsScreen final : public Screen {
public:
    explicit SettingsScreen(SettingsController& controller) : controller_(controller) {
        focused_id = "theme";
    }

    void draw(Ui& ui, BoardSettings settings) override {
        add_page(ui, controller_.get_title(), {720, 640}, [&] {
            ui.add_panel("card", make_card(metrics::gap, {.max_height = unlimited, .spacing = 4}),
                         [&] { add_settings(ui, controller_.get_view(), Theme::from_name(settings.theme)); });
        });
    }

private:
    void add_settings(Ui& ui, const SettingsView& view, const Theme& theme) {
        constexpr Vec padding{metrics::gap, metrics::gap};
        constexpr float preview_length = 120;
        ui.add_panel("theme", {.is_row = true, .padding = padding, .spacing = metrics::padding}, [&] {
            ui.add_panel("choice", {.width = ui.get_available_size().x - preview_length - metrics::padding},
                         [&] {
                             ui.add_stretch(0.5F);
                             add_choice(ui, view.theme);
                         });
            ui.add_panel("preview", {.min_height = preview_length},
                         [&] { add_thumbnail(ui, theme, view.theme_preview); });
        });
        for (std::size_t index = 0; index < view.toggles.size(); ++index) {
            if (add_toggle(ui, view.toggles[index], 1.0F / static_cast<float>(view.toggles.size() - index))) {
                ui.emit_command(
                    [this, setting = view.toggles[index].setting] { controller_.toggle_setting(setting); });
            }
        }
        ui.add_panel("wins", {.padding = padding}, [&] {
            add_text_and_action(
                ui, {{view.saved_wins.label, typography::label}, {view.saved_wins.text, typography::note}},
                view.clear_wins);
        });
    }

    SettingsController& controller_;
};

}  // namespace

std::unique_ptr<Screen> make_screen(SettingsController& controller) {
    return std::make_unique<SettingsScreen>(controller);
}

}  // namespace fivefold::render
