#include "render/controllers/local_game_controller.hpp"
#include "tests/controllers/headless_app.hpp"

namespace fivefold::render {
namespace {

const LaunchOptions friend_options{.opponent = Opponent::Friend};
const LaunchOptions computer_options{.opponent = Opponent::Computer, .level = Level::Easy};

TEST_CASE("Undo removes the computer's reply and the player's move, and marks the match as assisted") {
    HeadlessApp app(computer_options);
    app.place_stones("h8");
    app.wait_for_title("Your move");
    REQUIRE(app.get_match().get_game().get_move_count() == 2);
    CHECK_FALSE(app.get_match().was_assisted);
    app.run_action<PlayController>("undo");
    CHECK(app.get_match().get_game().get_move_count() == 0);
    CHECK(app.get_match().was_assisted);
    CHECK(app.get_top<PlayController>().get_view().statistics.back().text == "0 (this game won't count)");
}

TEST_CASE("commands that do not apply on the computer's turn are ignored") {
    HeadlessApp app({.opponent = Opponent::Computer, .color = Color::White});
    auto& game = app.get_top<LocalGameController>();
    game.place_stone({0, 0});
    game.undo_turn();
    game.request_hint();
    CHECK(app.get_match().get_game().get_move_count() == 0);
    CHECK_FALSE(app.get_match().was_assisted);
    CHECK_FALSE(game.get_view().color_to_place.has_value());
}

TEST_CASE("the computer's move needs one timed update, and then only the wake callback") {
    HeadlessApp app(computer_options);
    CHECK(app.controller.get_next_update_time() == Time::max());
    app.place_stones("h8");
    CHECK(app.controller.get_next_update_time() <= app.now);
    app.advance_time();
    CHECK(app.controller.get_next_update_time() == app.now + Milliseconds(350));
    app.advance_time(Milliseconds(349));
    CHECK(app.get_match().is_computer_turn());
    app.advance_time(Milliseconds(1));
    CHECK(app.controller.get_next_update_time() == Time::max());
}

TEST_CASE("the computer does not move while a dialog is open") {
    HeadlessApp app(computer_options);
    app.place_stones("h8");
    app.advance_time();
    app.run_action<PlayController>("new_game");
    for (int count = 0; count < 10; ++count) {
        app.advance_time(std::chrono::seconds(1));
    }
    CHECK(app.get_match().get_game() == parse_game("h8"));
    app.send_command(Command::Back);
    app.wait_for_title("Your move");
    CHECK(app.get_match().get_game().get_move_count() == 2);
}

TEST_CASE("each stone and the result play one sound, unless sound is disabled") {
    const bool is_sound_enabled = GENERATE(true, false);
    HeadlessApp app(friend_options);
    app.profile.set_setting(&Settings::is_sound_enabled, is_sound_enabled);
    app.place_stones("a1a2 b1b2 c1c2 d1d2 o15 e2");
    app.advance_time();
    CHECK(app.get_top<PlayController>().get_view().headline == "Ring wins");
    std::vector expected_sounds(10, Sound::Stone);
    expected_sounds.push_back(Sound::Win);
    CHECK(app.sounds == (is_sound_enabled ? expected_sounds : std::vector<Sound>{}));
}

TEST_CASE("continuing a game plays no sound for its existing stones") {
    HeadlessApp app(friend_options);
    app.place_stones("h8 i9");
    app.send_command(Command::Back);
    app.sounds.clear();
    app.navigator.open_local_game();
    app.advance_time();
    CHECK(app.sounds.empty());
}

TEST_CASE("threat marks appear in the view only together with the assisted flag") {
    HeadlessApp app(friend_options);
    app.run_action<PlayController>("threats");
    for (const char* move : {"h8", "a1", "i8", "a15", "j8"}) {
        CHECK_FALSE(app.get_match().was_assisted);
        app.place_stones(move);
        CHECK(app.get_top<PlayController>().get_view().scene.marks.empty() == !app.get_match().was_assisted);
    }
    CHECK(app.get_match().was_assisted);
    app.run_action<PlayController>("threats");
    CHECK(app.get_top<PlayController>().get_view().scene.marks.empty());
}

TEST_CASE("a hint is dropped as soon as the position changes") {
    HeadlessApp app(friend_options);
    app.place_stones("h8 g8 i8 a1 j8 a3 k8");
    app.run_action<PlayController>("hint");
    app.wait_for_title("Hint: L8");
    CHECK(app.get_top<PlayController>().get_view().hint_point == parse_point("l8"));
    app.place_stones("l8");
    CHECK_FALSE(app.get_top<PlayController>().get_view().hint_point.has_value());
}

TEST_CASE("New game keeps the difficulty, colour and board size of the match, not of the settings") {
    HeadlessApp app(
        {.opponent = Opponent::Computer, .board_size = 13, .level = Level::Hard, .color = Color::White});
    const std::string previous_id = app.get_match().id;
    app.profile.set_setting(&Settings::level, Level::Easy);
    app.profile.set_setting(&Settings::board_size, 19);
    app.run_action<PlayController>("new_game");
    CHECK(app.get_match().id != previous_id);
    CHECK(app.get_match().computer == Difficulty{Level::Hard});
    CHECK(app.get_match().get_game().get_board_size() == 13);
    CHECK(app.get_top<PlayController>().get_view().players.at(0).detail == "Ring, moves second");
}

}  // namespace
}  // namespace fivefold::render
