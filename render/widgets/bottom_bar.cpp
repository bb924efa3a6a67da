#include "render/widgets/bottom_bar.hpp"

#include <array>

#include "game/base/message.hpp"
#include "game/base/unicode.hpp"

namespace fivefold::render {
namespace {

/// Indexed by `Device`. A mouse has a keyboard beside it.
std::array<std::string, 4> get_control_names(Control control, const GamepadLabels& gamepad) {
    switch (control) {
        case Control::Move: return {"", "", tr("Arrows"), tr("D-pad")};
        case Control::Click: return {tr("Click"), tr("Tap"), "", ""};
        case Control::Sideways: return {"", "", tr("Left, Right"), tr("Left, Right")};
        case Control::UpAndDown: return {"", "", tr("Up, Down"), tr("Up, Down")};
        case Control::Accept: return {tr("Click"), tr("Tap"), tr("Enter"), gamepad.accept};
        case Control::Back: return {tr("Esc"), "", tr("Esc"), gamepad.back};
        case Control::Buttons: return {"", "", tr("Tab"), gamepad.start};
        case Control::Undo: return {tr("Ctrl+Z"), "", tr("Ctrl+Z"), gamepad.undo};
        case Control::Hint: return {"H", "", "H", gamepad.hint};
        case Control::Step: return {tr("Wheel"), "", tr("PgUp, PgDn"), gamepad.shoulders};
        case Control::Erase: return {"", "", "", gamepad.undo};
        case Control::Done: return {"", "", "", gamepad.start};
    }
    return {};
}

}  // namespace

void add_control_hints(Ui& ui, const std::vector<ControlHint>& hints) {
    constexpr float height = 40;
    constexpr float key_height = 28;
    constexpr TextStyle key_style = typography::label.with_size(14).with(Align::Center);
    const Painter painter = ui.get_painter();
    for (const auto& [control, action] : hints) {
        const std::string name =
            get_control_names(control, ui.gamepad_labels).at(static_cast<std::size_t>(ui.get_device()));
        const bool is_round = ui.get_device() == Device::Gamepad && split_graphemes(name).size() == 1;
        const float key_width = is_round ? key_height : painter.measure_width(name, key_style) + 20;
        const float action_width = painter.measure_width(action, typography::note);
        if (name.empty() || key_width + 8 + action_width > ui.get_available_size().x) {
            continue;
        }
        const Rect key = ui.add_area({key_width, height}).limit_size(key_width, key_height);
        painter.fill_rect(key, palette::button, is_round ? key_height / 2 : 7);
        painter.draw_text(key, {name, key_style});
        ImGui::SameLine(0, ui.to_pixels(8));
        painter.draw_text(ui.add_area({action_width, height}), {action, typography::note});
        ImGui::SameLine(0, ui.to_pixels(22));
    }
}

void add_notification(Ui& ui, const std::string& text, bool is_warning) {
    const Painter painter = ui.get_painter();
    const Paragraph paragraph{text, typography::body.with(is_warning ? palette::window : palette::text)};
    const float width = ui.get_available_size().x;
    const Rect area = ui.add_area({width, painter.measure_height({&paragraph, 1}, width - 32) + 16});
    painter.fill_rect(area, is_warning ? palette::amber : palette::selection, metrics::button_radius);
    painter.draw_text(area.inset(16, 0), paragraph);
}

}  // namespace fivefold::render
