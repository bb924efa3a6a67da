#include "tests/game/game_instance.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold {
namespace {

constexpr Difficulty hard{Level::Hard};
constexpr std::string_view black_wins_in_9 = "a1a2 b1b2 c1c2 d1d2 e1";
constexpr std::string_view white_wins_in_10 = "a1a2 b1b2 c1c2 d1d2 o15e2";

LocalMatch make_hard_match(PlayerIndex black_player, std::string_view pos = "") {
    return {.computer = hard, .state = MatchState(parse_game(pos), black_player)};
}

void play_moves(LocalSession& session, std::string_view pos, int size = default_board_size) {
    const auto moves = parse_pos_moves(pos, size);
    for (const Point point : moves.value()) {
        session.play_move(point);
    }
}

struct SessionFixture {
    TemporaryDirectory directory;
    GameInstance instance{directory.get_path()};
    Profile& profile = instance.profile;
    LocalSession& session = instance.session;
};

TEST_CASE("undo returns to the human's previous turn") {
    LocalMatch match = make_hard_match(human_player, "h8 h9 i8 i9");
    match.undo_turn();
    CHECK(match.get_game() == parse_game("h8 h9"));
    CHECK(match.was_assisted);

    match.state = MatchState(parse_game("h8 h9 i8"));  // The computer is thinking.
    match.undo_turn();
    CHECK(match.get_game() == parse_game("h8 h9"));

    match.computer.reset();
    match.undo_turn();
    CHECK(match.get_game() == parse_game("h8"));
}

TEST_CASE("neither the computer's opening stone nor a finished game can be undone") {
    CHECK_FALSE(make_hard_match(computer_player).can_undo());
    CHECK_FALSE(make_hard_match(computer_player, "h8").can_undo());
    CHECK(make_hard_match(computer_player, "h8 h9").can_undo());
    CHECK_FALSE(LocalMatch{}.can_undo());
    CHECK_FALSE(LocalMatch{.state = MatchState(parse_game(black_wins_in_9))}.can_undo());
}

TEST_CASE("the record of a local match has the stored player names") {
    CHECK(make_hard_match(human_player).to_record().player_names ==
          PerColor<std::string>{{"You", "Computer (Hard)"}});
    const LocalMatch match{.computer = Difficulty{Level::Master, 3},
                           .state = MatchState(Game(), computer_player)};
    CHECK(match.to_record().player_names == PerColor<std::string>{{"Computer (Master 3)", "You"}});
    CHECK(LocalMatch{}.to_record().player_names == PerColor<std::string>{});
}

TEST_CASE_METHOD(SessionFixture, "the tally is by player, not colour, and friends have their own",
                 "[threads]") {
    session.start_match(make_hard_match(human_player));
    play_moves(session, black_wins_in_9);
    session.start_match(make_hard_match(computer_player));
    play_moves(session, white_wins_in_10);
    CHECK(session.get_tally().win_counts == PerPlayer<int>{{2, 0}});

    session.start_match({.state = MatchState(Game(GameConfig{5}))});
    play_moves(session, "a1c1b1d1e1a2 c2b2d2e2 a3c3b3d3e3a4 c4b4d4e4 a5c5b5d5e5", 5);
    CHECK(session.get_tally().win_counts == PerPlayer<int>{{0, 0}});
    CHECK(session.get_tally().draw_count == 1);
}

TEST_CASE_METHOD(SessionFixture, "each level and strength has its own tally", "[threads]") {
    session.start_match({.computer = Difficulty{Level::Master, 5}});
    play_moves(session, white_wins_in_10);
    session.start_match({.computer = GENERATE(Difficulty{Level::Easy}, Difficulty{Level::Master, 4})});
    CHECK(session.get_tally().win_counts == PerPlayer<int>{{0, 0}});
    session.start_match({.computer = Difficulty{Level::Master, 5}});
    CHECK(session.get_tally().win_counts == PerPlayer<int>{{0, 1}});
}

TEST_CASE_METHOD(SessionFixture, "only an unassisted win against the computer is recorded", "[threads]") {
    session.start_match(make_hard_match(computer_player));
    play_moves(session, white_wins_in_10);
    CHECK(profile.wins->get_record(hard, 15) == WinRecord{1, 10});

    session.start_match(make_hard_match(computer_player));
    play_moves(session, black_wins_in_9);
    session.start_match({});
    play_moves(session, black_wins_in_9);
    session.start_match(make_hard_match(human_player));
    play_moves(session, "h8");
    session.undo_turn();
    play_moves(session, black_wins_in_9);
    CHECK(profile.wins->get_record(hard, 15) == WinRecord{1, 10});

    session.start_match(make_hard_match(human_player));
    play_moves(session, black_wins_in_9);
    CHECK(session.is_new_best());
    CHECK(profile.wins->get_record(hard, 15) == WinRecord{2, 9});
    CHECK(profile.wins->get_record(hard, 13).win_count == 0);
    CHECK(profile.wins->get_record({Level::Easy}, 15).win_count == 0);
}

TEST_CASE_METHOD(SessionFixture, "a match and its assisted flag persist until it ends or is abandoned",
                 "[threads]") {
    const auto load_saved_match = [&] {
        profile.writer.flush();
        return Profile(directory.get_path()).unfinished->match;
    };
    session.start_match(
        {.id = "one", .computer = hard, .state = MatchState(Game(GameConfig{13}), computer_player)});
    play_moves(session, "g7 g8 h7 h8", 13);
    session.undo_turn();
    REQUIRE(load_saved_match());
    CHECK(load_saved_match()->get_game() == parse_game("g7 g8 h7", 13));
    CHECK(load_saved_match()->computer == hard);
    CHECK(load_saved_match()->state.get_color(computer_player) == Color::Black);
    CHECK(load_saved_match()->was_assisted);

    session.start_match({.id = "two"});
    CHECK_FALSE(load_saved_match());
    play_moves(session, black_wins_in_9);
    CHECK_FALSE(load_saved_match());
}

TEST_CASE_METHOD(SessionFixture, "finishing a match preserves another instance's unfinished match",
                 "[threads]") {
    session.start_match({.id = "mine"});
    play_moves(session, "a1a2 b1b2 c1c2 d1d2");
    profile.writer.flush();
    Profile(directory.get_path()).unfinished.modify([](UnfinishedMatch& saved) {
        saved.match = {.id = "theirs", .state = MatchState(parse_game("h8"))};
    });
    play_moves(session, "e1");
    profile.writer.flush();
    CHECK(Profile(directory.get_path()).unfinished->match.value().id == "theirs");
}

}  // namespace
}  // namespace fivefold
