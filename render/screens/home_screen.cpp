#include "render/controllers/home_controller.hpp"
#include "render/screens/screen.hpp"

namespace fivefold::render {
namespace {

constexpr float logo_height = 132;

void add_logo(Ui& ui) {
    const auto draw_stones = [&](Rect area) {
        for (int index = 0; index < 5; ++index) {
            draw_stone(ui.get_painter(), Theme::from_name(ThemeName::Teal),
                       index < 4 ? Color::Black : Color::White,
                       {area.x + 34 * static_cast<float>(index), area.get_center().y - 14, 28, 28});
        }
    };
    if (ui.is_landscape()) {
        draw_stones(ui.add_area({164, 28}));
        add_text(ui, "Fivefold", typography::title.with_size(52), logo_height - 28 - 2 * metrics::gap);
    } else {
        add_table(ui, {{Cell("Fivefold", typography::title.with_size(44)), {{}, 164, draw_stones}}},
                  {.row_height = 56});
    }
}

/// The menu, and the card of its selected entry.
class HomeScreen final : public Screen {
public:
    explicit HomeScreen(HomeController& controller) : controller_(controller) {}

    void draw(Ui& ui, BoardSettings settings) override {
        const HomeView view = controller_.get_view();
        const HomeEntry& entry = update_selection(ui, view);
        handle_navigation(ui, view, entry);
        const auto add_card = [&] {
            const float padding = ui.get_available_size().x < 600 ? metrics::padding : 30;
            ui.add_panel("card", make_card(padding, {.min_height = 520, .max_height = unlimited}),
                         [&] { add_entry_card(ui, entry, Theme::from_name(settings.theme)); });
        };
        if (!ui.is_landscape()) {
            ui.add_panel("page", {.width = 680, .max_height = 944, .is_centered = true}, [&] {
                add_logo(ui);
                add_entries(ui, view.entries, 2);
                add_card();
                add_actions(ui, view.actions);
            });
            return;
        }
        const Vec size = ui.get_available_size();
        const float width = std::min(size.x, 1144.0F);
        const PanelOptions options{
            .width = width, .max_height = 672, .is_centered = true, .is_row = true, .spacing = width * 0.04F};
        ui.add_panel("page", options, [&] {
            ui.add_panel("menu", {.width = width * 0.4F}, [&] {
                add_logo(ui);
                add_entries(ui, view.entries, 1);
                ui.add_stretch();
                add_actions(ui, view.actions);
            });
            ui.add_panel("options", {}, [&] {
                ui.add_space(size.y < 672 ? 0 : logo_height);
                add_card();
            });
        });
    }

private:
    /// The selection follows the focus.
    const HomeEntry& update_selection(Ui& ui, const HomeView& view) {
        if (!view.unfinished_match_id.empty() &&
            std::exchange(unfinished_match_id_, view.unfinished_match_id) != view.unfinished_match_id) {
            ui.set_focus(view.entries.front().id);
        }
        for (const std::string& id : {focused_id, selected_id_, view.default_entry_id}) {
            if (const auto entry = std::ranges::find(view.entries, id, &HomeEntry::id);
                entry != view.entries.end()) {
                selected_id_ = id;
                return *entry;
            }
        }
        return view.entries.front();
    }

    /// Links an entry and its card directly, since navigation by position would select another entry.
    void handle_navigation(Ui& ui, const HomeView& view, const HomeEntry& entry) const {
        const auto link = [&](const std::string& from, Command command, const std::string& to) {
            if (ui.has_focus(from) && ui.consume_command(command)) {
                ui.set_focus(to);
            }
        };
        const std::string& first_id = entry.choices.empty() ? entry.start.id : entry.choices.front().id;
        const std::string& quit_id = view.actions.back().back().id;
        link(entry.id, Command::Back, quit_id);
        link(focused_id, Command::Back, entry.id);
        link(entry.id, Command::FocusNext, first_id);
        link(first_id, Command::FocusPrevious, entry.id);
        link(first_id, Command::Up, entry.id);
        link(entry.start.id, Command::FocusNext,
             &entry == &view.entries.back() ? view.actions[0][0].id : (&entry + 1)->id);
        link(view.actions[0][0].id, Command::FocusPrevious, view.entries.back().id);
        link(quit_id, Command::FocusNext, view.entries.front().id);
        link(view.entries.front().id, Command::FocusPrevious, quit_id);
        if (ui.is_landscape()) {
            link(entry.id, Command::Right, entry.start.id);
            link(entry.start.id, Command::Left, entry.id);
            for (const Choice& choice : entry.choices) {
                if (choice.selected_value == choice.options.front().value) {
                    link(choice.id, Command::Left, entry.id);
                }
            }
        }
    }

    Row make_entry_row(const Ui& ui, const HomeEntry& entry) const {
        const TextStyle style =
            typography::note.with(entry.id == selected_id_ ? palette::text : palette::muted_text);
        return ui.is_landscape()
                   ? Row{Cell(entry.name, typography::name), Cell(entry.note, style.with(Align::Right))}
                   : Row{Cell({{entry.name, typography::name}, {entry.note, style}})};
    }

    void add_entries(Ui& ui, const std::vector<HomeEntry>& entries, int column_count) const {
        constexpr float padding = 20;
        const float width =
            (ui.get_available_size().x + metrics::gap) / static_cast<float>(column_count) - metrics::gap;
        float min_height = 48;
        for (const HomeEntry& entry : entries) {
            min_height =
                std::max(min_height, measure_row_button(ui, make_entry_row(ui, entry), width, padding));
        }
        int remaining_row_count = (static_cast<int>(entries.size()) + column_count - 1) / column_count;
        float height = 0;
        for (int index = 0; const HomeEntry& entry : entries) {
            if (index++ % column_count == 0) {
                height = ui.claim_height(min_height, 80, 1.0F / static_cast<float>(remaining_row_count--));
            } else {
                ImGui::SameLine();
            }
            const Item item =
                add_row_button(ui, entry.id, make_entry_row(ui, entry), {width, height},
                               {.fill = entry.id == selected_id_ ? palette::selection : palette::card,
                                .corner_radius = metrics::card_radius},
                               padding);
            if (item.is_activated() && entry.choices.empty()) {
                ui.emit_action(entry.start);
            } else if (item.is_accepted) {
                ui.set_focus(entry.start.id);
            }
        }
    }

    static void add_entry_card(Ui& ui, const HomeEntry& entry, const Theme& theme) {
        add_text(ui, entry.heading, typography::heading);
        for (const Choice& choice : entry.choices) {
            add_choice(ui, choice);
        }
        for (const auto& [label, text] : entry.features) {
            add_text(ui, label, typography::label.with_size(18).with(palette::sky), 40);
            ui.add_space(-metrics::gap);
            add_text(ui, text, typography::body.with(palette::muted_text));
        }
        add_text(ui, entry.text, typography::note);
        if (entry.preview) {
            add_thumbnail(ui, theme, *entry.preview);
        }
        ui.add_stretch();
        add_actions(ui, {{entry.start}}, 56);
    }

    HomeController& controller_;
    std::string selected_id_;
    std::string unfinished_match_id_;  ///< Continue takes the focus once for each match.
};

}  // namespace

std::unique_ptr<Screen> make_screen(HomeController& controller) {
    return std::make_unique<HomeScreen>(controller);
}

}  // namespace fivefold::render
