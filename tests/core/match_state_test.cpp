#include "game/match/match_state.hpp"

#include "tests/support/catch.hpp"

namespace fivefold {
namespace {

using namespace std::chrono_literals;
using enum PlayerIndex;

TEST_CASE("either player can have the black stones") {
    const PlayerIndex black_player = GENERATE(First, Second);
    const PlayerIndex white_player = get_opponent(black_player);
    MatchState match(parse_game("a1 a2 b1 b2 c1 c2 d1 d2"), black_player);
    CHECK(match.get_color(black_player) == Color::Black);
    CHECK(match.get_player(Color::White) == white_player);
    CHECK(match.check_move(white_player, parse_point("e2")).error() == IllegalMoveReason::NotYourTurn);
    CHECK(match.check_move(black_player, parse_point("a2")).error() == IllegalMoveReason::Occupied);
    CHECK(match.check_move(black_player, {-1, 0}).error() == IllegalMoveReason::OffBoard);
    CHECK_FALSE(match.get_outcome(black_player));

    match.make_move(parse_point("e1"));
    CHECK(match.get_result() == MatchResult{EndReason::WinningLine, Color::Black});
    CHECK(match.get_outcome(black_player) == Outcome::Win);
    CHECK(match.get_outcome(white_player) == Outcome::Loss);
    CHECK(match.check_move(white_player, parse_point("e2")).error() == IllegalMoveReason::GameOver);
}

TEST_CASE("the player to move loses on time at the deadline, and each move restarts the clock") {
    const Time start{1h};
    MatchState match({}, Second, {30s}, start);
    CHECK(match.get_remaining_time(Second, start + 10s) == 20s);
    CHECK(match.get_remaining_time(First, start + 10s) == 30s);
    match.make_move(parse_point("h8"), start + 29s);
    CHECK_FALSE(match.check_timeout(start + 59s - 1ms));

    const MatchResult timeout{EndReason::Timeout, Color::Black};
    CHECK(match.check_timeout(start + 59s) == timeout);
    match.set_result(timeout);
    CHECK(match.get_remaining_time(First, start + 59s) == 0s);
    CHECK(match.get_remaining_time(Second, start + 59s) == 30s);
    CHECK_FALSE(match.get_turn_deadline());
}

TEST_CASE("an untimed match has no deadline, and an aborted match has no outcome") {
    MatchState match;
    CHECK_FALSE(match.check_timeout(Time{1000h}));
    match.set_result({EndReason::Aborted});
    CHECK(match.is_over());
    CHECK_FALSE(match.get_outcome(First));
}

}  // namespace
}  // namespace fivefold
