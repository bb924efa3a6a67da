#include "render/controllers/library_controller.hpp"
#include "render/screens/screen.hpp"

namespace fivefold::render {
namespace {

constexpr const char* games_id = "games";

class LibraryScreen final : public Screen {
public:
    explicit LibraryScreen(LibraryController& controller) : controller_(controller) {}

    void draw(Ui& ui, BoardSettings settings) override {
        const LibraryView view = controller_.get_view();
        const bool has_games = view.row_count > 0;
        const auto add_list_card = [&] {
            ui.add_panel("list", make_card(10, {.max_height = unlimited}), [&] {
                if (has_games) {
                    add_games(ui, view);
                    return;
                }
                ui.add_panel("placeholder", {.width = 440, .is_centered = true}, [&] {
                    add_text(ui, view.placeholder,
                             typography::body.with(palette::muted_text).with(Align::Center));
                });
            });
        };
        const auto add_details_card = [&] { add_details(ui, view, Theme::from_name(settings.theme)); };
        add_page(ui, controller_.get_title(), ui.is_landscape() ? Vec{1144, 760} : Vec{680, unlimited}, [&] {
            if (has_games && ui.is_landscape()) {
                const auto add_left_column = [&] {
                    add_list_card();
                    add_actions(ui, view.actions);
                };
                add_split(ui, ui.get_available_size().x * 0.59F, 0, add_left_column, add_details_card);
                return;
            }
            add_list_card();
            if (has_games) {
                add_details_card();
            }
            add_actions(ui, view.actions);
        });
    }

private:
    void add_games(Ui& ui, const LibraryView& view) {
        if (!std::exchange(has_shown_games_, true)) {
            ui.set_focus(games_id);
        }
        const ListOptions options{
            .count = view.row_count, .selected_index = view.selected_index, .row_height = 60};
        const ListResult result = add_list(ui, games_id, options, [&](int index) {
            const LibraryRow row = controller_.get_row(index);
            const bool is_selected = index == view.selected_index;
            const TextStyle note = typography::note.with(is_selected ? palette::text : palette::muted_text);
            return ListEntry{
                {{{{row.players, typography::label.with(Overflow::Truncate)}, {row.result, note}}},
                 {{{row.date, note.with(Align::Right)}, {row.board_size, note.with(Align::Right)}}}},
                is_selected ? palette::selection : palette::card};
        });
        if (result.selected_index != view.selected_index) {
            ui.emit_command([this, index = result.selected_index] { controller_.select_game(index); });
        } else if (result.is_accepted) {
            ui.emit_action(view.game_actions[0][0]);
        } else if (ui.has_focus(games_id) && ui.consume_command(Command::Start)) {
            ui.set_focus(view.game_actions[0][0].id);
        }
    }

    static void add_details(Ui& ui, const LibraryView& view, const Theme& theme) {
        const bool is_landscape = ui.is_landscape();
        const PanelOptions options{.min_height = 300,
                                   .max_height = is_landscape ? unlimited : 0,
                                   .is_row = !is_landscape,
                                   .spacing = 18};
        ui.add_panel("details", make_card(18, options), [&] {
            ui.add_panel("preview", {.width = is_landscape ? unlimited : 264, .max_height = unlimited}, [&] {
                view.preview ? add_thumbnail(ui, theme, *view.preview)
                             : add_text(ui, view.placeholder, typography::body.with(palette::bad));
            });
            ui.add_panel("actions", {}, [&] {
                ui.add_stretch(0.5F);
                add_actions(ui, view.game_actions);
            });
        });
    }

    LibraryController& controller_;
    bool has_shown_games_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_screen(LibraryController& controller) {
    return std::make_unique<LibraryScreen>(controller);
}

}  // namespace fivefold::render
