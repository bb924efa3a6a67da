#include <fmt/core.h>

#include "tests/netcode/simulation.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

TEST_CASE_METHOD(LobbyFixture, "legal play at any speed stays within the request rate limit") {
    for (int game = 0; game < ServerLimits::request_rate.count; ++game) {
        start_ranked_match();
        for (int move = 0; move < 9; ++move) {
            (move % 2 == 0 ? get_black() : get_white()).execute(command::PlayMove{{move / 2, move % 2}});
            run_until_idle();
        }
    }
    CHECK(ann.get_state().player.stats.wins + bob.get_state().player.stats.wins ==
          ServerLimits::request_rate.count);
}

TEST_CASE_METHOD(LobbyFixture, "renames are rate limited") {
    for (int i = 0; i <= ServerLimits::rename_rate.count; ++i) {
        ann.execute(command::SetNickname{fmt::format("Ann {}", i)});
    }
    run_until_idle();
    CHECK_THAT(ann.get_command_error_text(), contains_text("too often"));
}

TEST_CASE_METHOD(LobbyFixture, "exceeding the request rate limit closes only that connection") {
    for (int i = 0; i <= ServerLimits::request_rate.count; ++i) {
        ann.execute(command::Leave{});
    }
    run_until_idle();
    CHECK(ann.disconnect_reason == DisconnectReason::RateLimitExceeded);
    CHECK(bob.get_state().status == ConnectionStatus::Online);
}

TEST_CASE_METHOD(LobbyFixture, "a reconnecting client does not replace a newer client instance") {
    drop_connection(ann);
    players.push_back({Session("Ann"), ann.key, ann.address, ann.client_instance_id + 1});
    connect_player(players.back(), false);
    run_until_idle();
    reconnect(ann);
    CHECK(ann.disconnect_reason == DisconnectReason::SessionReplaced);
    CHECK(players.back().get_state().status == ConnectionStatus::Online);
}

TEST_CASE("a full server or address rejects new connections, except a player with a running match") {
    Simulation server({.max_players = 3, .max_per_address = 2});
    SimulatedPlayer& ann = server.add_player("Ann");
    server.add_player("Bob").execute(command::FindOpponent{});
    ann.execute(command::FindOpponent{});
    CHECK(server.add_player("Cat").disconnect_reason == DisconnectReason::AddressLimitReached);
    server.drop_connection(ann);
    server.add_player("Dan");
    server.add_player("Eve", 2);
    CHECK(server.add_player("Fay", 3).disconnect_reason == DisconnectReason::ServerFull);
    server.connect_player(ann);
    server.run_until_idle();
    CHECK(ann.get_state().status == ConnectionStatus::Online);
}

TEST_CASE("registrations are rate limited, and known players are still admitted") {
    const ServerLimits limits{.max_per_address = 2};
    Simulation server(limits);
    for (int i = 0; i < limits.get_registration_rate().count; ++i) {
        SimulatedPlayer& player = server.add_player("A name of 20 letters");
        REQUIRE(player.get_state().status == ConnectionStatus::Online);
        server.drop_connection(player);
    }
    CHECK(server.add_player("One more").disconnect_reason == DisconnectReason::TooManyNewPlayers);
    CHECK_FALSE(server.add_player("Elsewhere", 2).disconnect_reason);
    server.connect_player(server.players.front());
    server.run_until_idle();
    CHECK(server.players.front().get_state().status == ConnectionStatus::Online);
}

}  // namespace
}  // namespace fivefold::net
