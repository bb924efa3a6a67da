#include "render/controllers/home_controller.hpp"
#include "render/controllers/library_controller.hpp"
#include "render/controllers/puzzle_controllers.hpp"
#include "render/controllers/review_controller.hpp"
#include "tests/controllers/headless_app.hpp"

namespace fivefold::render {
namespace {

TEST_CASE_METHOD(HeadlessApp, "Back closes a page, but never the home page") {
    run_action<HomeController>("settings");
    CHECK(controller.get_view().window_title == "Settings - Fivefold");
    send_command(Command::Back);
    send_command(Command::Back);
    CHECK(controller.get_view().window_title == "Fivefold");
    CHECK_FALSE(navigator.has_quit());
}

TEST_CASE_METHOD(HeadlessApp, "the desktop's reduced-motion setting disables animation") {
    CHECK(controller.get_view().board_settings.is_animated);
    controller.query_desktop_settings();
    wait_until([&] { return !controller.get_view().board_settings.is_animated; });
    CHECK_FALSE(profile.settings->is_motion_reduced);
}

TEST_CASE_METHOD(HeadlessApp, "a notification expires at the next update time") {
    model.notifier.show_notification("Text");
    advance_time();
    now = controller.get_next_update_time();
    advance_time(Milliseconds(-1));
    CHECK(get_notification() == "Text");
    advance_time(Milliseconds(1));
    CHECK(get_notification().empty());
}

TEST_CASE_METHOD(HeadlessApp, "a game from any source replaces the open review", "[threads]") {
    clipboard = "h8";
    send_command(Command::Paste);
    wait_for_title("1. H8");
    controller.handle_input({Device::Mouse, TextDropEvent{"h8i9"}});
    wait_for_title("2. I9");
    directory.write_file("dropped.pos", "h8i9g7");
    controller.handle_input({Device::Mouse, FileDropEvent{directory.get_path() / "dropped.pos"}});
    wait_for_title("3. G7");
    directory.write_file("chosen.pos", "h8i9g7a1");
    file_dialog_result = directory.get_path() / "chosen.pos";
    model.importer.choose_file();
    wait_for_title("4. A1");
    CHECK(navigator.get_stack().size() == 2);
}

TEST_CASE_METHOD(HeadlessApp, "an import error names its source and its cause") {
    clipboard = "Dear Ann,";
    send_command(Command::Paste);
    wait_for_title("Cannot open the game");
    const DialogView view = get_top<DialogController>().get_view();
    CHECK_THAT(view.text, contains_text("The clipboard does not hold a game. It does not start like a game"));
    CHECK(view.actions.at(0).size() == 1);
}

TEST_CASE_METHOD(HeadlessApp, "Save as adds the format's extension, and shows a file dialog error",
                 "[threads]") {
    navigator.open_export({parse_game("h8i9")});
    auto& dialog = get_top<ExportController>();
    dialog.select_format(static_cast<int>(RecordFormat::Pos));
    file_dialog_result = make_error(FileDialogError{.exit_code = 3});
    run_action<DialogController>("save_as");
    wait_until([&] { return dialog.get_view().note_tone == Tone::Bad; });
    CHECK(dialog.get_view().note == "The file dialog failed: zenity exited with status 3.");

    file_dialog_result = directory.get_path() / "game";
    run_action<DialogController>("save_as");
    wait_until([&] { return !navigator.get_top().is_dialog(); });
    CHECK(directory.read_file("game.pos").starts_with("h8i9"));
    CHECK_THAT(get_notification(), contains_text("game.pos"));
}

TEST_CASE_METHOD(HeadlessApp, "deleting the last game of the library selects the one before it") {
    model.library.put_game("new",
                           {parse_game("h8"), Date(std::chrono::days(2)), {{"You", "Computer (Hard)"}}});
    model.library.put_game("old", {parse_game("h8i9"), Date(std::chrono::days(1))});
    navigator.open_library();
    wait_until([&] { return !model.library.is_loading(); });
    auto& library = get_top<LibraryController>();
    CHECK(library.get_row(1).players == "Solid vs Ring");
    library.select_game(1);
    library.request_delete_game();
    run_action<DialogController>("confirm");
    CHECK(library.get_view().row_count == 1);
    CHECK(library.get_view().selected_index == 0);
    CHECK(library.get_row(0).players == "You vs Computer (Hard)");
}

TEST_CASE_METHOD(HeadlessApp, "an analysis board stays in exploration when it is rewound or cleared") {
    navigator.open_review({});
    auto& board = get_top<ReviewController>();
    board.place_stone(parse_point("h8"));
    board.step_back();
    board.step_back();
    CHECK(board.get_view().is_board_primary);
    board.go_to_last_ply();
    CHECK(board.get_view().scene.last_move == parse_point("h8"));
    board.return_to_game();
    CHECK(board.get_view().is_board_primary);
    send_command(Command::Back);
    CHECK(navigator.get_stack().size() == 1);
}

TEST_CASE_METHOD(HeadlessApp, "Back leaves a variation before it closes the review") {
    navigator.open_review({parse_game("h8i9")});
    auto& review = get_top<ReviewController>();
    review.place_stone(parse_point("a1"));
    send_command(Command::Back);
    CHECK(review.get_view().scene.last_move == parse_point("i9"));
    send_command(Command::Back);
    CHECK(navigator.get_stack().size() == 1);
}

TEST_CASE_METHOD(HeadlessApp, "Play from here starts an assisted game with the colour to move") {
    navigator.open_review({parse_game("h8i9g7")});
    run_action<ReviewController>("play_from_here");
    run_action<DialogController>("start");
    CHECK(get_match().get_game() == parse_game("h8i9g7"));
    CHECK(get_match().was_assisted);
    CHECK(get_top<PlayController>().get_view().color_to_place == Color::White);
    CHECK(navigator.get_stack().size() == 2);
}

TEST_CASE_METHOD(HeadlessApp, "a solved puzzle plays the win sound, and the list advances to the next one") {
    navigator.open_puzzle_list();
    auto& list = get_top<PuzzleListController>();
    list.open_puzzle(0);
    advance_time();
    get_top<PlayController>().place_stone(model.puzzles.get_puzzles().front().solution.front());
    wait_until([&] { return std::ranges::count(sounds, Sound::Win) > 0; });
    CHECK(sounds == std::vector{Sound::Stone, Sound::Win});
    CHECK(list.get_view().puzzles.at(0) == coach::PuzzleStatus::Solved);
    CHECK(list.get_view().next_puzzle_index == 1);
}

}  // namespace
}  // namespace fivefold::render
