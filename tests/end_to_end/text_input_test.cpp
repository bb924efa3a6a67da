#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

struct TextDialogFixture {
    TextDialogFixture() {
        driver.get_navigator().open_text_input({"Heading", "", "", "Save", [this](const std::string& text) {
                                                    submitted_text = text;
                                                    return Result<void, Message>();
                                                }});
        driver.press_key(SDLK_END);
    }

    std::string submit_text() {
        driver.click("submit");
        return submitted_text;
    }

    std::string submitted_text = "not submitted";
    TemporaryDirectory profile;
    Driver driver{profile.get_path()};
};

TEST_CASE_METHOD(TextDialogFixture, "an IME composition of any length is shown whole until it is committed") {
    const std::string composition = GENERATE("こば", "こばやしさんとごもくならべをする");
    driver.type_text("ab");
    driver.press_key(SDLK_LEFT);
    driver.compose_text("こ");
    driver.compose_text(composition);
    CHECK(driver.is_text_drawn("a" + composition + "b"));
    driver.type_text("小林");
    CHECK(driver.is_text_drawn("a小林b"));
    CHECK(submit_text() == "a小林b");
}

TEST_CASE_METHOD(TextDialogFixture, "a cancelled IME composition leaves the text unchanged") {
    driver.type_text("ab");
    driver.compose_text("こばやしさんとごもくならべをする");
    driver.compose_text("");
    CHECK(driver.is_text_drawn("ab"));
    CHECK(submit_text() == "ab");
}

TEST_CASE_METHOD(TextDialogFixture, "Backspace erases while Shift is held") {
    driver.type_text("ABC");
    driver.press_key(SDLK_BACKSPACE, KMOD_LSHIFT);
    CHECK(submit_text() == "AB");
}

TEST_CASE_METHOD(TextDialogFixture, "text dropped on a text field is inserted") {
    driver.drop_text({"Zoë", "Ann"});
    CHECK(submit_text() == "Zoë Ann");
}

TEST_CASE("text dropped outside a text field opens as a game") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    driver.drop_text({"Piskvorky 15x15, 0:0, 0", "8,8,0", "9,7,0", "-1"});
    driver.wait_for_title("2. I9, Ring");
    driver.drop_text({"Dear Ann,"});
    driver.wait_for_title("Cannot open the game");
    CHECK(driver.is_text_drawn(
        "The dropped text does not hold a game. It does not start like a game in SGF, psq or pos text."));
}

}  // namespace
}  // namespace fivefold::render
