#include <cctype>

#include "render/controllers/dialog_controllers.hpp"
#include "render/screens/screen.hpp"
#include "render/widgets/text_field.hpp"

namespace fivefold::render {
namespace {

class DialogScreen final : public Screen {
public:
    explicit DialogScreen(DialogController& controller) : controller_(controller) {}

    void draw(Ui& ui, BoardSettings /*settings*/) override { add_dialog_content(ui, controller_.get_view()); }

private:
    DialogController& controller_;
};

/// A text field with an on-screen keyboard.
class TextInputScreen final : public Screen {
public:
    explicit TextInputScreen(TextInputController& controller)
        : controller_(controller), field_(controller.get_view("").initial_text) {}

    std::vector<ControlHint> get_control_hints() const override {
        return {{Control::Accept, tr("Select")},
                {Control::Erase, tr("Erase")},
                {Control::Done, controller_.get_view("").submit_label},
                {Control::Back, tr("Cancel")}};
    }

    void draw(Ui& ui, BoardSettings /*settings*/) override {
        if (ui.get_device() == Device::Gamepad) {
            ui.map_command(Command::Undo, Command::Backspace);
            if (focused_id.empty()) {
                ui.set_focus("g");
            }
        }
        const TextInputView view = controller_.get_view(field_.get_text());
        add_text(ui, view.heading, typography::heading);
        const bool is_entered = field_.add_to(ui) || ui.consume_command(Command::Start);
        add_text(ui, view.note, typography::note.with(get_tone_color(view.note_tone, palette::muted_text)),
                 44);
        ui.add_panel("keyboard", {.spacing = 7}, [&] { add_keyboard(ui); });
        const auto index =
            add_buttons(ui, {{"cancel", tr("Cancel")}, {"submit", view.submit_label, Emphasis::Main}});
        if (index == 0) {
            ui.emit_command([this] { controller_.close(); });
        } else if (index == 1 || is_entered) {
            ui.emit_command([this] { controller_.submit_text(field_.get_text()); });
        }
    }

private:
    void add_keyboard(Ui& ui) {
        constexpr float key_height = 44;
        for (const std::string_view keys : {"1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:_"}) {
            const float width = (ui.get_available_size().x + 7) / static_cast<float>(keys.size()) - 7;
            for (std::size_t column = 0; const char key : keys) {
                if (column > 0) {
                    ImGui::SameLine(ui.to_pixels((width + 7) * static_cast<float>(column)));
                }
                const std::string label(1, is_shifted_ ? static_cast<char>(std::toupper(key)) : key);
                if (add_button(ui, {std::string(1, key), label}, {width, key_height})) {
                    field_.insert_text(label);
                    is_shifted_ = false;
                }
                ++column;
            }
        }
        const auto index = add_buttons(
            ui,
            {{"shift", tr("Shift")}, {"space", tr("Space")}, {"erase", tr("Erase")}, {"paste", tr("Paste")}},
            key_height);
        switch (index.value_or(-1)) {
            case 0: is_shifted_ = !is_shifted_; break;
            case 1: field_.insert_text(" "); break;
            case 2: field_.erase_backward(); break;
            case 3: field_.paste_clipboard(); break;
            default: break;
        }
    }

    TextInputController& controller_;
    TextField field_;
    bool is_shifted_ = false;
};

}  // namespace

void add_dialog_content(Ui& ui, const DialogView& view) {
    add_text(ui, view.heading, typography::heading, 36);
    for (const Choice& choice : view.choices) {
        add_choice(ui, choice);
    }
    add_text(ui, view.text, typography::body.with_size(17));
    if (!view.highlighted_text.empty()) {
        const TextStyle style =
            typography::title.with(palette::sky).with(Align::Center).with(Overflow::Shrink);
        add_table(ui, {{Cell(view.highlighted_text, style)}},
                  {.row_height = 64, .row_fills = {palette::window}});
    }
    add_text(ui, view.note, typography::note.with(get_tone_color(view.note_tone, palette::muted_text)));
    ui.add_space(metrics::gap);
    add_actions(ui, view.actions);
}

std::unique_ptr<Screen> make_screen(DialogController& controller) {
    return std::make_unique<DialogScreen>(controller);
}

std::unique_ptr<Screen> make_screen(TextInputController& controller) {
    return std::make_unique<TextInputScreen>(controller);
}

}  // namespace fivefold::render
