#include "engine/levels/engine.hpp"
#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

const std::vector<std::string> two_player_flags{"--opponent", "friend"};
const std::vector<std::string> easy_computer_flags{"--opponent", "computer", "--level", "easy"};

/// Plays Hard's moves with `place_stone` until the game is over.
void play_until_win(Driver& driver, const std::function<void(Point)>& place_stone) {
    engine::Engine hard;
    engine::Random random(3);
    while (!driver.get_game().is_over()) {
        const int before = driver.get_game().get_move_count();
        place_stone(hard.choose_move(engine::Position(driver.get_game()), {Level::Hard}, random));
        REQUIRE(driver.get_game().get_move_count() == before + 1);
        driver.wait_until([&] { return !driver.get_match().is_computer_turn(); });
    }
    CHECK_THAT(driver.get_title(),
               contains_text("You win - " + describe_winning_lines(driver.get_game()).format_english()));
    CHECK(driver.get_model().profile.wins->get_record({Level::Easy}, 15) ==
          WinRecord{1, driver.get_game().get_move_count()});
}

/// Returns a function that moves the cursor to a point and accepts. `buttons` is up, down, left, right,
/// accept.
template <class Button>
std::function<void(Point)> make_cursor_placer(std::function<void(Button)> press,
                                              std::array<Button, 5> buttons) {
    return [=, cursor = get_center_point(default_board_size)](Point point) mutable {
        for (; cursor.y != point.y; cursor.y += point.y > cursor.y ? 1 : -1) {
            press(buttons[point.y > cursor.y ? 1 : 0]);
        }
        for (; cursor.x != point.x; cursor.x += point.x > cursor.x ? 1 : -1) {
            press(buttons[point.x > cursor.x ? 3 : 2]);
        }
        press(buttons[4]);
    };
}

TEST_CASE("a complete game is played from the menu by keyboard") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    for (const SDL_Keycode key :
         {SDLK_UP, SDLK_UP, SDLK_UP, SDLK_LEFT, SDLK_TAB, SDLK_TAB, SDLK_TAB, SDLK_RETURN}) {
        driver.press_key(key);
    }
    CHECK_THAT(driver.get_title(), contains_text("Your move (solid)"));
    play_until_win(driver,
                   make_cursor_placer<SDL_Keycode>([&](SDL_Keycode key) { driver.press_key(key); },
                                                   {SDLK_UP, SDLK_DOWN, SDLK_LEFT, SDLK_RIGHT, SDLK_SPACE}));
}

TEST_CASE("a complete game is played from the menu by gamepad") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    VirtualGamepad pad(driver);
    pad.press_button(pad_up, 3);
    pad.press_button(pad_left);
    pad.activate_item("start");
    play_until_win(
        driver, make_cursor_placer<SDL_GameControllerButton>([&](auto button) { pad.press_button(button); },
                                                             {pad_up, pad_down, pad_left, pad_right, pad_a}));
    driver.advance_time(std::chrono::seconds(1));
    pad.activate_item("new_game");
    CHECK(driver.get_game().get_move_count() == 0);
    CHECK(driver.get_model().session.get_tally().win_counts[human_player] == 1);
}

TEST_CASE("a complete game is played from the menu by mouse or touch, at any window size") {
    const bool is_touch = GENERATE(false, true);
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--level", "easy"});
    const auto press_pointer = [&](Vec position) {
        is_touch ? driver.tap(position) : driver.click(position);
    };
    driver.resize_window(is_touch ? 600 : 1920, 1080);
    press_pointer(driver.get_pixel_position("start"));
    play_until_win(driver, [&](Point point) { press_pointer(driver.get_pixel_position(point)); });
}

TEST_CASE("an overline wins, is announced with the theme's colour name, and cannot be undone") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--opponent", "friend", "--theme", "classic", "--size", "13"});
    const Game game = parse_game("a13 a1 b13 c1 c13 e1 e13 g1 f13 i1 d13", 13);
    for (const Point point : game.get_moves()) {
        driver.click(driver.get_pixel_position(point, 13));
    }
    CHECK(driver.get_title() == "Black wins - Six in a row, horizontal, A13 to F13. - Fivefold");
    driver.press_key(SDLK_z, KMOD_LCTRL);
    CHECK(driver.get_game() == game);
}

TEST_CASE("the computer moves first after a delay if the player is White") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--opponent", "computer", "--side", "second"});
    driver.press_key(SDLK_RETURN);
    driver.advance_time(Milliseconds(200));
    CHECK(driver.get_game().get_move_count() == 0);
    driver.wait_for_title("Your move (ring)");
    CHECK(driver.get_game().get_move_count() == 1);
}

TEST_CASE("the move of a cancelled search is never played") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), easy_computer_flags);
    driver.press_key(SDLK_RETURN);
    driver.advance_time(Milliseconds(100));
    SECTION("after Undo") {
        driver.press_key(SDLK_z, KMOD_LCTRL);
    }
    SECTION("after New game") {
        driver.queue_click(driver.get_pixel_position("new_game"));
        driver.run_frame();
        driver.click("confirm");
    }
    driver.advance_time(std::chrono::seconds(3));
    CHECK(driver.get_game().get_move_count() == 0);
    CHECK_THAT(driver.get_title(), contains_text("Your move (solid)"));

    // Easy replies near the stones, so a stale reply to h8 would be far from this corner.
    driver.click(driver.get_pixel_position(Point{0, 0}));
    driver.wait_until([&] { return driver.get_game().get_move_count() == 2; });
    const Point reply = driver.get_game().get_moves().back();
    CHECK(std::max(reply.x, reply.y) <= 3);
}

TEST_CASE("Show threats sets the assisted flag only once it has marked a threat") {
    const TemporaryDirectory profile;
    Profile(profile.get_path()).set_setting(&Settings::should_show_threats, true);
    Driver driver(profile.get_path(), two_player_flags);
    for (const char* name : {"h8", "a1", "i8", "a15"}) {
        driver.click(driver.get_pixel_position(parse_point(name)));
    }
    driver.advance_time(Milliseconds(100));
    CHECK_FALSE(driver.get_match().was_assisted);
    const bool is_hidden = GENERATE(false, true);
    if (is_hidden) {
        driver.click("threats");
    }
    driver.click(driver.get_pixel_position(parse_point("j8")));
    CHECK(driver.get_match().was_assisted == !is_hidden);
}

TEST_CASE("the window's size is saved, and clamped to the display") {
    const TemporaryDirectory profile;
    const auto get_size_after_restart = [&] {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
        App app({.profile_directory = profile.get_path()}, 1);
        return std::pair(app.get_window().get_pixel_size().x, app.get_window().get_pixel_size().y);
    };
    Driver(profile.get_path()).resize_window(900, 600);
    CHECK(get_size_after_restart() == std::pair(900.0F, 600.0F));

    Profile(profile.get_path()).set_setting(&Settings::window, {5000, 1});
    CHECK(get_size_after_restart() == std::pair(1024.0F, 560.0F));  // The dummy display is 1024×768.
}

TEST_CASE("Continue has the focus after a quit, and resumes the game with its assisted flag") {
    const TemporaryDirectory profile;
    Game before;
    {
        Driver driver(profile.get_path(), easy_computer_flags);
        driver.press_key(SDLK_RETURN);
        driver.press_key(SDLK_z, KMOD_LCTRL);
        driver.press_key(SDLK_RETURN);
        before = driver.get_game();
    }
    Driver driver(profile.get_path());
    CHECK(driver.get_focused_id() == "continue");
    driver.press_key(SDLK_RETURN);
    CHECK(driver.get_game() == before);
    CHECK(driver.get_match().was_assisted);
    driver.wait_for_title("Your move");
    CHECK(driver.get_game().get_move_count() == 2);
}

TEST_CASE("a flag that would replace an unfinished game requires confirmation") {
    const TemporaryDirectory profile;
    Driver(profile.get_path(), two_player_flags).press_key(SDLK_RETURN);
    Driver driver(profile.get_path(), easy_computer_flags);
    CHECK_THAT(driver.get_title(), contains_text("Abandon the game in progress?"));
    SECTION("and Enter keeps it") {
        driver.press_key(SDLK_RETURN);
        CHECK(driver.get_focused_id() == "continue");
        CHECK(driver.get_game() == parse_game("h8"));
    }
    SECTION("and Abandon starts the new one") {
        driver.click("confirm");
        CHECK(driver.get_game().get_move_count() == 0);
        CHECK(driver.get_match().computer == Difficulty{Level::Easy});
        CHECK(driver.get_match().state.get_color(computer_player) == Color::White);
    }
}

TEST_CASE("Settings clears the saved wins only after confirmation") {
    const TemporaryDirectory profile;
    Profile(profile.get_path()).wins.modify([](WinRecords& records) { records.add_win({}, 15, 9); });
    Driver driver(profile.get_path());
    VirtualGamepad pad(driver);
    pad.activate_item("settings");
    pad.activate_item("clear_wins");
    pad.press_button(pad_b);
    CHECK(driver.get_model().profile.wins->by_category.size() == 1);
    pad.activate_item("clear_wins");
    pad.activate_item("confirm");
    CHECK(driver.get_model().profile.wins->by_category.empty());
}

TEST_CASE("an unwritable profile shows a warning, and play continues") {
    const TemporaryDirectory directory;
    directory.write_file("file", "");
    Driver driver(directory.get_path() / "file" / "profile", two_player_flags);
    driver.press_key(SDLK_RETURN);
    driver.wait_until([&] { return !driver.get_notification().empty(); });
    CHECK_THAT(driver.get_notification(), contains_text("cannot save"));
    driver.press_key(SDLK_UP);
    driver.press_key(SDLK_RETURN);
    CHECK(driver.get_game() == parse_game("h8 h9"));

    driver.press_key(SDLK_ESCAPE);
    driver.advance_time(std::chrono::seconds(30));
    CHECK_THAT(driver.get_notification(), contains_text("cannot save"));
    std::filesystem::remove(directory.get_path() / "file");
    driver.wait_until([&] { return driver.get_notification().empty(); });
    CHECK(Profile(directory.get_path() / "file" / "profile")
              .unfinished->match.value_or(LocalMatch{})
              .get_game() == parse_game("h8 h9"));
}

}  // namespace
}  // namespace fivefold::render
