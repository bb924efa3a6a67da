#include "render/controllers/online_controller.hpp"
#include "render/screens/screen.hpp"

namespace fivefold::render {
namespace {

constexpr float leaderboard_row_height = 44;

Row make_leaderboard_row(Ui& ui, const LeaderboardRow& row, float column_width) {
    const TextStyle style = typography::body.with_size(17).with(Align::Right).with(Overflow::Truncate);
    return {Cell(row.rank, style.with(row.is_local_player ? palette::text : palette::muted_text),
                 std::max(column_width / 2, ui.get_painter().measure_width(row.rank, style))),
            {{}, 1},
            Cell(row.nickname, style.with(Align::Left)),
            Cell(std::to_string(row.best_streak), typography::label.with(Align::Right), column_width),
            Cell(std::to_string(row.win_count), style, column_width),
            Cell(std::to_string(row.loss_count), style, column_width)};
}

void add_room(Ui& ui, const LobbyView& view, const std::string& code) {
    ui.add_panel("code", {.is_centered = true}, [&] {
        add_text(ui, tr("Your private room"), typography::name.with(Align::Center));
        add_text(
            ui, code,
            typography::title.with_size(58).with(palette::sky).with(Align::Center).with(Overflow::Shrink));
        add_text(ui, view.status, typography::note.with(Align::Center));
    });
    ui.add_stretch();
    add_actions(ui, {view.card_actions});
}

class OnlineScreen final : public Screen {
public:
    explicit OnlineScreen(OnlineController& controller) : controller_(controller) {}

    void draw(Ui& ui, BoardSettings /*settings*/) override {
        if (const std::string title = controller_.get_title(); std::exchange(title_, title) != title) {
            ui.set_focus("");
        }
        std::visit([&](const auto& view) { add_view(ui, view); }, controller_.get_view());
    }

private:
    void add_view(Ui& ui, const ServerListView& view) {
        add_page(ui, tr("Online"), {820, 0}, [&] {
            if (!view.known_servers.empty()) {
                ui.add_panel("servers", make_card(20), [&] { add_known_servers(ui, view.known_servers); });
            }
            const float width = (ui.get_available_size().x - metrics::gap) / 2;
            ui.add_panel("methods", {.min_height = 236, .is_row = true}, [&] {
                for (const ConnectionMethod& method : view.methods) {
                    ui.add_panel(method.action.id.c_str(), make_card(20, {.width = width, .spacing = 8}),
                                 [&] {
                                     add_text(ui, method.heading, typography::name);
                                     add_text(ui, method.text, typography::body.with(palette::muted_text));
                                     ui.add_stretch();
                                     add_actions(ui, {{method.action}});
                                 });
                }
            });
        });
    }

    void add_known_servers(Ui& ui, const std::vector<std::string>& addresses) {
        add_text(ui, tr("Your servers"), typography::note);
        const float width = ui.get_available_size().x - measure_button_width(ui, tr("Forget")) - metrics::gap;
        for (std::size_t index = 0; index < addresses.size(); ++index) {
            const Button connect{"server_" + std::to_string(index), addresses[index],
                                 index == 0 ? Emphasis::Main : Emphasis::Plain};
            if (add_button(ui, connect, {width, metrics::button_height})) {
                ui.emit_command([this, index] { controller_.connect_to_known_server(index); });
            }
            ImGui::SameLine();
            if (add_buttons(ui, {{"forget_" + connect.id, tr("Forget")}})) {
                ui.emit_command([this, index] { controller_.request_forget_server(index); });
            }
        }
    }

    static void add_view(Ui& ui, const DialogView& view) {
        ui.add_panel("connection", make_card(30, {.width = 660, .is_centered = true}),
                     [&] { add_dialog_content(ui, view); });
    }

    void add_view(Ui& ui, const LobbyView& view) {
        if (focused_id.empty()) {
            ui.set_focus(view.card_actions.front().id);
        }
        const Vec size = ui.get_available_size();
        const bool is_landscape = ui.is_landscape();
        const auto add_controls = [&] {
            add_page_header(ui, tr("Online"));
            ui.add_space(-6);
            const auto draw_dot = [&](Rect area) {
                ui.get_painter().draw_disc(area.limit_size(10, 10), palette::good);
            };
            add_table(ui, {{{{}, 10, draw_dot},
                            Cell(view.server_name + view.server_statistics, typography::note)}});
            ui.add_panel(
                "card",
                make_card(is_landscape && size.y > 670 ? 26 : 18, {.max_height = unlimited, .spacing = 6}),
                [&] { view.room_code ? add_room(ui, view, *view.room_code) : add_player(ui, view); });
            add_actions(ui, view.actions);
        };
        const PanelOptions page = is_landscape
                                      ? PanelOptions{.width = 1216, .max_height = 760, .is_centered = true}
                                      : PanelOptions{.width = 680, .max_height = unlimited};
        ui.add_panel("page", page, [&] {
            add_split(ui, std::min(472.0F, size.x * 0.47F), 590, add_controls, [&] {
                ui.add_panel("card", make_card(16, {.max_height = unlimited, .spacing = 4}),
                             [&] { add_leaderboard(ui, view); });
            });
        });
    }

    void add_player(Ui& ui, const LobbyView& view) {
        const float width = ui.get_available_size().x;
        add_text(ui, tr("Nickname"), typography::note);
        const Row nickname{
            Cell(view.local_player.nickname, typography::body.with_size(19).with(Overflow::Truncate)),
            Cell(tr("Rename"), typography::note.with(Align::Right))};
        if (add_row_button(ui, "nickname", nickname, {width, 48}, {.fill = palette::window}).is_activated()) {
            ui.emit_command([this] { controller_.prompt_for_nickname(); });
        }
        Row statistics;
        for (const auto& [label, value] : view.player_statistics) {
            statistics.push_back({{{value, typography::title.with(Align::Center).with(Overflow::Shrink)},
                                   {label, typography::note.with(Align::Center).with(Overflow::Shrink)}},
                                  statistics.empty() ? std::nullopt : std::optional(width / 4 - 6)});
        }
        ui.add_stretch(0.5F);
        add_table(ui, {statistics});
        ui.add_stretch();
        add_actions(ui, {view.card_actions}, 58);
        add_text(
            ui, view.status,
            typography::note.with(get_tone_color(view.status_tone, palette::muted_text)).with(Align::Center),
            44);
        add_text(ui,
                 tr("There is no account: your record belongs to this profile, and "
                    "deleting the profile loses it for good."),
                 typography::note.with_size(14).with(Align::Center));
    }

    /// The local player's row is always visible, below the others if necessary.
    void add_leaderboard(Ui& ui, const LobbyView& view) {
        constexpr Vec padding{metrics::gap, 0};
        const auto& rows = view.leaderboard;
        add_table(ui, {{Cell(tr("Leaderboard"), typography::heading)}},
                  {ui.is_landscape() ? 44.0F : 30.0F, padding});
        if (rows.empty()) {
            ui.add_stretch(0.5F);
            add_text(ui, tr("No ranked game has been played here yet. Be the first."),
                     typography::note.with(Align::Center));
            return;
        }
        const float width = ui.get_available_size().x;
        const TextStyle style = typography::note.with_size(14).with(Align::Right);
        const float column_width =
            std::max({width < 560 ? 54.0F : 88.0F, ui.get_painter().measure_width(tr("Wins"), style),
                      ui.get_painter().measure_width(tr("Losses"), style)});
        add_table(ui,
                  {{Cell(tr("Best streak"), style), Cell(tr("Wins"), style, column_width),
                    Cell(tr("Losses"), style, column_width)}},
                  {.row_height = 26, .padding = padding, .width = row_width_});
        const ListOptions options{.count = static_cast<int>(rows.size()),
                                  .selected_index = selected_index_,
                                  .row_height = leaderboard_row_height,
                                  .padding = padding.x,
                                  .gap = 0};
        const ListResult result = add_list(ui, "leaderboard", options, [&](int index) {
            return ListEntry{make_leaderboard_row(ui, rows[index], column_width),
                             rows[index].is_local_player ? palette::selection : palette::card};
        });
        selected_index_ = result.selected_index;
        row_width_ = result.row_width;
        if (row_width_ < width || std::ranges::none_of(rows, &LeaderboardRow::is_local_player)) {
            add_table(ui, {make_leaderboard_row(ui, view.local_player, column_width)},
                      {leaderboard_row_height, padding, {palette::selection}, row_width_});
        }
    }

    OnlineController& controller_;
    std::string title_;
    int selected_index_ = 0;       ///< In the leaderboard.
    float row_width_ = unlimited;  ///< Of the leaderboard in the previous pass,
                                   ///< for its column headings.
};

}  // namespace

std::unique_ptr<Screen> make_screen(OnlineController& controller) {
    return std::make_unique<OnlineScreen>(controller);
}

}  // namespace fivefold::render
