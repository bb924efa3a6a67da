#include "game/base/unicode.hpp"
#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

/// Hides the desktop's own reduced-motion setting from the game.
struct DefaultDesktopSettings {
    DefaultDesktopSettings() {
        SDL_setenv("XDG_CURRENT_DESKTOP", "", 1);
        SDL_setenv("GSETTINGS_BACKEND", "memory", 1);
    }
};

struct DrawingFixture : DefaultDesktopSettings {
    TemporaryDirectory profile;
    Driver driver{profile.get_path(), {"--opponent", "friend"}};

    void play_moves(std::string_view pos) {
        const Game game = parse_game(pos);
        for (const Point point : game.get_moves()) {
            driver.click(driver.get_pixel_position(point));
        }
    }

    /// The colour 8 pixels right of and below `position`, which avoids the grid lines.
    Rgba get_color_near(Vec position) {
        return Rgba::from_rgb(driver.take_screenshot().at(static_cast<int>(position.y + 8) * 1280 +
                                                          static_cast<int>(position.x + 8)));
    }
};

TEST_CASE_METHOD(DrawingFixture, "no frame is presented while nothing changes") {
    const Vec position = driver.get_pixel_position(parse_point("c3"));
    driver.move_mouse(position);
    CHECK(driver.advance_time(std::chrono::seconds(3)) == 0);
    const auto before = driver.take_screenshot();
    driver.move_mouse({position.x + 3, position.y});
    CHECK((driver.take_screenshot() == before));
}

TEST_CASE_METHOD(DrawingFixture, "hovering draws a translucent stone, and clicking an opaque one") {
    const Vec position = driver.get_pixel_position(parse_point("c3"));
    CHECK(get_color_near(position) == palette::selection);
    driver.move_mouse(position);
    CHECK(get_color_near(position).b > palette::selection.b);
    CHECK(get_color_near(position).b < palette::sky.b);
    driver.click(position);
    driver.advance_time(std::chrono::seconds(1));
    CHECK(get_color_near(position) == palette::sky);
}

TEST_CASE_METHOD(DrawingFixture, "reduced motion disables the winning line's animation") {
    const bool is_motion_reduced = GENERATE(false, true);
    driver.get_model().profile.set_setting(&Settings::is_motion_reduced, is_motion_reduced);
    play_moves("a1a2 b1b2 c1c2 d1d2 e1");
    CHECK((driver.advance_time(std::chrono::seconds(2)) > 0) == !is_motion_reduced);
    CHECK(driver.advance_time(std::chrono::seconds(2)) == 0);
}

TEST_CASE_METHOD(DrawingFixture, "a partial repaint gives the same pixels as a full repaint") {
    play_moves("h8 i9 g7");
    for (const SDL_Keycode key :
         {SDLK_UP, SDLK_TAB, SDLK_RETURN, SDLK_DOWN, SDLK_RETURN, SDLK_RIGHT, SDLK_ESCAPE}) {
        driver.press_key(key);
        driver.advance_time(Milliseconds(300));
        const auto partial_repaint = driver.take_screenshot();
        SDL_Event exposed{.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}};
        SDL_PushEvent(&exposed);
        REQUIRE(driver.advance_time(std::chrono::seconds(1)) == 1);
        CHECK((driver.take_screenshot() == partial_repaint));
    }
}

TEST_CASE("text wraps between words, and never inside a grapheme") {
    TextRenderer renderer;
    const FontFace face{16};
    const int width = renderer.measure_width("one two", face);
    CHECK(renderer.wrap_text("one two one\n\ntwo", face, width) ==
          std::vector<std::string_view>{"one two", "one", "", "two"});
    CHECK(renderer.wrap_text("小林e\u0301", face, 1) == std::vector<std::string_view>{"小", "林", "e\u0301"});
    CHECK(renderer.truncate_text("one two", face, width) == "one two");
    CHECK(renderer.truncate_text("one two three", face, width).ends_with("…"));
    CHECK(split_graphemes("a\xFF").size() == 2);
}

TEST_CASE("the painter records which text exceeds its area") {
    const Handle<ImGuiContext, ImGui::DestroyContext> imgui(imgui_adapter::create_context());
    imgui_adapter::begin_frame({.display_size = {800, 600}});
    PaintContext context;
    const Painter painter(context, *ImGui::GetForegroundDrawList(), 1);
    const bool is_too_small = GENERATE(false, true);
    const Overflow overflow = GENERATE(Overflow::Wrap, Overflow::Shrink, Overflow::Truncate);
    painter.draw_text({0, 100, is_too_small ? 50.0F : 500.0F, 30},
                      {"one two three four five", typography::body.with(overflow)});
    imgui_adapter::end_frame();
    CHECK(context.drawn_texts.at(0).is_clipped == is_too_small);
}

}  // namespace
}  // namespace fivefold::render
