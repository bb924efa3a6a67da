#include <algorithm>
#include <future>

#include "netcode/client/online_profile.hpp"
#include "tests/netcode/test_server.hpp"
#include "tests/support/catch.hpp"

// Complete clients against the embedded server, over loopback.

namespace fivefold::net {
namespace {

namespace fs = std::filesystem;

TEST_CASE_METHOD(TwoClientFixture, "two clients are paired, play to a win, and are ranked", "[threads]") {
    ann.execute(command::SetNickname{"Zoë 100%s"});
    bob.execute(command::SetNickname{"小林##x"});
    REQUIRE(bob.connect_to_server(ann.host_server()) == ConnectionStatus::Online);
    start_ranked_match();
    CHECK(ann.get_match().get_remote_player().nickname == "小林##x");
    CHECK(bob.get_match().get_remote_player().nickname == "Zoë 100%s");
    CHECK(ann.get_match().id == bob.get_match().id);
    wait_until([&] {
        return ann.get_server_status().active_match_count == 1 && bob.get_state().playing_count == 2;
    });

    TestClient& winner = get_client_by_color(Color::Black);
    TestClient& loser = get_client_by_color(Color::White);
    loser.execute(command::PlayMove{parse_point("a1")});
    CHECK(loser.get_command_error_text() == "It is not your turn.");
    play_moves("e6 a1 f6 a2 g6 a3 h6 a4 i6");

    CHECK(winner.get_result() == MatchResult{EndReason::WinningLine, Color::Black});
    CHECK(loser.get_end_reason_text() == "Five in a row, horizontal, E6 to I6.");
    CHECK(winner.get_state().player.stats == PlayerStats{.streak = 1, .best_streak = 1, .wins = 1});
    CHECK(loser.get_state().player.rank == 2);
    wait_until([&] {
        return loser.get_state().leaderboard ==
               std::vector{winner.get_state().player, loser.get_state().player};
    });
    CHECK(ann.started_match_count == 1);
    CHECK(ann.finished_match_count == 1);
    CHECK(ann.get_known_servers().empty());
    CHECK(bob.get_known_servers() == std::vector{ann.get_state().server});
}

TEST_CASE_METHOD(TwoClientFixture,
                 "a private room has its own rules, a rematch swaps colours, and nothing is ranked",
                 "[threads]") {
    bob.connect_to_server(ann.host_server());
    ann.execute(command::CreateRoom{{.game_config = {9}, .time_control = {}}});
    wait_until([&] { return ann.get_state().room.has_value(); });
    std::string code = require_value(ann.get_state().room).code;
    std::ranges::transform(code, code.begin(), [](unsigned char letter) { return std::tolower(letter); });
    bob.execute(command::JoinRoom{' ' + code});
    wait_for_match();
    CHECK(bob.get_game().get_board_size() == 9);
    CHECK_FALSE(bob.get_match().state.get_turn_deadline());

    const Color color = ann.get_match().get_local_color();
    ann.execute(command::Resign{});
    wait_until([&] { return ann.get_result() && bob.get_result(); });
    CHECK(ann.get_end_reason_text() == "You resigned.");
    ann.execute(command::Rematch{});
    wait_until([&] { return bob.get_match().get_remote_player().has_rematch_offer; });
    bob.execute(command::Rematch{});
    wait_for_match();
    CHECK(ann.get_match().get_local_color() == get_opponent(color));

    bob.execute(command::Leave{});
    wait_until([&] { return !bob.get_state().match && !ann.get_match().get_remote_player().is_present; });
    CHECK_THAT(ann.get_end_reason_text(), contains_text("left the match"));
    CHECK(bob.finished_match_count == 2);
    CHECK(ann.get_state().player == LeaderboardEntry{ann.get_state().player.nickname});
}

TEST_CASE_METHOD(TwoClientFixture, "a restarted client resumes its match, or receives its result",
                 "[threads]") {
    bob.connect_to_server(ann.host_server());
    start_ranked_match();
    play_moves("h8 i9 g7");
    bob.restart_client();
    wait_until([&] { return !ann.get_match().get_remote_player().is_present; });
    REQUIRE(bob.try_resume_match());
    wait_until([&] { return bob.get_state().match && ann.get_match().get_remote_player().is_present; });
    CHECK(bob.get_game() == parse_game("h8 i9 g7"));
    CHECK(bob.get_match().id == ann.get_match().id);

    bob.restart_client();
    ann.execute(command::Resign{});
    wait_until([&] { return ann.get_result().has_value(); });
    REQUIRE(bob.try_resume_match());
    wait_until([&] { return bob.get_state().match.has_value(); });
    CHECK(bob.get_result() == ann.get_result());
    CHECK(bob.get_state().player.stats.wins == 1);
    bob.restart_client();
    CHECK_FALSE(bob.try_resume_match());
}

TEST_CASE_METHOD(TwoClientFixture,
                 "a match on the embedded server resumes after a restart, with the pending move",
                 "[threads]") {
    bob.connect_to_server(ann.host_server());
    start_ranked_match();
    play_moves(bob.get_match().get_local_color() == Color::Black ? "h8 i9" : "h8");
    Game game = bob.get_game();
    ann.restart_client();
    wait_until([&] { return bob.has_status(ConnectionStatus::Reconnecting); });
    CHECK_THAT(bob.get_connection_error_text(), contains_text("has stopped"));
    bob.execute(command::PlayMove{parse_point("a1")});
    game.make_move(parse_point("a1"));

    REQUIRE(ann.try_resume_match());
    wait_until([&] { return ann.get_state().match && ann.get_game() == game && bob.get_game() == game; });
    CHECK_FALSE(bob.get_match().pending_move);
}

TEST_CASE_METHOD(TwoClientFixture, "a running match is cleared if the embedded server has lost its data") {
    bob.connect_to_server(ann.host_server());
    start_ranked_match();
    ann.restart_client();
    fs::remove_all(directory.get_path() / "ann/server");
    REQUIRE(ann.try_resume_match());
    wait_until([&] { return ann.has_status(ConnectionStatus::Online); });
    ann.restart_client();
    CHECK_FALSE(ann.try_resume_match());
}

TEST_CASE_METHOD(TwoClientFixture,
                 "a second instance replaces the session, and hosts the server once the first exits") {
    bob.connect_to_server(ann.host_server());
    start_ranked_match();
    play_moves("h8");
    TestClient second_instance(directory.get_path() / "ann");
    wait_until([&] {
        second_instance.restart_client();
        return second_instance.try_resume_match();
    });
    wait_until([&] {
        return second_instance.get_state().match && ann.has_status(ConnectionStatus::SessionReplaced);
    });
    CHECK_THAT(ann.get_connection_error_text(), contains_text("Another window"));

    ann.restart_client();
    wait_until([&] {
        return second_instance.get_server_status().is_active() &&
               second_instance.has_status(ConnectionStatus::Online);
    });
    CHECK(second_instance.get_game() == parse_game("h8"));
}

TEST_CASE_METHOD(TwoClientFixture,
                 "a changed server key fails the connection, and trusting it keeps the old identity") {
    auto server = std::make_unique<TestServer>(directory.get_path() / "old");
    const Address address = server->get_address();
    const std::string old_fingerprint = server->get_status().fingerprint;
    connect_to_server(address);
    CHECK(ann.get_state().fingerprint == old_fingerprint);
    start_ranked_match();
    bob.execute(command::Resign{});
    wait_until([&] { return ann.get_state().player.stats.wins == 1; });
    bob.execute(command::Disconnect{});

    const auto trust_replacement_server = [&](const char* data_directory) {
        ann.restart_client();
        server.reset();
        server = std::make_unique<TestServer>(directory.get_path() / data_directory, address);
        REQUIRE(ann.connect_to_server(address) == ConnectionStatus::KeyChanged);
        CHECK(ann.get_state().new_fingerprint == server->get_status().fingerprint);
        CHECK(ann.get_state().fingerprint != ann.get_state().new_fingerprint);
        ann.execute(command::TrustNewKey{});
        wait_until([&] { return ann.has_status(ConnectionStatus::Online); });
    };
    trust_replacement_server("new");
    CHECK(ann.get_state().player.stats.wins == 0);
    trust_replacement_server("old");
    CHECK(ann.get_state().player.stats.wins == 1);
}

TEST_CASE_METHOD(TwoClientFixture, "a nickname is unique ignoring case, and is persisted") {
    ann.execute(command::SetNickname{"Straße"});
    bob.execute(command::SetNickname{"STRASSE"});
    bob.connect_to_server(ann.host_server());
    wait_until([&] { return !bob.get_command_error_text().empty(); });
    CHECK_THAT(bob.get_command_error_text(), contains_text("already has that nickname"));
    CHECK_THAT(bob.get_state().player.nickname, contains_text("STRASSE "));
    bob.execute(command::SetNickname{"x"});
    CHECK_THAT(bob.get_command_error_text(), contains_text("at least 2"));
    bob.execute(command::SetNickname{"  Дина "});
    wait_until([&] { return bob.get_state().player.nickname == "Дина"; });
    bob.restart_client();
    CHECK(bob.get_state().player.nickname == "Дина");
}

TEST_CASE_METHOD(TwoClientFixture, "hosting on a port in use reports the error, and can be retried") {
    const Address occupied_address = ann.host_server();
    bob.execute(command::ConnectToEmbeddedServer{occupied_address});
    wait_until([&] { return bob.has_status(ConnectionStatus::Failed); });
    CHECK_THAT(bob.get_connection_error_text(), contains_text("is in use"));

    ann.stop_hosting();
    CHECK(ann.has_status(ConnectionStatus::Offline));
    wait_until([&] {
        if (bob.has_status(ConnectionStatus::Failed)) {
            bob.execute(command::Reconnect{});
        }
        return bob.has_status(ConnectionStatus::Online);
    });
}

TEST_CASE_METHOD(TwoClientFixture, "a client that never connects writes no file") {
    CHECK_FALSE(ann.try_resume_match());
    ann.execute(command::FindOpponent{});
    CHECK_THAT(ann.get_command_error_text(), contains_text("not connected"));
    ann.restart_client();
    CHECK(fs::is_empty(directory.get_path()));
}

TEST_CASE("concurrent instances create one secret, readable only by its owner") {
    const TemporaryDirectory directory;
    const auto load_test_secret = [&] {
        DiskWriter writer;
        return load_secret(directory.get_path() / "profile", writer);
    };
    std::array<std::future<std::optional<std::string>>, 4> instances;
    std::ranges::generate(instances, [&] { return std::async(std::launch::async, load_test_secret); });
    for (auto& instance : instances) {
        const std::string secret = require_value(instance.get());
        CHECK(secret == load_test_secret());
    }
    CHECK(fs::status(directory.get_path() / "profile/identity.json").permissions() ==
          (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE_METHOD(TwoClientFixture, "an unreadable secret fails the connection and is not overwritten") {
    const std::string future_version_json = R"({"version": 99})";
    fs::create_directory(directory.get_path() / "bob");
    directory.write_file("bob/identity.json", future_version_json);
    CHECK(bob.connect_to_server(ann.host_server()) == ConnectionStatus::Failed);
    CHECK_THAT(bob.get_connection_error_text(), contains_text("identity"));
    CHECK(directory.read_file("bob/identity.json") == future_version_json);
}

}  // namespace
}  // namespace fivefold::net
