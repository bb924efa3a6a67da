#include "render/controllers/library_controller.hpp"

#include "render/controllers/messages.hpp"

namespace fivefold::render {

LibraryController::LibraryController(Navigator& navigator, GameLibrary& library, GameImporter& importer,
                                     const Settings& settings)
    : Controller(navigator), library_(library), importer_(importer), settings_(settings) {
    library.reload();
}

LibraryView LibraryController::get_view() const {
    const StoredGame* game = get_selected_game();
    LibraryView view{
        .row_count = static_cast<int>(library_.get_games().size()),
        .selected_index = get_selected_index(),
        .actions = {{{"open_file", tr("Open a file…"), &LibraryController::choose_file,
                      game != nullptr ? Emphasis::Plain : Emphasis::Main},
                     {"paste", tr("Paste a game"), &LibraryController::paste_game},
                     {"analysis_board", tr("Analysis board"), &LibraryController::open_analysis_board}}}};
    if (game == nullptr) {
        view.placeholder = library_.is_loading()
                               ? tr("Loading…")
                               : tr("Every game that you play is kept here. To review one from elsewhere, "
                                    "drop its file on this window, or paste its moves.");
        return view;
    }
    const auto record = game->to_record();
    const bool is_valid = record.has_value();
    if (is_valid) {
        view.preview = BoardScene::from_game(record->game);
    } else {
        view.placeholder = describe(record.error()).translate();
    }
    view.game_actions = {
        {{"review", tr_context("verb", "Review"), &LibraryController::review_game, Emphasis::Main, is_valid},
         {"replay", tr("Replay"), &LibraryController::replay_game, Emphasis::Plain, is_valid}},
        {{"export", tr("Export"), &LibraryController::export_game, Emphasis::Plain, is_valid},
         {"delete", tr("Delete"), &LibraryController::request_delete_game, Emphasis::Plain, true,
          Command::Delete}}};
    return view;
}

LibraryRow LibraryController::get_row(int index) const {
    const StoredGame& game = library_.get_games()[index];
    const PerColor<std::string> names = get_display_names(game.player_names, settings_.theme);
    return {tr("{first} vs {second}", {{"first", names[Color::Black]}, {"second", names[Color::White]}}),
            describe(game.result, game.get_move_count(), names).translate(), format_date(game.date),
            format_board_size(game.board_size)};
}

void LibraryController::review_game() {
    if (const auto record = get_selected_record()) {
        navigator_.open_review(*record);
    }
}

void LibraryController::replay_game() {
    if (const auto record = get_selected_record()) {
        navigator_.open_review(*record, ReviewStart::FirstMove);
    }
}

void LibraryController::export_game() {
    if (const auto record = get_selected_record()) {
        navigator_.open_export(*record);
    }
}

void LibraryController::request_delete_game() {
    if (const StoredGame* game = get_selected_game()) {
        navigator_.open_confirmation({tr("Delete this game?"), tr("It cannot be brought back."), tr("Delete"),
                                      [this, id = game->id] { library_.remove_game(id); }});
    }
}

int LibraryController::get_selected_index() const {
    return std::min(selected_index_, static_cast<int>(library_.get_games().size()) - 1);
}

const StoredGame* LibraryController::get_selected_game() const {
    return library_.get_games().empty() ? nullptr : &library_.get_games()[get_selected_index()];
}

std::optional<GameRecord> LibraryController::get_selected_record() const {
    if (const StoredGame* game = get_selected_game()) {
        if (auto record = game->to_record()) {
            return std::move(*record);
        }
    }
    return std::nullopt;
}

}  // namespace fivefold::render
