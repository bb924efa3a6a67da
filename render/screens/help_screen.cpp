#include "render/controllers/help_controller.hpp"
#include "render/screens/screen.hpp"

namespace fivefold::render {
namespace {

void add_lesson(Ui& ui, const char* id, const Theme& theme, const Lesson& lesson, Vec size) {
    constexpr float padding = 18;
    const float length = std::min(size.y - 2 * padding, (size.x - 2 * padding) * 0.44F);
    ui.add_panel(
        id, make_card(padding, {.width = size.x, .max_height = size.y, .is_row = true, .spacing = padding}),
        [&] {
            ui.add_panel("diagram", {.width = length}, [&] { add_thumbnail(ui, theme, lesson.diagram); });
            ui.add_panel("text", {.spacing = 6}, [&] {
                const bool is_narrow = ui.get_available_size().x < 260;
                ui.add_space(ui.claim_height(0, (size.y - length) / 2 - padding));
                add_text(ui, lesson.heading, typography::name.with_size(is_narrow ? 18 : 21));
                add_text(ui, lesson.text,
                         typography::body.with_size(is_narrow ? 16 : 17).with(palette::muted_text));
            });
        });
}

void add_lessons(Ui& ui, const Theme& theme, const std::vector<Lesson>& lessons) {
    const std::size_t column_count = ui.is_landscape() ? 2 : 1;
    const auto divide_length = [](float length, std::size_t count) {
        return (length + metrics::gap) / static_cast<float>(count) - metrics::gap;
    };
    const Vec available = ui.get_available_size();
    const Vec size{divide_length(available.x, column_count),
                   divide_length(available.y, lessons.size() / column_count)};
    for (std::size_t first = 0; first < lessons.size(); first += column_count) {
        ui.add_panel(std::to_string(first).c_str(), {.max_height = size.y, .is_row = true}, [&] {
            for (std::size_t index = first; index < first + column_count; ++index) {
                add_lesson(ui, std::to_string(index).c_str(), theme, lessons.at(index), size);
            }
        });
    }
}

void add_controls_table(Ui& ui) {
    const GamepadLabels& gamepad = ui.gamepad_labels;
    const auto table = std::to_array<std::array<std::string, 4>>({
        {"", tr("Mouse, touch"), tr("Keyboard"), tr("Gamepad")},
        {tr("Move the cursor"), tr_context("verb", "Point"), tr("Arrows"), tr("D-pad, stick")},
        {tr("First, last column"), "", tr("Home, End"), ""},
        {tr("Place a stone"), tr("Click, tap"), tr("Enter, Space"), gamepad.accept},
        {tr("Undo"), tr("Undo button"), tr("Ctrl+Z"), gamepad.undo},
        {tr("Hint"), tr("Hint button"), "H", gamepad.hint},
        {tr("Step in a review"), tr("Wheel, chart"), tr("PgUp, PgDn"), gamepad.shoulders},
        {tr("Reach the buttons"), "", tr("Tab"), gamepad.start},
        {tr("Go back"), tr("Back, Menu"), tr("Esc"), gamepad.back},
        {tr("Full screen"), tr("Settings"), "F11", tr("Settings")},
    });
    const Vec size = ui.get_available_size();
    std::vector<Row> rows;
    for (const auto& [action, mouse, keyboard, buttons] : table) {
        const TextStyle style = (rows.empty() ? typography::label : typography::body).with(Overflow::Shrink);
        const float width = size.x * 0.2F;
        rows.push_back({Cell(action, typography::body.with(palette::muted_text)), Cell(mouse, style, width),
                        Cell(keyboard, style, width), Cell(buttons, style, width)});
    }
    ui.add_panel("controls", make_card(16), [&] {
        add_table(ui, rows,
                  {.row_height = std::min((size.y - 44) / std::size(table), 60.0F),
                   .padding = {metrics::gap, 2},
                   .row_fills = {Rgba{}, palette::button.mix_with(palette::card, 0.4F)}});
    });
}

class HelpScreen final : public Screen {
public:
    explicit HelpScreen(HelpController& controller) : controller_(controller) { focused_id = "page"; }

    std::vector<ControlHint> get_control_hints() const override {
        return {{Control::Sideways, tr("Page")}, {Control::Back, tr("Back")}};
    }

    void draw(Ui& ui, BoardSettings settings) override {
        HelpView view = controller_.get_view();
        view.page.label.clear();
        ui.map_command(Command::StepBack, Command::Left);
        ui.map_command(Command::StepForward, Command::Right);
        add_page(ui, controller_.get_title(), ui.is_landscape() ? Vec{1144, 700} : Vec{680, 1100}, [&] {
            ui.add_panel("tabs", make_card(6), [&] { add_choice(ui, view.page); });
            ui.add_panel("content", {.min_height = 100, .max_height = unlimited, .is_scrollable = true}, [&] {
                view.lessons.empty() ? add_controls_table(ui)
                                     : add_lessons(ui, Theme::from_name(settings.theme), view.lessons);
                // This panel has no item for navigation to scroll
                // to.
                const float step = ImGui::GetWindowHeight() / 3;
                if (ImGui::GetScrollY() > 0 && ui.consume_command(Command::Up)) {
                    ImGui::SetScrollY(ImGui::GetScrollY() - step);
                } else if (ui.has_focus(view.page.id) && ui.consume_command(Command::Down)) {
                    ImGui::SetScrollY(ImGui::GetScrollY() + step);
                }
            });
        });
    }

private:
    HelpController& controller_;
};

}  // namespace

std::unique_ptr<Screen> make_screen(HelpController& controller) {
    return std::make_unique<HelpScreen>(controller);
}

}  // namespace fivefold::render
