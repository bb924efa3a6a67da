#pragma once

#include "game/storage/game_library.hpp"
#include "render/controllers/board_scene.hpp"
#include "render/controllers/navigator.hpp"
#include "render/controllers/record_transfer.hpp"

namespace fivefold::render {

struct LibraryRow {
    std::string players;
    std::string result;
    std::string date;
    std::string board_size;
};

struct LibraryView {
    int row_count = 0;
    int selected_index = 0;
    /// In place of the list if `row_count` is 0. Otherwise in place of `preview`, if that is empty.
    std::string placeholder;
    std::optional<BoardScene> preview;
    ActionRows game_actions;  ///< For the selected game. Accepting a row runs the first.
    ActionRows actions;
};

/// My games.
class LibraryController final : public Controller {
public:
    LibraryController(Navigator& navigator, GameLibrary& library, GameImporter& importer,
                      const Settings& settings);

    LibraryView get_view() const;
    /// Separate from the view, so that only visible rows are formatted. Requires `index < row_count`.
    LibraryRow get_row(int index) const;
    std::string get_title() const override { return tr("My games"); }

    void select_game(int index) { selected_index_ = index; }
    void review_game();
    void replay_game();
    void export_game();
    void request_delete_game();

    void choose_file() { importer_.choose_file(); }
    void paste_game() { importer_.import_clipboard(); }
    void open_analysis_board() { navigator_.open_review({Game({settings_.board_size})}); }

private:
    int get_selected_index() const;
    /// Null if the library is empty.
    const StoredGame* get_selected_game() const;
    /// Nothing if the library is empty or the game is corrupt.
    std::optional<GameRecord> get_selected_record() const;

    GameLibrary& library_;
    GameImporter& importer_;
    const Settings& settings_;
    int selected_index_ = 0;
};

}  // namespace fivefold::render
