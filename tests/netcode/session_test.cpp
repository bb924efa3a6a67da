#include "netcode/client/session.hpp"

#include "tests/netcode/test_client.hpp"
#include "tests/support/catch.hpp"

// The client's state machine, with no network or clock.

namespace fivefold::net {
namespace {

using namespace std::chrono_literals;

struct SessionFixture {
    Session session{"Bob"};
    Time now{1h};
    MatchSnapshot snapshot{.id = 7,
                           .color = Color::White,
                           .players = {{PlayerSlot{"Ann"}, PlayerSlot{"Bob"}}},
                           .moves = parse_game("h8").get_moves(),
                           .remaining_time = 60s};

    /// Passes through the codec, like a real update.
    void receive_update(const Update& update) {
        session.handle_event(decode_update(encode_message(update)).value(), now);
    }
    void receive_snapshot() { receive_update(PlayerStateSnapshot{.match = snapshot}); }
    OnlineMatch get_match() const { return require_value(session.get_state().match); }

    int take_sent_move_count() {
        return std::ranges::count_if(session.take_requests(), [](const Request& request) {
            return std::holds_alternative<Move>(request);
        });
    }
};

TEST_CASE_METHOD(SessionFixture, "the local player keeps their index when they play White") {
    snapshot.result = MatchResult{EndReason::Timeout, Color::Black};
    receive_snapshot();
    const OnlineMatch match = get_match();
    CHECK(match.get_local_color() == Color::White);
    CHECK(match.get_local_player().nickname == "Bob");
    CHECK(match.state.get_outcome(local_player) == Outcome::Loss);
    CHECK(describe_end_reason(match).format_english() == "You ran out of time.");
    CHECK(match.to_game_record({}) ==
          GameRecord{parse_game("h8"), Date{}, {{"Ann", "Bob"}}, snapshot.result});
}

TEST_CASE_METHOD(SessionFixture, "the turn deadline is corrected by half the round-trip time") {
    session.handle_event(RoundTripMeasured{200ms}, now);
    receive_snapshot();
    CHECK(get_match().state.get_remaining_time(local_player, now).count() == 59'900);
    receive_update(Move{snapshot.id, 1, parse_point("a1")});
    CHECK(get_match().state.get_remaining_time(remote_player, now).count() == 89'900);
}

TEST_CASE_METHOD(SessionFixture, "a remaining time above the time control is displayed as the limit") {
    snapshot.remaining_time = 10min;
    receive_snapshot();
    CHECK(get_match().state.get_remaining_time(local_player, now).count() == 90'000);
}

TEST_CASE_METHOD(SessionFixture, "a pending move is resent after a reconnect only if the snapshot lacks it") {
    receive_snapshot();
    session.execute(command::PlayMove{parse_point("a1")});
    CHECK(take_sent_move_count() == 1);
    for (const int expected_count : {1, 0}) {
        session.handle_event(
            ConnectionClosed{DisconnectReason::ConnectionLost, ConnectionStatus::Reconnecting}, now);
        receive_snapshot();
        CHECK(take_sent_move_count() == expected_count);
        snapshot.moves = parse_game("h8 a1").get_moves();
    }
}

TEST_CASE_METHOD(SessionFixture, "a snapshot whose result contradicts the board is a protocol violation") {
    SECTION("a winning line that is not on the board") {
        snapshot.result = MatchResult{EndReason::WinningLine, Color::Black};
    }
    SECTION("a winning line with no result, or with another result") {
        snapshot.moves = parse_game("e6 a1 f6 a2 g6 a3 h6 a4 i6").get_moves();
        if (GENERATE(false, true)) {
            snapshot.result = MatchResult{EndReason::Resignation, Color::Black};
        }
    }
    receive_snapshot();
    CHECK(session.get_state().status == ConnectionStatus::Failed);
    CHECK(std::holds_alternative<client_error::ProtocolViolation>(
        require_value(session.get_state().connection_error)));
}

}  // namespace
}  // namespace fivefold::net
