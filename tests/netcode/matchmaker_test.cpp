#include <set>

#include "tests/netcode/simulation.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

using namespace std::chrono_literals;

TEST_CASE_METHOD(LobbyFixture,
                 "a cancel that races with pairing either leaves the queue or starts the match") {
    ann.execute(command::FindOpponent{});
    run_until_idle();
    ann.execute(command::CancelSearch{});
    bob.execute(command::FindOpponent{});
    const bool is_cancel_first = GENERATE(true, false);
    deliver_request(is_cancel_first ? ann : bob);
    run_until_idle();
    CHECK_FALSE(ann.get_state().is_searching);
    CHECK(ann.get_state().is_in_running_match() == !is_cancel_first);
    CHECK(bob.get_state().is_searching == is_cancel_first);
}

TEST_CASE_METHOD(LobbyFixture,
                 "a player is paired with neither themselves nor a bot, and colours are random") {
    SimulatedPlayer& bot = add_player("Bot", 1, true);
    bot.execute(command::FindOpponent{});
    ann.execute(command::FindOpponent{});
    ann.execute(command::FindOpponent{});
    run_until_idle();
    CHECK(ann.get_state().is_searching);
    std::set<Color> colors;
    for (int game = 0; game < 12; ++game) {
        start_ranked_match();
        colors.insert(ann.get_match().get_local_color());
        bob.execute(command::Resign{});
        run_for(1s);
    }
    CHECK(colors.size() == 2);
    CHECK(bot.get_state().is_searching);
    CHECK(bot.get_state().leaderboard.empty());
}

TEST_CASE_METHOD(LobbyFixture, "a room survives a restart, and expires once abandoned") {
    const std::string code = create_room();
    run_for(2h);
    restart_server(1h);
    reconnect(bob);
    run_for(abandoned_room_timeout - 1s);
    bob.execute(command::JoinRoom{code});
    run_until_idle();
    CHECK_THAT(bob.get_command_error_text(), contains_text("friend is away"));
    run_for(1s);
    bob.execute(command::JoinRoom{code});
    reconnect(ann);
    CHECK_THAT(bob.get_command_error_text(), contains_text("No room"));
    CHECK_FALSE(ann.get_state().room);
}

TEST_CASE_METHOD(LobbyFixture, "the join rate limit also rejects the correct room code") {
    const std::string code = create_room();
    for (int attempt = 0; attempt < ServerLimits::player_join_failure_rate.count; ++attempt) {
        bob.execute(command::JoinRoom{"AAA AAA"});
    }
    bob.execute(command::JoinRoom{code});
    run_until_idle();
    CHECK_THAT(bob.get_command_error_text(), contains_text("Too many wrong codes"));
    run_for(1min);
    bob.execute(command::JoinRoom{code});
    run_until_idle();
    CHECK(bob.get_state().is_in_running_match());
}

}  // namespace
}  // namespace fivefold::net
