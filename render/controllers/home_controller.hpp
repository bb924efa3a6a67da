#pragma once

#include "engine/coach/puzzle_book.hpp"
#include "game/session/local_session.hpp"
#include "render/controllers/board_scene.hpp"
#include "render/controllers/navigator.hpp"

namespace fivefold::render {

class OnlinePlay;

/// A menu entry, and the card that shows while it is selected.
struct HomeEntry {
    std::string id;
    std::string name;
    std::string note;
    Action start;  ///< At the bottom of the card.

    // The rest of the card, from top to bottom. Empty members take no space.
    std::string heading;
    std::vector<Choice> choices;  ///< If there are none, activating the entry runs `start`.
    std::vector<LabeledText> features;
    std::string text;
    std::optional<BoardScene> preview;
};

struct HomeView {
    std::vector<HomeEntry> entries;
    std::string default_entry_id;
    /// Empty unless the first entry is Continue, which takes the focus once for each value.
    std::string unfinished_match_id;
    ActionRows actions;
};

class HomeController final : public Controller {
public:
    HomeController(Navigator& navigator, Profile& profile, const LocalSession& session,
                   const coach::PuzzleBook& puzzles, const OnlinePlay& online)
        : Controller(navigator), profile_(profile), session_(session), puzzles_(puzzles), online_(online) {}

    HomeView get_view() const;
    std::string get_title() const override { return ""; }
    void go_back() override {}

    void select_level(int level) { profile_.set_setting(&Settings::level, static_cast<Level>(level)); }
    void select_strength(int strength) { profile_.set_setting(&Settings::master_strength, strength); }
    void select_board_size(int board_size) { profile_.set_setting(&Settings::board_size, board_size); }
    void select_color(int color) { profile_.set_setting(&Settings::color, static_cast<Color>(color)); }

    /// Remembers `opponent`, and starts a game with the other settings or opens online play.
    void start_game(Opponent opponent);
    void start_computer_game() { start_game(Opponent::Computer); }
    void start_friend_game() { start_game(Opponent::Friend); }
    void open_online() { start_game(Opponent::Online); }
    void continue_game() { navigator_.open_local_game(); }
    void open_puzzles() { navigator_.open_puzzle_list(); }
    void open_library() { navigator_.open_library(); }
    void open_help() { navigator_.open_help(); }
    void open_settings() { navigator_.open_settings(); }
    void request_quit() { navigator_.request_quit(); }

private:
    Profile& profile_;
    const LocalSession& session_;
    const coach::PuzzleBook& puzzles_;
    const OnlinePlay& online_;
};

}  // namespace fivefold::render
