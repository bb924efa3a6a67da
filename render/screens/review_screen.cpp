#include "render/controllers/review_controller.hpp"
#include "render/screens/screen.hpp"
#include "render/widgets/review_chart.hpp"

namespace fivefold::render {
namespace {

constexpr std::string_view chart_id = "chart";
constexpr const char* critical_moves_id = "critical_moves";

class ReviewScreen final : public Screen {
public:
    explicit ReviewScreen(ReviewController& controller) : controller_(controller) {}

    void draw(Ui& ui, BoardSettings settings) override {
        view_ = controller_.get_view();
        handle_commands(ui);
        settings.is_animated = false;
        const BoardOptions options{view_.color_to_place,
                                   [this](Point point) { return controller_.can_place_stone(point); },
                                   [this](Point point) { controller_.place_stone(point); }};
        add_board_page(
            ui, [&](float length) { board_.add_to(ui, view_.scene, length, settings, options); },
            [&] { add_side_panel(ui); });
        if (const auto wheel = ui.consume_input<WheelEvent>()) {
            float notch_count = 0;
            wheel_remainder_ = std::modf(wheel_remainder_ + wheel->notch_count, &notch_count);
            if (notch_count != 0) {
                ui.emit_action({.run = notch_count > 0 ? &ReviewController::step_back
                                                       : &ReviewController::step_forward});
            }
        }
    }

    std::vector<ControlHint> get_control_hints() const override {
        // TRANSLATORS: A verb: to go one move forward or back.
        const std::string step = tr("Step");
        const ControlHint buttons{Control::Buttons, tr("Buttons")};
        const ControlHint back{Control::Back, view_.back_label};
        if (focused_id == chart_id) {
            return {{Control::Click, tr("The chart to jump, the board to explore")},
                    {Control::Sideways, step},
                    {Control::UpAndDown, tr("Key moments")},
                    buttons,
                    back};
        }
        if (focused_id == BoardWidget::id) {
            return {{Control::Move, tr("Move")},
                    {Control::Accept, tr_context("verb", "Place")},
                    {Control::Step, step},
                    buttons,
                    back};
        }
        return {{Control::Move, tr("Move")}, {Control::Accept, tr("Select")}, {Control::Step, step}, back};
    }

private:
    void handle_commands(Ui& ui) {
        const std::string_view default_id = view_.is_board_primary ? BoardWidget::id : chart_id;
        if (focused_id.empty()) {
            ui.set_focus(default_id);
        }
        const auto bind = [&](Command command, ControllerCommand<> run) {
            if (ui.consume_command(command)) {
                ui.emit_action({.run = run, .should_reset_focus = command == Command::Back});
            }
        };
        if (ui.has_focus(chart_id)) {
            bind(Command::Left, &ReviewController::step_back);
            bind(Command::Right, &ReviewController::step_forward);
            bind(Command::First, &ReviewController::go_to_first_ply);
            bind(Command::Last, &ReviewController::go_to_last_ply);
            if (const bool is_up = ui.consume_command(Command::Up);
                is_up || ui.consume_command(Command::Down)) {
                ui.emit_command([this, is_up] { controller_.step_critical_move(is_up ? -1 : 1); });
            }
        }
        bind(Command::Undo, &ReviewController::step_back);
        bind(Command::StepBack, &ReviewController::step_back);
        bind(Command::StepForward, &ReviewController::step_forward);
        bind(Command::Copy, &ReviewController::copy_game);
        bind(Command::Back, &Controller::go_back);
        // In a portrait window the chart is nearer than the list, and it consumes the arrows.
        if (!ui.is_landscape() && !view_.critical_moves.empty() &&
            ui.has_focus(view_.comment_actions.front().id) && ui.consume_command(Command::Left)) {
            ui.set_focus(critical_moves_id);
        }
        if (ui.consume_command(Command::Start)) {
            const bool is_on_buttons = !ui.has_focus(chart_id) && !ui.has_focus(BoardWidget::id);
            ui.set_focus(is_on_buttons ? default_id : view_.comment_actions.front().id);
        }
    }

    void add_side_panel(Ui& ui) {
        const bool is_landscape = ui.is_landscape();
        const TextStyle heading_style =
            typography::title.with_size(is_landscape ? 29 : 23).with(Overflow::Shrink);
        add_table(
            ui,
            {{Cell(view_.heading, heading_style), Cell(view_.result, typography::note.with(Align::Right))}},
            {.padding = {4, 0}});
        ui.add_space(-4);
        const Vec size = ui.get_available_size();
        ui.add_panel("cards", {.max_height = unlimited, .is_row = !is_landscape, .spacing = 10}, [&] {
            if (is_landscape) {
                add_chart(ui, (size.y - 128) * 0.26F);
                add_comment(ui);
                add_move_list(ui);
                return;
            }
            ui.add_panel("left", {.width = size.x * 0.48F, .spacing = 10}, [&] {
                add_chart(ui, (size.y - 128) * 0.45F);
                add_move_list(ui);
            });
            add_comment(ui);
        });
        add_actions(ui, view_.actions, is_landscape ? metrics::button_height : 48);
    }

    void add_chart(Ui& ui, float height) {
        if (!view_.chart) {
            return;
        }
        const ReviewChart& chart = *view_.chart;
        const Painter painter = ui.get_painter();
        const Paragraph caption{chart.caption, typography::note.with_size(14)};
        const float width = ui.get_available_size().x;
        const float caption_height = painter.measure_height({&caption, 1}, width - 36);
        const Item item = ui.add_item(chart_id, {width, height},
                                      {.corner_radius = metrics::card_radius, .focus_ring_offset = 3});
        const Rect inside = item.area.inset(18, 10);
        const Rect plot{inside.x, inside.y + caption_height + 8, inside.w, inside.h - caption_height - 8};
        painter.fill_rect(item.area, palette::card, metrics::card_radius);
        painter.draw_text({inside.x, inside.y, inside.w, caption_height}, caption);
        painter.fill_rect(
            {inside.x, inside.get_bottom() + 4, inside.w * static_cast<float>(chart.progress.value_or(0)), 3},
            palette::sky);
        draw_review_chart(painter, chart, plot);
        if (item.is_held && ui.consume_input<PointerEvent>()) {
            ui.emit_command([this, ply = find_chart_ply(chart, plot, ui.get_pointer().x)] {
                controller_.go_to_ply(ply);
            });
        } else if (item.is_accepted) {
            ui.emit_action(view_.comment_actions.front());
        }
    }

    void add_comment(Ui& ui) const {
        ui.add_panel("comment", make_card(14, {.max_height = 204, .spacing = 8}), [&] {
            ui.add_panel("text", {.max_height = unlimited, .padding = {4, 0}, .spacing = 2}, [&] {
                add_text(ui, view_.comment.label,
                         typography::heading.with_size(21)
                             .with(get_tone_color(view_.comment_tone, palette::text))
                             .with(Overflow::Shrink));
                add_text(ui, view_.comment.text, typography::body.with_size(ui.is_landscape() ? 16 : 15));
            });
            add_actions(ui, {view_.comment_actions});
        });
    }

    void add_move_list(Ui& ui) {
        ui.add_panel("moves", make_card(8, {.max_height = unlimited, .spacing = 0}), [&] {
            for (const auto& [letter, line, evaluation] : view_.suggestions) {
                const Row row{Cell(letter, typography::label.with(palette::lime), 14),
                              Cell(line, typography::body.with(Overflow::Truncate)),
                              Cell(evaluation, typography::label.with(Align::Right).with(Overflow::Shrink))};
                const float min_height = measure_row_button(ui, row, ui.get_available_size().x, 10);
                add_table(ui, {row},
                          {.row_height = ui.claim_height(min_height, 50, 0.33F), .padding = {10, 0}});
            }
            if (!view_.critical_moves.empty()) {
                add_critical_moves(ui);
            } else if (view_.suggestions.empty()) {
                ui.add_stretch(0.5F);
                add_text(ui, view_.list_placeholder, typography::note.with(Align::Center));
            }
        });
    }

    void add_critical_moves(Ui& ui) {
        const auto current_index = view_.current_critical_move_index;
        if (std::exchange(previous_index_, current_index) != current_index && current_index) {
            selected_index_ = *current_index;
        }
        const ListOptions options{.count = static_cast<int>(view_.critical_moves.size()),
                                  .selected_index = selected_index_,
                                  .padding = 10,
                                  .gap = 0,
                                  .min_height = 44};
        const ListResult result = add_list(ui, critical_moves_id, options, [&](int index) {
            const auto& [label, text] = view_.critical_moves[index];
            return ListEntry{
                {Cell(label, typography::note),
                 Cell(text, typography::label.with_size(16).with(Align::Right).with(Overflow::Shrink))},
                index == current_index ? palette::button : palette::card};
        });
        selected_index_ = result.selected_index;
        if (result.is_clicked || result.is_accepted) {
            ui.emit_command([this] { controller_.go_to_critical_move(selected_index_); });
        }
    }

    ReviewController& controller_;
    ReviewView view_;
    BoardWidget board_;
    int selected_index_ = 0;             ///< In the list of critical moves.
    std::optional<int> previous_index_;  ///< Of the current critical move.
    float wheel_remainder_ = 0;          ///< A touchpad scrolls by fractions of a notch.
};

}  // namespace

std::unique_ptr<Screen> make_screen(ReviewController& controller) {
    return std::make_unique<ReviewScreen>(controller);
}

}  // namespace fivefold::render
