#include "render/board/board_widget.hpp"
#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

struct TwoPlayerFixture {
    TemporaryDirectory profile;
    Driver driver{profile.get_path(), {"--opponent", "friend"}};

    std::string get_moves() { return to_pos_text(driver.get_game().get_moves(), default_board_size); }
};

TEST_CASE_METHOD(TwoPlayerFixture,
                 "arrow keys clamp the cursor to the board, and Home and End move it to the edges") {
    for (int i = 0; i < 20; ++i) {
        driver.queue_key(SDLK_UP);
    }
    for (const SDL_Keycode key :
         {SDLK_END, SDLK_RIGHT, SDLK_RETURN, SDLK_HOME, SDLK_LEFT, SDLK_SPACE, SDLK_RETURN}) {
        driver.queue_key(key);
    }
    driver.run_frame();
    CHECK(get_moves() == "o15a15");
}

TEST_CASE_METHOD(TwoPlayerFixture,
                 "Tab and Start focus the buttons, and Back focuses the board before it closes the page") {
    VirtualGamepad pad(driver);
    pad.press_button(pad_a);
    driver.press_key(SDLK_TAB);
    CHECK(driver.get_focused_id() == "undo");
    driver.press_key(SDLK_RETURN);
    driver.press_key(SDLK_RETURN);
    CHECK(get_moves().empty());
    driver.press_key(SDLK_ESCAPE);
    pad.press_button(pad_a);
    pad.press_button(pad_start);
    CHECK(driver.get_focused_id() == "undo");
    pad.press_button(pad_b, 2);
    CHECK(driver.get_focused_id() == "continue");
}

TEST_CASE("the press that starts a game places no stone") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    SECTION("a held key") {
        driver.press_key(SDLK_RETURN);
        driver.queue_key(SDLK_RETURN, KMOD_NONE, true);
    }
    SECTION("a double click where the board will be") {
        const Vec start{680, driver.get_pixel_position("start").y};
        driver.click(start);
        driver.queue_click(start);
    }
    driver.run_frame();
    CHECK_THAT(driver.get_title(), contains_text("Your move"));
    CHECK(driver.get_game().get_move_count() == 0);
}

TEST_CASE_METHOD(TwoPlayerFixture, "a double click on a dialog's button places no stone under it") {
    driver.press_key(SDLK_RETURN);
    driver.click("new_game");
    const Vec cancel = driver.get_pixel_position("cancel");
    driver.click(cancel);
    driver.queue_click(cancel);
    driver.run_frame();
    CHECK(get_moves() == "h8");
    driver.click(cancel);
    CHECK(driver.get_game().get_move_count() == 2);
}

TEST_CASE_METHOD(TwoPlayerFixture, "the press that wins does not also start the next game") {
    for (int column = 0; column < 4; ++column) {
        for (const SDL_Keycode key : {SDLK_RETURN, SDLK_DOWN, SDLK_RETURN, SDLK_UP, SDLK_RIGHT}) {
            driver.queue_key(key);
        }
    }
    driver.queue_key(SDLK_RETURN);
    driver.queue_key(SDLK_RETURN);
    driver.advance_time(std::chrono::seconds(1));
    CHECK(driver.get_game().get_winner() == Color::Black);
    CHECK(driver.get_focused_id() == "new_game");
    driver.press_key(SDLK_RETURN);
    CHECK(get_moves().empty());
    driver.press_key(SDLK_RETURN);
    CHECK(get_moves() == "h8");
}

TEST_CASE_METHOD(TwoPlayerFixture,
                 "no click or tap is lost in a slow frame, and a second finger is ignored") {
    driver.queue_click(driver.get_pixel_position(parse_point("a1")));
    driver.queue_click(driver.get_pixel_position(parse_point("o15")));
    driver.queue_finger(SDL_FINGERDOWN, driver.get_pixel_position(parse_point("c3")), 1);
    driver.queue_finger(SDL_FINGERDOWN, driver.get_pixel_position(parse_point("k3")), 2);
    driver.queue_finger(SDL_FINGERUP, driver.get_pixel_position(parse_point("k3")), 2);
    driver.queue_finger(SDL_FINGERUP, driver.get_pixel_position(parse_point("c3")), 1);
    driver.run_frame();
    CHECK(get_moves() == "a1o15c3");
}

TEST_CASE_METHOD(TwoPlayerFixture, "with press-twice placing, only a second press on the same point places") {
    driver.get_model().profile.set_setting(&Settings::should_confirm_moves, true);
    driver.tap(driver.get_pixel_position(parse_point("c3")));
    driver.tap(driver.get_pixel_position(parse_point("d4")));
    CHECK(get_moves().empty());
    driver.tap(driver.get_pixel_position(parse_point("d4")));
    CHECK(get_moves() == "d4");
}

TEST_CASE_METHOD(TwoPlayerFixture, "two gamepads control one board, and X undoes one stone") {
    VirtualGamepad first_pad(driver);
    first_pad.press_button(pad_a);
    VirtualGamepad second_pad(driver);
    second_pad.press_button(pad_right);
    second_pad.press_button(pad_a);
    CHECK(get_moves() == "h8i8");
    first_pad.press_button(pad_x);
    CHECK(get_moves() == "h8");
}

TEST_CASE_METHOD(TwoPlayerFixture, "a held stick repeats, and a deflection within the dead zone is ignored") {
    VirtualGamepad pad(driver);
    pad.set_stick(0.25F, -0.2F);
    driver.advance_time(std::chrono::seconds(2));
    pad.press_button(pad_a);
    pad.set_stick(-1, 0.3F);
    driver.advance_time(std::chrono::seconds(2));
    pad.set_stick(0, 0);
    pad.press_button(pad_a);
    CHECK(get_moves() == "h8a8");
}

TEST_CASE_METHOD(TwoPlayerFixture, "unplugging a gamepad leaves no direction held") {
    VirtualGamepad(driver).set_button(pad_up);
    driver.advance_time(std::chrono::seconds(2));
    driver.press_key(SDLK_RETURN);
    CHECK(get_moves() == "h9");
}

TEST_CASE_METHOD(TwoPlayerFixture, "a shortcut does nothing while an extra modifier is held") {
    const auto extra_modifier = GENERATE(KMOD_LSHIFT, KMOD_RALT, KMOD_LGUI);
    driver.press_key(SDLK_RETURN);
    for (const SDL_Keycode key : {SDLK_z, SDLK_q}) {
        driver.press_key(key, static_cast<SDL_Keymod>(KMOD_LCTRL | extra_modifier));
    }
    driver.press_key(SDLK_RETURN, static_cast<SDL_Keymod>(KMOD_LALT | KMOD_LCTRL));
    driver.press_key(SDLK_TAB, static_cast<SDL_Keymod>(KMOD_LSHIFT | KMOD_LALT));
    driver.press_key(SDLK_F11, extra_modifier);
    CHECK(get_moves() == "h8");
    CHECK(driver.get_focused_id() == BoardWidget::id);
    CHECK_FALSE(driver.get_navigator().has_quit());
    CHECK_FALSE(driver.get_model().profile.settings->is_full_screen);

    driver.press_key(SDLK_z, static_cast<SDL_Keymod>(KMOD_RCTRL | KMOD_CAPS | KMOD_NUM));
    CHECK(get_moves().empty());
}

constexpr VirtualGamepadOptions dualshock_4{.vendor_id = 0x054c, .product_id = 0x09cc};
constexpr VirtualGamepadOptions switch_pro{.vendor_id = 0x057e, .product_id = 0x2009};
constexpr VirtualGamepadOptions xbox_360{.vendor_id = 0x045e, .product_id = 0x028e};

/// The label drawn before `action` in the bottom bar, which is drawn last.
std::string get_hint_label(const Driver& driver, std::string_view action) {
    const std::vector<DrawnText>& texts = driver.get_drawn_texts();
    const auto found = std::ranges::find(texts.rbegin(), texts.rend(), action, &DrawnText::text);
    return texts.rend() - found > 1 ? std::next(found)->text : "";
}

TEST_CASE_METHOD(TwoPlayerFixture,
                 "the bottom bar shows the button labels of the gamepad that was last used") {
    VirtualGamepad playstation(driver, dualshock_4);
    VirtualGamepad nintendo(driver, switch_pro);
    VirtualGamepad xbox(driver, xbox_360);
    const auto get_labels = [&](VirtualGamepad& pad) {
        pad.press_button(pad_up);
        std::string labels;
        for (const char* action : {"Place", "Menu", "Undo", "Hint", "Buttons"}) {
            labels += get_hint_label(driver, action) + " ";
        }
        return labels;
    };
    CHECK(get_labels(playstation) == "× ○ □ △ Options ");
    CHECK(get_labels(nintendo) == "A B X Y + ");
    CHECK(get_labels(xbox) == "A B X Y Start ");
}

TEST_CASE("the Controls page shows the labels of the connected gamepad") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    const VirtualGamepad pad(driver, dualshock_4);
    driver.click("help");
    driver.press_key(SDLK_RIGHT);
    CHECK(driver.is_text_drawn("□"));
    CHECK(driver.is_text_drawn("L1, R1"));
    CHECK_FALSE(driver.is_text_drawn("X"));
}

TEST_CASE("the interface font has the PlayStation button symbols") {
    FontCache fonts;
    for (const char32_t symbol : {U'×', U'○', U'□', U'△'}) {
        CHECK(TTF_GlyphIsProvided32(fonts.get_font(U'A', FontWeight::Semibold), symbol) != 0);
    }
}

TEST_CASE_METHOD(TwoPlayerFixture, "an axis whose neutral value is off centre does not move the cursor") {
    VirtualGamepad wheel(driver, {.initial_y = 1});
    for (const float pedal_value : {0.5F, 0.0F, -1.0F, 0.0F, 1.0F}) {
        wheel.set_stick(0, pedal_value);
    }
    driver.advance_time(std::chrono::seconds(2));
    wheel.set_stick(1, 1);
    wheel.set_stick(0, 1);
    wheel.press_button(pad_a);
    CHECK(get_moves() == "i8");
}

TEST_CASE_METHOD(TwoPlayerFixture, "a stick that is deflected on connection is enabled once it is centred") {
    VirtualGamepad pad(driver, {.initial_y = 1});
    pad.set_stick(0, 0);
    driver.advance_time(std::chrono::seconds(2));
    pad.set_stick(0, 1);
    pad.set_stick(0, 0);
    pad.press_button(pad_a);
    CHECK(get_moves() == "h7");
}

TEST_CASE_METHOD(TwoPlayerFixture, "an axis that stays off centre stops repeating") {
    VirtualGamepad pad(driver);
    pad.set_stick(0, 1);
    driver.advance_time(std::chrono::seconds(11));
    driver.press_key(SDLK_UP);
    driver.advance_time(std::chrono::seconds(1));
    driver.press_key(SDLK_RETURN);
    CHECK(get_moves() == "h2");
}

TEST_CASE("the mouse wheel steps through a review") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    driver.drop_text({"h8i9g7"});
    driver.wait_for_title("3. G7");
    driver.scroll_wheel(1);
    CHECK_THAT(driver.get_title(), contains_text("2. I9"));
    driver.scroll_wheel(0);
    driver.scroll_wheel(0.25F);
    driver.scroll_wheel(0.25F);
    driver.scroll_wheel(-0.5F);
    CHECK_THAT(driver.get_title(), contains_text("2. I9"));
    driver.scroll_wheel(-1);
    CHECK_THAT(driver.get_title(), contains_text("3. G7"));
}

TEST_CASE("the mouse wheel scrolls the list under the pointer, up to its ends") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    for (int index = 0; index < 30; ++index) {
        driver.get_model().library.put_game(std::to_string(index),
                                            {.game = parse_game("h8"),
                                             .date = Date(std::chrono::days(30 - index)),
                                             .player_names = {{std::to_string(index), "Bo"}}});
    }
    driver.click("library");
    driver.wait_until([&] { return !driver.get_model().library.is_loading() && driver.has_item("games"); });
    driver.move_mouse({1, 1});
    driver.scroll_wheel(-100);
    CHECK(driver.is_text_drawn("0 vs Bo"));
    driver.move_mouse(driver.get_pixel_position("games"));
    driver.scroll_wheel(-100);
    CHECK_FALSE(driver.is_text_drawn("0 vs Bo"));
    CHECK(driver.is_text_drawn("29 vs Bo"));
    driver.scroll_wheel(100);
    CHECK(driver.is_text_drawn("0 vs Bo"));
}

}  // namespace
}  // namespace fivefold::render
