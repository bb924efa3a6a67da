#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

/// Every control is inside the window and overlaps no other, and one has the focus.
void check_controls(Driver& driver) {
    CAPTURE(driver.get_title());
    const Vec size = driver.get_app().get_window().get_pixel_size();
    CHECK(driver.has_item(driver.get_focused_id()));
    std::string errors;
    for (const FocusableItem& item : driver.get_items()) {
        const Rect area = item.bounds;
        if (area.x < 0 || area.y < 0 || area.get_right() > size.x || area.get_bottom() > size.y ||
            area.h < 24 || area.w < 24) {
            errors += item.id + " is clipped. ";
        }
        for (const FocusableItem& other : driver.get_items()) {
            if (&item < &other && (item.id == other.id || are_overlapping(area, other.bounds))) {
                errors += item.id + " overlaps " + other.id + ". ";
            }
        }
    }
    CHECK_THAT(errors, !contains_text("."));
}

void check_text_fits(const Driver& driver) {
    const std::string errors = driver.find_text_errors();
    CAPTURE(errors);
    CHECK(errors.empty());
}

TEST_CASE("every screen is reachable by gamepad and fits each window size") {
    const auto [width, height] = GENERATE(std::pair(800, 600), std::pair(1280, 800), std::pair(480, 900),
                                          std::pair(900, 900), std::pair(480, 560));
    CAPTURE(width, height);
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--opponent", "friend", "--level", "master"});
    driver.resize_window(width, height);
    VirtualGamepad pad(driver);
    const auto open_and_check = [&](std::string_view id) {
        pad.activate_item(id);
        check_controls(driver);
        check_text_fits(driver);
    };

    pad.press_button(pad_a);
    open_and_check("new_game");
    open_and_check("confirm");
    pad.press_button(pad_a);
    open_and_check("menu");
    open_and_check("computer");
    for (const char* page : {"help", "page", "page"}) {
        open_and_check(page);
    }
    pad.press_button(pad_b);
    open_and_check("settings");
    pad.press_button(pad_b);
    open_and_check("puzzles");
    open_and_check("puzzles");
    open_and_check("solution");
    pad.press_button(pad_b, 2);

    open_and_check("library");
    driver.wait_until([&] { return !driver.get_model().library.is_loading(); });
    open_and_check("review");
    pad.press_button(pad_start);
    for (const char* dialog : {"play_from_here", "export"}) {
        open_and_check(dialog);
        pad.press_button(pad_b);
    }
    open_and_check("close");
    open_and_check("analysis_board");
    pad.press_button(pad_b, 2);

    open_and_check("online");
    open_and_check("connect");
    pad.press_button(pad_b);
    driver.get_model().online.start_hosting({"127.0.0.1", 0});
    driver.wait_for_title("Online lobby");
    open_and_check("server_details");
    open_and_check("close");
    open_and_check("create_room");
    open_and_check("create");
    driver.wait_for_title("Private room");
    check_controls(driver);
    check_text_fits(driver);
}

}  // namespace
}  // namespace fivefold::render
