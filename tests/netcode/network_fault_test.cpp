#include "tests/netcode/test_server.hpp"
#include "tests/netcode/udp_relay.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

struct RelayFixture : TwoClientFixture {
    TestServer server{directory.get_path() / "server"};
    UdpRelay relay{server.get_address(), 1};
};

TEST_CASE_METHOD(RelayFixture, "a match with 15% packet loss each way has every move and one result") {
    connect_to_server(relay.get_address());
    relay.set_loss_rates(0.15, 0.15);
    start_ranked_match();
    play_moves("e6 a1 f6 a2 g6 a3 h6 a4 m1 o15 m3 o13 m5 o11 i6");
    CHECK(relay.get_dropped_count() > 0);
    for (TestClient* client : {&ann, &bob}) {
        CHECK(client->get_result() == MatchResult{EndReason::WinningLine, Color::Black});
        CHECK(client->finished_match_count == 1);
    }
    CHECK(get_client_by_color(Color::Black).get_state().player.stats ==
          PlayerStats{.streak = 1, .best_streak = 1, .wins = 1});
    CHECK(get_client_by_color(Color::White).get_state().player.stats == PlayerStats{.losses = 1});
}

TEST_CASE_METHOD(RelayFixture, "a server that cannot receive, or cannot send, stops the clocks") {
    const bool should_drop_input = GENERATE(true, false);
    CAPTURE(should_drop_input);
    connect_to_server(relay.get_address());
    start_ranked_match();
    const Time turn_start_time = Clock::now();
    play_moves("h8 i9");
    wait_until([&] { return server.get_status().active_match_count == 1; });

    relay.set_loss_rates(should_drop_input ? 1 : 0, should_drop_input ? 0 : 1);
    wait_until([&] {
        return server.get_status().active_match_count == 0 &&
               ann.has_status(ConnectionStatus::Reconnecting) &&
               bob.has_status(ConnectionStatus::Reconnecting);
    });
    relay.set_loss_rates(0, 0);
    wait_until([&] {
        return ann.has_status(ConnectionStatus::Online) && ann.get_match().get_remote_player().is_present &&
               bob.has_status(ConnectionStatus::Online);
    });

    // The server disconnected both players after 8 s idle, so at least 5 s must be missing from the clock.
    const MatchState match = ann.get_match().state;
    const Time now = Clock::now();
    const Milliseconds elapsed_clock_time = require_value(match.get_time_control().move_time_limit) -
                                            match.get_remaining_time(match.get_player(Color::Black), now);
    CHECK(elapsed_clock_time.count() < (now - turn_start_time - std::chrono::seconds(5)) / Milliseconds(1));
    play_moves("g7");
}

}  // namespace
}  // namespace fivefold::net
