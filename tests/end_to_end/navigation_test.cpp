#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/pseudo_locale.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

/// My games, with rows "0 vs Bo" to "299 vs Bo".
struct LongListFixture {
    LongListFixture() {
        constexpr int row_count = 300;
        GameLibrary& library = driver.get_model().library;
        for (int index = 0; index < row_count; ++index) {
            library.put_game(std::to_string(index), {.game = parse_game("h8"),
                                                     .date = Date(std::chrono::days(row_count - index)),
                                                     .player_names = {{std::to_string(index), "Bo"}}});
        }
        driver.click("library");
        driver.wait_until([&] { return !library.is_loading() && driver.has_item("games"); });
    }

    /// Whether the row's text is visible inside the list's selected item.
    bool is_row_selected(int index) {
        const auto& texts = driver.get_drawn_texts();
        const auto row = std::ranges::find(texts, std::to_string(index) + " vs Bo", &DrawnText::text);
        return row != texts.end() && driver.get_item_rect("games").contains(row->bounds.get_center());
    }

    TemporaryDirectory profile;
    Driver driver{profile.get_path()};
};

TEST_CASE_METHOD(LongListFixture,
                 "the arrows, Home, End and Page Down move a list's selection and scroll to it") {
    for (int index = 1; index <= 20; ++index) {
        driver.press_key(SDLK_DOWN);
        REQUIRE(is_row_selected(index));
    }
    driver.press_key(SDLK_END);
    CHECK(is_row_selected(299));
    driver.press_key(SDLK_UP);
    CHECK(is_row_selected(298));
    driver.press_key(SDLK_HOME);
    CHECK(is_row_selected(0));
    driver.press_key(SDLK_PAGEDOWN);
    CHECK(is_row_selected(9));
}

TEST_CASE_METHOD(LongListFixture, "a list is one tab stop, and keeps its selection when the focus returns") {
    driver.press_key(SDLK_DOWN);
    driver.press_key(SDLK_TAB);
    CHECK(driver.get_focused_id() == "open_file");
    driver.press_key(SDLK_UP);
    CHECK(driver.get_focused_id() == "games");
    CHECK(is_row_selected(1));
    driver.press_key(SDLK_TAB, KMOD_LSHIFT);
    CHECK(driver.get_focused_id() == "back");
    driver.press_key(SDLK_TAB);
    driver.press_key(SDLK_RIGHT);  // No button is in the same row.
    CHECK(driver.get_focused_id() == "review");
}

TEST_CASE_METHOD(LongListFixture, "a drag scrolls a list, and a tap selects the row under it") {
    const Rect first_row = driver.get_item_rect("games");
    const float pitch = first_row.h + 6;
    const auto get_row_position = [&](float row) {
        return Vec{first_row.x + 50, first_row.get_center().y + row * pitch};
    };
    driver.queue_finger(SDL_FINGERDOWN, get_row_position(6));
    for (const float row : {5.0F, 3.0F, 1.0F}) {
        driver.queue_finger(SDL_FINGERMOTION, get_row_position(row));
    }
    driver.queue_finger(SDL_FINGERUP, get_row_position(1));
    driver.run_frame();
    CHECK_FALSE(driver.is_text_drawn("4 vs Bo"));
    driver.tap(get_row_position(2));
    CHECK(is_row_selected(7));
}

TEST_CASE("a drag that starts on a puzzle scrolls the grid and opens nothing") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    driver.resize_window(600, 1000);
    driver.click("puzzles");
    for (const SDL_Keycode key : {SDLK_UP, SDLK_DOWN, SDLK_DOWN, SDLK_DOWN}) {
        driver.press_key(key);
    }
    const Vec start = driver.get_pixel_position("puzzles");
    driver.queue_finger(SDL_FINGERDOWN, start);
    driver.queue_finger(SDL_FINGERMOTION, {start.x, start.y - 20});
    driver.queue_finger(SDL_FINGERUP, {start.x, start.y - 20});
    driver.run_frame();
    REQUIRE(driver.get_title() == "Puzzles - Fivefold");
    CHECK(driver.get_pixel_position("puzzles").y < start.y);
}

TEST_CASE("a dialog confines the focus and the pointer, and closing it restores the focus") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--opponent", "friend"});
    driver.press_key(SDLK_RETURN);
    const Vec free_point = driver.get_pixel_position(parse_point("a1"));
    driver.click("new_game");
    driver.click(free_point);
    CHECK(driver.get_game().get_move_count() == 1);
    for (const char* expected_id : {"confirm", "cancel", "confirm"}) {
        driver.press_key(SDLK_TAB);
        CHECK(driver.get_focused_id() == expected_id);
    }
    driver.press_key(SDLK_ESCAPE);
    CHECK(driver.get_focused_id() == "new_game");
}

TEST_CASE("a click on no item leaves the focus where it is") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--opponent", "friend"});
    driver.click({1000, 60});
    driver.press_key(SDLK_RETURN);
    CHECK(driver.get_game() == parse_game("h8"));
}

TEST_CASE("Tab and Shift+Tab cycle through the whole menu") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    const auto modifier = GENERATE(KMOD_NONE, KMOD_LSHIFT);
    std::string visited_ids;
    for (int count = 0; count < 20; ++count) {
        driver.press_key(SDLK_TAB, modifier);
        visited_ids += "<" + driver.get_focused_id() + ">";
    }
    for (const char* id :
         {"computer", "friend", "online", "puzzles", "library", "help", "settings", "quit"}) {
        CHECK_THAT(visited_ids, contains_text("<" + std::string(id) + ">"));
    }
}

TEST_CASE("Down scrolls to text that has no item beside it") {
    const PseudoLocale locale;
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    driver.resize_window(800, 600);
    driver.click("help");
    driver.press_key(SDLK_HOME);  // The bottom bar switches to the keyboard.
    const auto top = driver.take_screenshot();
    driver.press_key(SDLK_DOWN);
    CHECK((driver.take_screenshot() != top));
    driver.press_key(SDLK_UP);
    CHECK((driver.take_screenshot() == top));
}

}  // namespace
}  // namespace fivefold::render
