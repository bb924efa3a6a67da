#include "render/controllers/online_controller.hpp"
#include "tests/controllers/headless_app.hpp"

namespace fivefold::render {
namespace {

/// Two apps in the lobby of the server that one of them hosts on loopback.
struct LobbyFixture {
    LobbyFixture() {
        host.model.online.start_hosting({"127.0.0.1", 0});
        host.wait_for_title("Online lobby");
        guest.model.online.connect(host.model.online.get_state().server);
        guest.wait_for_title("Online lobby");
    }

    void wait_until(const std::function<bool()>& condition) {
        guest.wait_until([&] {
            host.advance_time();
            return condition();
        });
    }

    void start_ranked_match() {
        host.get_top<OnlineController>().find_opponent();
        guest.get_top<OnlineController>().find_opponent();
        wait_until([&] {
            return host.model.online.get_state().match && guest.model.online.get_state().match &&
                   host.model.online.get_server_status().active_match_count == 1;
        });
    }

    HeadlessApp host{{.opponent = Opponent::Online, .nickname = "Ann"}};
    HeadlessApp guest{{.opponent = Opponent::Online, .nickname = "Bo"}};
};

TEST_CASE_METHOD(LobbyFixture, "Back cancels a search or closes a room before it disconnects", "[threads]") {
    const net::OnlineState& state = guest.model.online.get_state();
    SECTION("a search") {
        guest.get_top<OnlineController>().find_opponent();
    }
    SECTION("a room") {
        guest.get_top<OnlineController>().open_room_setup();
        guest.run_action<DialogController>("create");
    }
    wait_until([&] { return state.is_searching || state.room; });
    guest.send_command(Command::Back);
    guest.wait_for_title("Online lobby");
    CHECK(state.status == net::ConnectionStatus::Online);
    guest.send_command(Command::Back);
    CHECK(state.status == net::ConnectionStatus::Offline);
    CHECK(guest.navigator.get_stack().size() == 1);
}

TEST_CASE_METHOD(LobbyFixture, "starting a local game disconnects, and the embedded server keeps running") {
    const net::Address address = host.model.online.get_state().server;
    host.navigator.open_new_local_game({});
    CHECK(host.model.online.get_state().status == net::ConnectionStatus::Offline);
    host.model.online.connect(address);
    wait_until([&] { return host.model.online.get_state().status == net::ConnectionStatus::Online; });
    CHECK(host.model.online.is_on_embedded_server());
    CHECK(host.model.online.get_client().get_known_servers().empty());
}

TEST_CASE_METHOD(LobbyFixture, "a rejected room code shows its error only until the text is edited") {
    guest.get_top<OnlineController>().prompt_for_room_code();
    auto& dialog = guest.get_top<TextInputController>();
    const std::string code = GENERATE("x", "KQ7 MX4");  // The client rejects one, and the server the other.
    dialog.submit_text(code);
    wait_until([&] { return dialog.get_view(code).note_tone == Tone::Bad; });
    CHECK(dialog.get_view(code + "a").note_tone == Tone::Neutral);
    CHECK(&guest.navigator.get_top() == &dialog);
}

TEST_CASE_METHOD(LobbyFixture, "a new match opens its page, alerts the player and disables the coach") {
    start_ranked_match();
    CHECK(guest.get_top<PlayController>().get_view().players.at(1).name == "Ann");
    CHECK(guest.sounds == std::vector{Sound::Alert});
    CHECK(guest.flash_count == 1);
    guest.navigator.open_review({parse_game("h8")});
    CHECK_THAT(guest.get_notification(), contains_text("coach cannot help"));
    CHECK(guest.navigator.find_controller<PlayController>() == &guest.navigator.get_top());
}

TEST_CASE_METHOD(LobbyFixture, "the match clock runs under a dialog, and needs one update a second") {
    start_ranked_match();
    const auto& match = guest.get_top<PlayController>();
    const std::size_t index = match.get_view().players.at(0).is_active ? 0 : 1;
    guest.run_action<PlayController>("resign");
    guest.now = guest.model.online.get_state().match.value().state.get_turn_deadline().value();
    guest.advance_time(Milliseconds(-15'250));
    CHECK(match.get_view().players.at(index).counter == "0:16");
    CHECK_FALSE(match.get_view().players.at(index).is_low_on_time);
    CHECK(match.get_next_update_time() == guest.now + Milliseconds(250));
    guest.advance_time(Milliseconds(250));
    CHECK(match.get_view().players.at(index).counter == "0:15");
    CHECK(match.get_view().players.at(index).is_low_on_time);
}

TEST_CASE_METHOD(LobbyFixture, "the end of a match closes the open dialog and stores the game", "[threads]") {
    start_ranked_match();
    guest.run_action<PlayController>("leave");
    host.run_action<PlayController>("resign");
    host.run_action<DialogController>("confirm");
    wait_until([&] { return !guest.navigator.get_top().is_dialog() && host.sounds.size() == 2; });
    CHECK(guest.get_title() == "You win - Ann resigned.");
    CHECK(guest.sounds.back() == Sound::Win);
    CHECK(host.sounds.back() == Sound::Loss);
    CHECK(guest.model.library.get_games().size() == 1);
    CHECK(guest.navigator.is_coach_available());
}

TEST_CASE_METHOD(LobbyFixture, "only a host with a running match confirms a quit, and only once") {
    start_ranked_match();
    guest.send_command(Command::Quit);
    CHECK(guest.navigator.has_quit());
    host.send_command(Command::Quit);
    CHECK_FALSE(host.navigator.has_quit());
    CHECK_THAT(host.get_top<DialogController>().get_view().text, contains_text("running 1 game."));
    host.send_command(Command::Quit);
    CHECK(host.navigator.has_quit());
}

TEST_CASE_METHOD(LobbyFixture, "Stop hosting returns the host to the server list") {
    host.get_top<OnlineController>().open_server_details();
    CHECK(host.get_top<DialogController>().get_view().highlighted_text ==
          guest.model.online.get_state().server.to_string());
    host.run_action<DialogController>("stop_hosting");
    CHECK(host.get_title() == "Online: choose a server");
    CHECK_FALSE(host.model.online.get_server_status().is_active());
    guest.wait_for_title("Reconnecting");
}

TEST_CASE_METHOD(LobbyFixture, "hosting on a port that is in use shows the server's error") {
    guest.model.online.start_hosting(host.model.online.get_state().server);
    guest.wait_for_title("Could not connect");
    const auto& error = guest.model.online.get_server_status().error;
    CHECK(std::get<DialogView>(guest.get_top<OnlineController>().get_view()).text ==
          describe(error.value()).translate());
}

}  // namespace
}  // namespace fivefold::render
