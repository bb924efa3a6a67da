#include <algorithm>

#include "render/platform/clipboard.hpp"
#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

/// Move 6 leaves an open three, which G8 or K8 would have blocked.
constexpr std::string_view lost_game = "h8 h9 i8 i9 j8 a1 k8 l8 g8";

struct CoachFixture {
    TemporaryDirectory profile;
    Driver driver{profile.get_path(), {"--opponent", "friend"}};

    void play_moves(std::string_view pos) {
        const auto moves = parse_pos_moves(pos, default_board_size);
        for (const Point point : moves.value()) {
            driver.click(driver.get_pixel_position(point));
        }
    }
};

TEST_CASE_METHOD(CoachFixture,
                 "a hint or a threat mark sets the assisted flag, and a hint gives its reason") {
    play_moves("h8 g8 i8 a1 j8 a3 k8");
    CHECK_FALSE(driver.get_match().was_assisted);
    SECTION("Hint") {
        VirtualGamepad pad(driver);
        pad.press_button(pad_y);
        driver.wait_for_title("Hint: L8 blocks");
        pad.press_button(pad_a);
        CHECK(driver.get_game() == parse_game("h8 g8 i8 a1 j8 a3 k8 l8"));
    }
    SECTION("Show threats") {
        const auto before = driver.take_screenshot();
        driver.click("threats");
        driver.run_frame();
        CHECK((driver.take_screenshot() != before));
    }
    CHECK(driver.get_match().was_assisted);
}

TEST_CASE_METHOD(CoachFixture, "a review opens at the losing move and evaluates an attempt at a better one") {
    play_moves(lost_game);
    driver.click("review");
    driver.wait_for_title("Review: 6. A1 loses");
    CHECK_THAT(driver.get_title(), contains_text("open three"));

    VirtualGamepad pad(driver);
    pad.press_button(SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    CHECK_THAT(driver.get_title(), contains_text("5. J8, Solid"));
    pad.press_button(pad_down);
    pad.press_button(pad_a);
    CHECK_THAT(driver.get_title(), contains_text("Your move, as Ring"));
    CHECK(driver.has_item("better_move"));
    pad.press_button(pad_left);
    pad.press_button(pad_a);
    CHECK_THAT(driver.get_title(), contains_text("G8"));
    driver.wait_until([&] { return driver.get_title().find("thinking") == std::string::npos; });
    CHECK_THAT(driver.get_title(), contains_text("G8 is tougher"));
    CHECK_FALSE(driver.has_item("better_move"));
    CHECK(driver.has_item("explore"));

    pad.press_button(pad_b);
    CHECK_THAT(driver.get_title(), contains_text("6. A1 loses"));
    pad.press_button(pad_start);
    pad.activate_item("play_from_here");
    pad.activate_item("start");
    CHECK(driver.get_game() == parse_game("h8 h9 i8 i9 j8 a1"));
    CHECK(driver.get_match().was_assisted);
    CHECK_THAT(driver.get_title(), contains_text("Your move (solid)"));
}

TEST_CASE_METHOD(CoachFixture,
                 "finished and abandoned games are stored, and deleted only after confirmation") {
    play_moves(lost_game);
    driver.click("new_game");
    play_moves("c3");
    driver.click("new_game");
    driver.click("confirm");
    driver.click("menu");
    driver.click("library");
    const GameLibrary& library = driver.get_model().library;
    driver.wait_until([&] { return !library.is_loading(); });
    CHECK(library.get_games().size() == 2);
    driver.press_key(SDLK_DELETE);
    driver.press_key(SDLK_RETURN);
    CHECK(library.get_games().size() == 2);
    driver.press_key(SDLK_DELETE);
    driver.click("confirm");
    CHECK(library.get_games().size() == 1);
}

TEST_CASE_METHOD(CoachFixture, "closing an analysis board that has stones requires confirmation") {
    driver.click("menu");
    driver.click("library");
    driver.click("analysis_board");
    driver.press_key(SDLK_RETURN);
    driver.press_key(SDLK_ESCAPE);
    CHECK_THAT(driver.get_title(), contains_text("Close the analysis board?"));
    driver.click("confirm");
    CHECK_THAT(driver.get_title(), contains_text("My games"));
}

TEST_CASE_METHOD(CoachFixture, "the analysis board copies its stones, and copies nothing while it is empty") {
    driver.click("menu");
    driver.click("library");
    driver.click("analysis_board");
    set_clipboard_text("unchanged");
    driver.press_key(SDLK_c, KMOD_LCTRL);
    CHECK(get_clipboard_text() == "unchanged");
    play_moves("h8 i9 g7 j10");
    driver.press_key(SDLK_c, KMOD_LCTRL);
    CHECK(parse_record(get_clipboard_text()).value().record.game == parse_game("h8 i9 g7 j10"));
}

TEST_CASE("a game is imported from an argument, a drop or the clipboard, and exported to the clipboard") {
    const TemporaryDirectory directory;
    const auto path = directory.get_path() / "my game.SGF";
    directory.write_file(path, "(;GM[4]SZ[15];B[hh];W[ig])");
    Driver driver(directory.get_path(), {path.string()});
    driver.wait_for_title("2. I9, Ring");
    driver.click("export");
    driver.press_key(SDLK_UP);
    for (const SDL_Keycode key : {SDLK_RIGHT, SDLK_RIGHT}) {
        driver.press_key(key);
    }
    driver.click("copy");
    CHECK(get_clipboard_text().starts_with("h8i9"));

    set_clipboard_text("1. C3 D4 2. E5");
    driver.press_key(SDLK_v, KMOD_LCTRL);
    driver.wait_for_title("3. E5, Solid");

    directory.write_file(path, "(;GM[4]SZ[15];B[hh];W[i");
    driver.drop_file(path);
    driver.wait_for_title("Cannot open the game");
}

TEST_CASE("an export overwrites a file only after confirmation") {
    const TemporaryDirectory directory;
    const std::string home = SDL_getenv("HOME") != nullptr ? SDL_getenv("HOME") : "";
    SDL_setenv("HOME", directory.get_path().c_str(), 1);
    SDL_setenv("XDG_CONFIG_HOME", directory.get_path().c_str(), 1);
    directory.write_file("game.pos", "h8i9");
    Driver driver(directory.get_path() / "profile", {(directory.get_path() / "game.pos").string()});
    driver.wait_for_title("Review");
    const std::string name = suggest_file_name({parse_game("h8i9")}, RecordFormat::Sgf);
    directory.write_file(name, "existing content");

    driver.click("export");
    driver.click("save");
    driver.wait_for_title("Replace the file?");
    CHECK(directory.read_file(name) == "existing content");
    driver.click("confirm");
    driver.wait_for_title("Review");
    CHECK(parse_record(directory.read_file(name)).value().record.game == parse_game("h8i9"));
    SDL_setenv("HOME", home.c_str(), 1);
}

TEST_CASE("a puzzle refutes a wrong move, accepts the solution, and is saved as assisted") {
    const TemporaryDirectory profile;
    {
        Driver driver(profile.get_path());
        const coach::Puzzle puzzle = driver.get_model().puzzles.get_puzzles().front();
        driver.click("puzzles");
        driver.press_key(SDLK_RETURN);
        const auto points = puzzle.game.get_board().get_points();
        driver.click(driver.get_pixel_position(*std::ranges::find_if(points, [&](Point point) {
            return puzzle.game.is_legal_move(point) &&
                   puzzle.game.get_board().find_winning_lines(point, puzzle.game.get_color_to_move()).empty();
        })));
        driver.wait_for_title("is not it");
        driver.press_key(SDLK_z, KMOD_LCTRL);
        driver.click(driver.get_pixel_position(puzzle.solution.front()));
        driver.wait_for_title("Solved");
        CHECK(driver.get_focused_id() == "next_puzzle");
    }
    CHECK(Driver(profile.get_path()).get_model().puzzles.get_status(0) == coach::PuzzleStatus::Assisted);
}

}  // namespace
}  // namespace fivefold::render
