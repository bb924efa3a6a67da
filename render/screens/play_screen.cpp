#include "render/controllers/play_controller.hpp"
#include "render/screens/screen.hpp"

namespace fivefold::render {
namespace {

/// After the game ends, Accept is ignored for this long, so that a press for
/// the board activates no button.
constexpr Milliseconds accept_delay{400};

void add_player_card(Ui& ui, const Theme& theme, const PlayerCard& player, float height) {
    const Painter painter = ui.get_painter();
    const bool is_narrow = ui.get_available_size().x < 360;
    const float padding = is_narrow ? 14 : metrics::padding;
    const auto draw_icon = [&](Rect area) {
        if (player.is_active) {
            painter.fill_rect({area.x - padding, area.y + 14, 5, area.h - 28}, palette::sky, 2.5F);
        }
        const Rect stone{area.x, area.get_center().y - 21, 42, 42};
        if (theme.name == ThemeName::Classic) {
            painter.fill_rect(stone, theme.board,
                              9);  // A black stone has no contrast with the card.
        }
        draw_stone(painter, theme, player.color, stone.inset(theme.name == ThemeName::Classic ? 5 : 1));
    };
    const TextStyle counter_style = typography::title.with_size(is_narrow ? 25 : 31)
                                        .with(player.is_low_on_time ? palette::bad : palette::text);
    const TextStyle name_style = typography::name.with_size(is_narrow ? 19 : 21).with(Overflow::Shrink);
    add_table(ui,
              {{{{}, 48, draw_icon},
                {{{player.name, name_style}, {player.detail, typography::note}}},
                Cell(player.counter, counter_style, painter.measure_width(player.counter, counter_style))}},
              {.row_height = height, .padding = {padding, 8}});
}

class PlayScreen final : public Screen {
public:
    explicit PlayScreen(PlayController& controller) : controller_(controller), view_(controller.get_view()) {}

    void draw(Ui& ui, BoardSettings settings) override {
        const PlayView previous = std::exchange(view_, controller_.get_view());
        if (view_.hint_point && view_.hint_point != previous.hint_point) {
            board_.move_cursor(*view_.hint_point);
        }
        if (view_.is_over != previous.is_over) {
            ui.set_focus("");
            board_.reset_cursor();
            accept_enable_time_ = view_.is_over ? ui.get_time() + accept_delay : accept_enable_time_;
        }
        handle_navigation(ui);

        const BoardOptions options{view_.color_to_place,
                                   [this](Point point) { return controller_.can_place_stone(point); },
                                   [this](Point point) { controller_.place_stone(point); }, !view_.is_over};
        add_board_page(
            ui, [&](float length) { board_.add_to(ui, view_.scene, length, settings, options); },
            [&] {
                const float height = ui.get_available_size().y;
                ui.add_panel("status", {.min_height = 100, .max_height = unlimited, .is_scrollable = true},
                             [&] { add_status(ui, Theme::from_name(settings.theme), height); });
                add_actions(ui, view_.actions, ui.is_landscape() ? metrics::button_height : 48);
            });
    }

    std::vector<ControlHint> get_control_hints() const override {
        if (view_.is_over || focused_id != BoardWidget::id) {
            return {{Control::Move, tr("Move")},
                    {Control::Accept, tr("Select")},
                    {Control::Back, view_.is_over ? view_.back_label : tr("Board")}};
        }
        std::vector<ControlHint> hints{{Control::Move, tr("Move")},
                                       {Control::Accept, tr_context("verb", "Place")},
                                       {Control::Buttons, tr("Buttons")},
                                       {Control::Back, view_.back_label}};
        for (const auto& row : view_.actions) {
            for (const Action& action : row) {
                if (action.shortcut) {
                    hints.push_back(
                        {action.shortcut == Command::Undo ? Control::Undo : Control::Hint, action.label});
                }
            }
        }
        return hints;
    }

private:
    void handle_navigation(Ui& ui) const {
        if (ui.get_time() < accept_enable_time_) {
            ui.consume_command(Command::Accept);
        }
        if (ui.has_focus(BoardWidget::id)) {
            ui.map_command(Command::Start, Command::FocusNext);
        } else if (!view_.is_over &&
                   (ui.consume_command(Command::Back) || ui.consume_command(Command::Start))) {
            ui.set_focus(BoardWidget::id);
        }
    }

    void add_status(Ui& ui, const Theme& theme, float panel_height) const {
        const bool is_landscape = ui.is_landscape();
        const bool is_large = is_landscape && panel_height > 670;
        const float width = ui.get_available_size().x;
        ui.add_panel("players", {.is_row = !is_landscape}, [&] {
            for (const PlayerCard& player : view_.players) {
                const bool is_first = &player == &view_.players.front();
                const bool is_half = is_first && !is_landscape && view_.players.size() > 1;
                ui.add_panel(is_first ? "first" : "second",
                             make_card(0, {.width = is_half ? (width - metrics::gap) / 2 : width}),
                             [&] { add_player_card(ui, theme, player, is_large ? 84 : 70); });
            }
        });
        ui.add_panel("headline", {.max_height = 138, .padding = {4, 0}, .spacing = 0}, [&] {
            ui.add_space(is_large ? 18 : 0);
            add_text(ui, view_.headline,
                     typography::title.with_size(is_large && width >= 420 ? 32 : 27)
                         .with(get_tone_color(view_.tone, palette::text))
                         .with(Overflow::Shrink),
                     is_large ? 48 : 36);
            add_text(ui,
                     board_.is_awaiting_confirmation() ? tr("Press the point again to place your stone.")
                                                       : view_.detail,
                     typography::body.with(palette::muted_text));
        });
        const PanelOptions options{
            .is_card = true,
            .padding = {width < 400 ? 16 : metrics::padding, is_landscape ? 10.0F : 6.0F},
            .spacing = 0};
        ui.add_panel("statistics", options, [&] {
            const TextStyle value_style =
                typography::label.with_size(16).with(Align::Right).with(Overflow::Shrink);
            // Each row is its own table, so that a short label leaves
            // room for a long value.
            for (const auto& [label, value] : view_.statistics) {
                add_table(ui, {{Cell(label, typography::note), Cell(value, value_style)}},
                          {.row_height = is_large       ? 38.0F
                                         : is_landscape ? 34.0F
                                                        : 25.0F});
            }
        });
    }

    PlayController& controller_;
    PlayView view_;
    BoardWidget board_;
    Time accept_enable_time_;
};

}  // namespace

std::unique_ptr<Screen> make_screen(PlayController& controller) {
    return std::make_unique<PlayScreen>(controller);
}

}  // namespace fivefold::render
