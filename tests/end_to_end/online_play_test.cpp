#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

const net::Address any_loopback_port{"127.0.0.1", 0};

/// The opponent, whose process also hosts the server.
struct RemotePlayer {
    RemotePlayer() {
        client.execute(net::command::SetNickname{"小林##x"});
        client.start_hosting(any_loopback_port);
    }

    const net::OnlineState& get_state() {
        client.update(Clock::now());
        return client.get_state();
    }

    std::string get_address() {
        while (get_state().status != net::ConnectionStatus::Online) {
            REQUIRE(get_state().status != net::ConnectionStatus::Failed);
            std::this_thread::sleep_for(Milliseconds(5));
        }
        return get_state().server.to_string();
    }

    TemporaryDirectory profile;
    DiskWriter writer;
    OnlinePlay client{writer, profile.get_path(), [] {}};
};

struct OnlineFixture {
    RemotePlayer opponent;
    TemporaryDirectory profile;
    std::optional<Driver> driver{std::in_place, profile.get_path(),
                                 std::vector<std::string>{"--opponent", "online", "--server",
                                                          opponent.get_address(), "--nickname", "Zoë 100%s"}};

    const net::OnlineState& get_state() { return driver->get_model().online.get_state(); }

    void wait_until(const std::function<bool()>& condition) {
        driver->wait_until([&] {
            opponent.get_state();
            return condition();
        });
    }

    void start_ranked_match() {
        driver->wait_for_title("Online lobby");
        CHECK(driver->get_focused_id() == "find_opponent");
        driver->press_key(SDLK_RETURN);
        opponent.client.execute(net::command::FindOpponent{});
        wait_until(
            [&] { return get_state().is_in_running_match() && opponent.get_state().is_in_running_match(); });
    }

    /// The player fills row 8 from column A, while the opponent plays every other point of row 1.
    void play_until(int stone_count) {
        for (int column = 0; column < stone_count;) {
            wait_until(
                [&] { return get_state().match->can_move() || opponent.get_state().match->can_move(); });
            const int move_count = std::max(get_state().match->state.get_game().get_move_count(),
                                            opponent.get_state().match->state.get_game().get_move_count());
            if (get_state().match->can_move()) {
                CHECK_THAT(driver->get_title(), contains_text("Your move"));
                driver->click(driver->get_pixel_position(Point{column++, 7}));
            } else {
                CHECK_THAT(driver->get_title(), !contains_text("Your move"));
                opponent.client.execute(net::command::PlayMove{{move_count / 2 * 2, 14}});
            }
            wait_until([&] {
                return get_state().match->state.get_game().get_move_count() > move_count &&
                       opponent.get_state().match->state.get_game().get_move_count() > move_count;
            });
        }
    }
};

TEST_CASE_METHOD(
    OnlineFixture,
    "a ranked match is played to the end, updates the statistics, and is stored in the library") {
    start_ranked_match();
    play_until(5);
    CHECK(driver->get_title() == "You win - Five in a row, horizontal, A8 to E8. - Fivefold");
    CHECK(driver->get_focused_id() == "find_opponent");
    wait_until([&] { return get_state().player.stats.streak == 1; });
    const StoredGame& stored_game = driver->get_model().library.get_games().at(0);
    CHECK(stored_game.player_names[stored_game.result.value().winner.value()] == "Zoë 100%s");
    CHECK(stored_game.player_names[get_opponent(stored_game.result.value().winner.value())] == "小林##x");

    driver->click("find_opponent");
    driver->wait_for_title("Looking for an opponent");
    driver->press_key(SDLK_ESCAPE);
    driver->wait_for_title("Online lobby");
}

TEST_CASE_METHOD(OnlineFixture, "a restart resumes the running match, during which the coach is disabled") {
    start_ranked_match();
    play_until(2);
    const Game before = get_state().match->state.get_game();
    driver.reset();
    driver.emplace(profile.get_path(), std::vector<std::string>{"--opponent", "computer"});
    driver->wait_for_title("Opponent's turn");
    CHECK(get_state().match->state.get_game() == before);

    CHECK_FALSE(driver->has_item("hint"));
    profile.write_file("game.pos", "h8i9");
    driver->drop_file(profile.get_path() / "game.pos");
    wait_until([&] { return driver->get_notification().find("coach cannot help") != std::string::npos; });
    CHECK_THAT(driver->get_title(), contains_text("Opponent's turn"));
}

TEST_CASE_METHOD(OnlineFixture, "the coach stays disabled after another process has replaced the session") {
    start_ranked_match();
    driver->get_model().profile.writer.flush();
    DiskWriter writer;
    net::Client other_client(writer, profile.get_path(), [] {});
    REQUIRE(other_client.has_running_match());
    other_client.execute(net::command::ResumeMatch{});
    driver->wait_until([&] {
        other_client.update(Clock::now());
        return get_state().status == net::ConnectionStatus::SessionReplaced;
    });
    driver->click("disconnect");
    driver->press_key(SDLK_ESCAPE);
    driver->click("library");
    driver->click("analysis_board");
    CHECK_THAT(driver->get_notification(), contains_text("coach cannot help"));
    CHECK_THAT(driver->get_title(), contains_text("My games"));

    driver->press_key(SDLK_ESCAPE);
    driver->click("friend");
    driver->click("start");
    driver->click("hint");
    driver->click("threats");
    driver->run_frame();
    CHECK_FALSE(driver->get_match().was_assisted);
}

TEST_CASE_METHOD(OnlineFixture, "leaving forfeits the match, after confirmation") {
    start_ranked_match();
    driver->press_key(SDLK_ESCAPE);
    driver->press_key(SDLK_RETURN);
    CHECK(get_state().is_in_running_match());
    driver->press_key(SDLK_ESCAPE);
    driver->click("confirm");
    driver->wait_for_title("Online lobby");
    wait_until([&] { return get_state().player.stats.losses == 1; });
    CHECK(driver->get_model().library.get_games().size() == 1);
}

TEST_CASE_METHOD(OnlineFixture, "a player can cancel reconnecting to a stopped server") {
    start_ranked_match();
    opponent.client.stop_hosting();
    driver->wait_for_title("Reconnecting");
    driver->press_key(SDLK_ESCAPE);
    driver->click("confirm");
    driver->wait_for_title("choose a server");
    CHECK(get_state().status == net::ConnectionStatus::Offline);
}

TEST_CASE_METHOD(OnlineFixture, "a duplicate nickname keeps its dialog open") {
    driver->wait_for_title("Online lobby");
    driver->click("nickname");
    driver->type_text("小林##X");
    driver->press_key(SDLK_RETURN);
    wait_until([&] { return get_state().command_error.has_value(); });
    CHECK_THAT(driver->get_title(), contains_text("Your nickname"));
    driver->type_text("2");
    driver->press_key(SDLK_RETURN);
    driver->wait_for_title("Online lobby");
    CHECK(get_state().player.nickname == "小林##X2");
}

TEST_CASE_METHOD(OnlineFixture, "renaming, joining a room, resigning and a rematch work by gamepad alone") {
    VirtualGamepad pad(*driver);
    driver->wait_for_title("Online lobby");
    pad.activate_item("nickname");
    for (const char* key : {"shift", "b", "x"}) {
        pad.activate_item(key);
    }
    pad.press_button(pad_x);
    pad.press_button(pad_start);
    CHECK_THAT(driver->get_title(), contains_text("Your nickname"));  // One letter is too short.
    pad.activate_item("o");
    pad.press_button(pad_start);
    driver->wait_for_title("Online lobby");
    CHECK(get_state().player.nickname == "Bo");

    opponent.client.execute(net::command::CreateRoom{{{13}, TimeControl{}}});
    wait_until([&] { return opponent.get_state().room.has_value(); });
    pad.activate_item("join_room");
    for (const char letter : std::string(opponent.get_state().room->code)) {
        pad.activate_item(letter == ' ' ? "space" : std::string(1, static_cast<char>(std::tolower(letter))));
    }
    pad.activate_item("submit");
    wait_until(
        [&] { return get_state().is_in_running_match() && opponent.get_state().is_in_running_match(); });
    const Color first_color = get_state().match->get_local_color();
    CHECK(get_state().match->state.get_game().get_board_size() == 13);

    pad.activate_item("resign");
    pad.activate_item("confirm");
    driver->wait_for_title("You lose");
    driver->advance_time(std::chrono::seconds(1));
    pad.activate_item("rematch");
    wait_until([&] { return opponent.get_state().match->get_remote_player().has_rematch_offer; });
    opponent.client.execute(net::command::Rematch{});
    wait_until([&] { return get_state().is_in_running_match(); });
    CHECK(get_state().match->get_local_color() == get_opponent(first_color));
    CHECK(driver->get_focused_id() == "board");
}

TEST_CASE("an address is typed and edited, and the game is offline until then") {
    RemotePlayer opponent;
    const TemporaryDirectory profile;
    Driver driver(profile.get_path());
    driver.click("online");
    CHECK(driver.get_model().online.get_state().status == net::ConnectionStatus::Offline);
    driver.press_key(SDLK_RETURN);
    driver.type_text("x" + opponent.get_address().substr(1));
    for (const SDL_Keycode key : {SDLK_HOME, SDLK_DELETE, SDLK_SPACE}) {
        driver.press_key(key);
    }
    driver.type_text("1");
    driver.press_key(SDLK_RETURN);
    driver.wait_for_title("Online lobby");
    driver.click("disconnect");
    CHECK(driver.get_focused_id() == "server_0");
    CHECK(driver.is_text_drawn(opponent.get_address()));
}

TEST_CASE("a host is warned before a quit that would interrupt a game") {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--opponent", "online"});
    OnlinePlay& client = driver.get_model().online;
    client.start_hosting(any_loopback_port);
    driver.wait_for_title("Online lobby");
    client.execute(net::command::FindOpponent{});

    const TemporaryDirectory guest_profile;
    DiskWriter writer;
    OnlinePlay guest(writer, guest_profile.get_path(), [] {});
    guest.connect(client.get_state().server);
    driver.wait_until([&] {
        guest.update(Clock::now());
        if (!guest.get_state().is_searching && !guest.get_state().match) {
            guest.execute(net::command::FindOpponent{});
        }
        return client.get_state().match && client.get_server_status().active_match_count == 1;
    });
    driver.press_key(SDLK_q, KMOD_LCTRL);
    CHECK_FALSE(driver.get_navigator().has_quit());
    driver.click("confirm");
    CHECK(driver.get_navigator().has_quit());
}

}  // namespace
}  // namespace fivefold::render
