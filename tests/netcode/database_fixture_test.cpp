#include <SQLiteCpp/Database.h>
#include <fmt/core.h>

#include "netcode/server/database.hpp"
#include "netcode/server/store.hpp"
#include "tests/netcode/test_server.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"

namespace fivefold::net {
namespace {

/// The database that Fivefold 0.1.0 wrote, and the identities of its players.
struct VersionOneDatabase : TwoClientFixture {
    VersionOneDatabase() {
        SQLite::Database(get_database_path(directory.get_path()).string(),
                         SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec(read_fixture("v1/server/database.sql"));
    }

    void set_identity(TestClient& client, const std::filesystem::path& profile_name,
                      char secret_digit) const {
        std::filesystem::create_directory(directory.get_path() / profile_name);
        directory.write_file(
            profile_name / "identity.json",
            fmt::format(R"({{"version": 1, "secret": "{}"}})", std::string(64, secret_digit)));
        client.restart_client();
    }
};

TEST_CASE_METHOD(VersionOneDatabase,
                 "a version 1 database keeps its key and ranking, and its match continues", "[threads]") {
    TestServer server(directory.get_path());
    CHECK(server.get_status().fingerprint == "10ba 682c 8ad1 3513 971e 8b56 881a ab8b");
    set_identity(ann, "ann", 'a');
    set_identity(bob, "bob", 'b');
    connect_to_server(server.get_address());
    wait_for_match();
    CHECK(ann.get_state().player == LeaderboardEntry{"Ann", {.losses = 1}, 2});
    CHECK(bob.get_state().player == LeaderboardEntry{"Bob", {.streak = 1, .best_streak = 1, .wins = 1}, 1});
    CHECK(ann.get_match().get_local_color() == Color::Black);
    CHECK(ann.get_game() == parse_game("e6 a1 f6 a2 g6 a3 h6"));

    play_moves("a4 i6");
    CHECK(bob.get_result() == MatchResult{EndReason::WinningLine, Color::Black});
    const std::vector<LeaderboardEntry> expected_leaderboard{
        {"Ann", {.streak = 1, .best_streak = 1, .wins = 1, .losses = 1}, 1},
        {"Bob", {.streak = 0, .best_streak = 1, .wins = 1, .losses = 1}, 1},
        {"Zoë", {.losses = 1}, 3}};
    wait_until([&] { return ann.get_state().leaderboard == expected_leaderboard; });
}

TEST_CASE_METHOD(VersionOneDatabase, "a version 1 database keeps its room, its ban and its pending ban",
                 "[threads]") {
    TestServer server(directory.get_path());
    for (const char secret_digit : {'d', 'e'}) {
        set_identity(ann, "ann", secret_digit);
        CHECK(ann.connect_to_server(server.get_address()) == ConnectionStatus::Failed);
        CHECK_THAT(ann.get_connection_error_text(), contains_text("banned"));
    }
    set_identity(ann, "ann", 'c');
    connect_to_server(server.get_address());
    wait_until([&] { return ann.get_state().room.has_value(); });
    CHECK(ann.get_state().room == Room{"2RW 9RU", {.game_config = {9}, .time_control = {}}});
    bob.execute(command::JoinRoom{"2RW 9RU"});
    wait_for_match();
    CHECK(bob.get_match().get_remote_player().nickname == "Zoë");
    CHECK(bob.get_game().get_board_size() == 9);
}

TEST_CASE_METHOD(VersionOneDatabase,
                 "a version 1 database keeps its clock and finished matches, and is writable") {
    Store store(get_database_path(directory.get_path()));
    CHECK(store.load_uptime() == Uptime(Milliseconds(48'000)));
    const ServerMatch running_match = store.load_running_matches().at(0);
    CHECK(running_match.make_snapshot(PlayerIndex::Second, store.load_uptime()).remaining_time ==
          Milliseconds(60'000));
    CHECK(running_match.state.get_time_control() == standard_time_control);
    CHECK(running_match.is_ranked);
    CHECK(running_match.has_acknowledged == PerPlayer<bool>{{true, true}});

    const ServerMatch finished_match = require_value(store.find_match(1799412395512429));
    CHECK(finished_match.player_ids[finished_match.state.get_player(Color::Black)] == 2);
    CHECK(finished_match.player_ids[finished_match.state.get_player(Color::White)] == 1);
    CHECK(finished_match.state.get_game() == parse_game("e6 a1 f6 a2 g6 a3 h6 a4 i6"));
    CHECK(finished_match.state.get_result() == MatchResult{EndReason::WinningLine, Color::Black});
    CHECK(require_value(store.find_match(1799412395512430)).state.get_result() ==
          MatchResult{EndReason::Resignation, Color::White});
    CHECK_NOTHROW(store.probe_disk_space());
}

}  // namespace
}  // namespace fivefold::net
