#include <fmt/core.h>

#include "netcode/server/admin.hpp"
#include "tests/netcode/simulation.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

using namespace std::chrono_literals;

TEST_CASE_METHOD(LobbyFixture, "a draw ends a streak, and a rename keeps the stats") {
    start_ranked_match();
    bob.execute(command::Leave{});
    run_until_idle();
    start_ranked_match();
    PerColor<std::vector<Point>> stones;
    for (const Point point : Board(default_board_size).get_points()) {
        stones[get_color_at_ply(point.x / 2 + point.y)].push_back(point);
    }
    for (int move = 0; move < default_board_size * default_board_size; ++move) {
        play_move(stones[get_color_at_ply(move)].at(move / 2));
    }
    CHECK(ann.get_result() == MatchResult{EndReason::FullBoard});
    ann.execute(command::SetNickname{"Anna"});
    run_for(1s);
    CHECK(ann.get_state().player ==
          LeaderboardEntry{"Anna", {.streak = 0, .best_streak = 1, .wins = 1, .draws = 1}, 1});
    CHECK(bob.get_state().leaderboard.at(0) == ann.get_state().player);
}

TEST_CASE_METHOD(LobbyFixture, "the leaderboard has 50 sorted entries, and a rank beyond them is reported") {
    std::vector<PlayerStats> expected_stats{{.best_streak = 9, .wins = 9, .losses = 9},
                                            {.best_streak = 8, .wins = 20, .losses = 9},
                                            {.best_streak = 8, .wins = 10, .losses = 1}};
    expected_stats.resize(60, {.best_streak = 8, .wins = 10, .losses = 2});
    for (int i = 59; i >= 0; --i) {
        StoredPlayer player =
            store->insert_player(fmt::format("key {}", i), fmt::format("Player {}", i), false);
        player.stats = expected_stats[i];
        store->save_stats(player);
    }
    commit();
    restart_server(1s);
    reconnect(ann);
    reconnect(bob);
    CHECK(ann.get_state().player.rank == 0);
    start_ranked_match();
    bob.execute(command::Resign{});
    run_for(1s);
    CHECK(ann.get_state().player.rank == 61);
    CHECK(bob.get_state().player.rank == 62);
    REQUIRE(ann.get_state().leaderboard.size() == 50);
    for (int i = 0; i < 50; ++i) {
        CHECK(ann.get_state().leaderboard[i].stats == expected_stats[i]);
        CHECK(ann.get_state().leaderboard[i].rank == std::min(i + 1, 4));
    }
}

TEST_CASE_METHOD(LobbyFixture,
                 "a ban forfeits the player's match, and permanently removes them from the leaderboard") {
    start_ranked_match();
    bob.execute(command::Resign{});
    run_until_idle();
    start_ranked_match();
    CHECK(ban_player(data_directory.get_path(), " aNN ") == "Ann");
    CHECK_THROWS_WITH(ban_player(data_directory.get_path(), "Nobody"), contains_text("No player"));
    run_for(1s);
    CHECK(ann.disconnect_reason == DisconnectReason::Banned);
    CHECK(require_value(bob.get_result()).winner == bob.get_match().get_local_color());
    CHECK(bob.get_state().leaderboard == std::vector{bob.get_state().player});

    restart_server(1s);
    reconnect(ann);
    reconnect(bob);
    CHECK(ann.disconnect_reason == DisconnectReason::Banned);
    CHECK(bob.get_state().leaderboard == std::vector{bob.get_state().player});
}

}  // namespace
}  // namespace fivefold::net
