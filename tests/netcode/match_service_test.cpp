#include "tests/netcode/simulation.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

using namespace std::chrono_literals;

TEST_CASE_METHOD(LobbyFixture, "the clock runs while a player is offline, and a timeout loses") {
    start_ranked_match();
    play_move(parse_point("h8"));
    SimulatedPlayer& offline_player = get_white();
    SimulatedPlayer& online_player = get_black();
    drop_connection(offline_player);
    run_for(59900ms);
    CHECK_FALSE(online_player.get_match().get_remote_player().is_present);
    reconnect(offline_player);
    CHECK(offline_player.get_remaining_time(Color::White, now) == 30s);
    CHECK(online_player.get_remaining_time(Color::White, now) == 30s);
    CHECK(online_player.get_remaining_time(Color::Black, now) == 90s);
    run_for(29950ms);
    CHECK_FALSE(online_player.get_result());

    advance_clock(50ms);
    offline_player.execute(command::PlayMove{parse_point("i9")});
    run_until_idle();
    CHECK(describe_end_reason(offline_player.get_match()).format_english() == "You ran out of time.");
    CHECK(offline_player.get_game().get_move_count() == 1);
    CHECK(online_player.get_state().player.stats.wins == 1);
}

TEST_CASE_METHOD(LobbyFixture, "server downtime is charged to no player") {
    start_ranked_match();
    play_move(parse_point("h8"));
    run_for(29900ms);
    restart_server(5h);
    reconnect(ann);
    CHECK(ann.get_game() == parse_game("h8"));
    CHECK(ann.get_remaining_time(Color::White, now) == 60s);

    run_for(59s);
    restart_server(1s);
    reconnect(ann);
    CHECK(ann.get_remaining_time(Color::White, now) == 10s);
}

TEST_CASE_METHOD(LobbyFixture, "an outage that disconnects every player is charged to no player") {
    start_ranked_match();
    const auto [elapsed, expected_remaining_time] =
        GENERATE(table<Milliseconds, Milliseconds>({{30s, 60s}, {89s, 10s}}));
    run_for(elapsed);
    SECTION("the connections time out one after the other") {
        run_without_input(6s);
        drop_connection(bob);
        run_without_input(2s);
        drop_connection(ann);
    }
    SECTION("the server restarts during the outage") {
        restart_server(1s);
    }
    run_without_input(95s);
    reconnect(ann);
    CHECK_FALSE(ann.get_result());
    CHECK(ann.get_remaining_time(Color::Black, now) == expected_remaining_time);
    run_for(expected_remaining_time);
    CHECK(ann.get_result() == MatchResult{EndReason::Timeout, Color::White});
}

TEST_CASE_METHOD(LobbyFixture, "a player cannot stop their clock by disconnecting") {
    start_ranked_match();
    SimulatedPlayer& mover = get_black();
    SimulatedPlayer& opponent = get_white();
    SECTION("the opponent is already offline") {
        drop_connection(opponent);
        run_without_input(8s);
        drop_connection(mover);
    }
    SECTION("the opponent quits before the mover's connection times out") {
        run_without_input(2s);
        advance_clock(0s);
        drop_connection(opponent);
        run_without_input(6s);
        drop_connection(mover);
    }
    SECTION("the opponent loses the connection later") {
        run_for(8s);
        drop_connection(mover);
        run_without_input(8s);
        drop_connection(opponent);
    }
    SECTION("both lose the connection while another player sends input") {
        add_player("Cat");
        run_for(8s);
        drop_connection(mover);
        drop_connection(opponent);
    }
    run_without_input(82s);
    REQUIRE(lobby->get_running_match_count() == 0);
    reconnect(opponent);
    CHECK(opponent.get_result() == MatchResult{EndReason::Timeout, Color::White});
}

TEST_CASE_METHOD(LobbyFixture, "the idle time between pings is charged") {
    start_ranked_match();
    for (int ping_index = 0; ping_index < 30; ++ping_index) {
        REQUIRE_FALSE(ann.get_result());
        run_without_input(2s);
        run_for(1s);
    }
    CHECK(ann.get_result() == MatchResult{EndReason::Timeout, Color::White});
}

TEST_CASE_METHOD(LobbyFixture, "a move sent just before a disconnect is played once") {
    start_ranked_match();
    SimulatedPlayer& mover = get_black();
    mover.execute(command::PlayMove{parse_point("h8")});
    SECTION("the request is lost") {}
    SECTION("committed but not confirmed") {
        deliver_request(mover);
        commit();
    }
    SECTION("applied but not committed") {
        deliver_request(mover);
        restart_server(1s);
        reconnect(get_white());
    }
    drop_connection(mover);
    reconnect(mover);
    CHECK(ann.get_game() == parse_game("h8"));
    CHECK(bob.get_game() == parse_game("h8"));
    CHECK(mover.get_command_error_text().empty());
}

TEST_CASE_METHOD(LobbyFixture, "the server rejects an illegal move, and ignores a non-participant's") {
    start_ranked_match();
    play_move(parse_point("h8"));
    const MatchId id = ann.session.get_match_id();
    const std::vector<std::pair<SimulatedPlayer*, Move>> attempts{{&get_black(), {id, 1, parse_point("a1")}},
                                                                  {&get_white(), {id, 1, parse_point("h8")}},
                                                                  {&get_white(), {id, 1, {15, 0}}},
                                                                  {&get_white(), {id, 3, parse_point("a1")}}};
    for (const auto& [player, move] : attempts) {
        player->execute(command::CancelSearch{});  // Clears the previous error.
        REQUIRE_FALSE(player->get_state().command_error);
        lobby->handle_request(player->connection_id, move);
        run_until_idle();
        CHECK_THAT(player->get_command_error_text(), contains_text("cannot be played"));
    }
    const SimulatedPlayer& stranger = add_player("Eve");
    lobby->handle_request(stranger.connection_id, Move{id, 1, parse_point("a1")});
    lobby->handle_request(stranger.connection_id, Resign{id});
    run_until_idle();
    CHECK(ann.get_game() == parse_game("h8"));
    CHECK_FALSE(ann.get_result());
}

TEST_CASE_METHOD(LobbyFixture, "a match that a player never acknowledges is aborted") {
    ann.execute(command::FindOpponent{});
    run_until_idle();
    bob.execute(command::FindOpponent{});
    deliver_request(bob);
    drop_connection(ann);
    ann.execute(command::CancelSearch{});
    run_for(match_ack_timeout);
    CHECK(bob.get_result() == MatchResult{EndReason::Aborted});
    reconnect(ann);
    CHECK_FALSE(ann.get_state().is_searching);
    CHECK_FALSE(ann.get_state().player.stats.has_played());
    CHECK_FALSE(bob.get_state().player.stats.has_played());
}

TEST_CASE_METHOD(LobbyFixture, "a disconnect withdraws a rematch offer") {
    start_private_match();
    bob.execute(command::Resign{});
    run_until_idle();
    bob.execute(command::Rematch{});
    run_until_idle();
    REQUIRE(ann.get_match().get_remote_player().has_rematch_offer);
    drop_connection(bob);
    ann.execute(command::Rematch{});
    run_until_idle();
    CHECK_FALSE(ann.get_match().get_remote_player().has_rematch_offer);
    CHECK_THAT(ann.get_command_error_text(), contains_text("not here"));

    restart_server(1s);
    reconnect(ann);
    reconnect(bob);
    ann.execute(command::Rematch{});
    run_until_idle();
    CHECK(ann.get_result());
    bob.execute(command::Rematch{});
    run_until_idle();
    CHECK(ann.get_state().is_in_running_match());
}

TEST_CASE_METHOD(LobbyFixture, "an untimed match is aborted after both players are offline for 24 hours") {
    start_private_match({.time_control = {}});
    drop_connection(bob);
    run_for(48h);
    drop_connection(ann);
    run_for(abandoned_match_timeout - 1s);
    CHECK(lobby->get_running_match_count() == 1);
    run_for(1s);
    reconnect(bob);
    CHECK(bob.get_result() == MatchResult{EndReason::Aborted});
}

TEST_CASE_METHOD(LobbyFixture, "a client closes the connection on an update that contradicts its match") {
    start_ranked_match();
    play_move(parse_point("h8"));
    const MatchId id = ann.session.get_match_id();
    const std::vector<Update> invalid_updates{
        Move{id, 1, parse_point("h8")}, Move{id, 2, parse_point("a1")}, Move{id + 1, 1, parse_point("a1")},
        PlayerStateSnapshot{.match = MatchSnapshot{.id = id, .moves = {{1, 1}, {1, 1}}}},
        PlayerStateSnapshot{
            .match = MatchSnapshot{.id = id, .result = MatchResult{EndReason::WinningLine, Color::Black}}}};
    for (const Update& update : invalid_updates) {
        Session session = ann.session;
        session.handle_event(update, now);
        CHECK(session.get_state().status == ConnectionStatus::Failed);
    }
}

TEST_CASE_METHOD(LobbyFixture, "a non-participant has no player index, and cannot resume a match") {
    start_ranked_match();
    const MatchId id = ann.session.get_match_id();
    SimulatedPlayer& stranger = add_player("Eve");
    const ServerMatch match = require_value(store->find_match(id));
    const auto get_id = [&](const SimulatedPlayer& player) {
        return require_value(store->find_player_by_key(player.key)).id;
    };
    CHECK(match.find_player(get_id(get_black())) == PlayerIndex::First);
    CHECK(match.find_player(get_id(get_white())) == PlayerIndex::Second);
    CHECK_FALSE(match.find_player(get_id(stranger)));

    bob.execute(command::Resign{});
    run_until_idle();
    drop_connection(stranger);
    stranger.session.restore_match_id(id);
    reconnect(stranger);
    CHECK(stranger.get_state().status == ConnectionStatus::Online);
    CHECK_FALSE(stranger.get_state().match);
}

TEST_CASE("a match takes its deadline from its own time control") {
    const Uptime start_time(1h);
    ServerMatch match{.state = MatchState({}, PlayerIndex::First, {30s}, start_time),
                      .has_acknowledged = {{true, true}}};
    CHECK_FALSE(match.check_deadlines(start_time + 30s - 1ms));
    CHECK(match.check_deadlines(start_time + 30s) == MatchResult{EndReason::Timeout, Color::White});
    match.grant_reconnect_grace(start_time + 29s);
    CHECK(match.make_snapshot(PlayerIndex::Second, start_time + 29s).remaining_time == 10s);
}

}  // namespace
}  // namespace fivefold::net
