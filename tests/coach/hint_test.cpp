#include <semaphore>

#include "tests/coach/support.hpp"

// The colour that is not under test plays in the corners, where its stones make nothing.

namespace fivefold::coach {
namespace {

std::string get_hint_text(std::string_view pos) {
    PositionAnalyzer analyzer;
    const Game game = parse_game(pos);
    const Hint hint = find_hint(analyzer, game);
    CHECK(game.is_legal_move(hint.point));
    std::string text = format_description(hint);
    CHECK(text.starts_with(format_point(hint.point, game.get_board_size()) + ' '));
    return text;
}

TEST_CASE("a hint takes a win before it blocks a four") {
    CHECK(get_hint_text("a1 h8 b1 i8 c1 j8 e1 k8") == "D1 wins: it completes the line.");
    CHECK(get_hint_text("g8 h8 a1 i8 o1 j8 a15 k8") == "L8 blocks Ring's four.");
    CHECK_THAT(get_hint_text("o15 h8 a1 i8 o1 j8 a15 k8"),
               contains_text("but Ring has another way to make five"));
}

TEST_CASE("a hint names the tactic that wins") {
    CHECK_THAT(get_hint_text("h8 a1 i8 o1 k8 a15"), contains_text("J8 makes an open four"));
    CHECK(get_hint_text("e8 d8 f8 h4 g8 a1 h5 o1 h6 a15 h7 o15") ==
          "H8 makes two threats at once, two fours, and starts a forced win in 2 moves.");
    // Ring's three leaves no time for anything but a four.
    CHECK(get_hint_text("e8 d8 f8 b2 g8 c2 h6 d2 h7 o15") ==
          "H8 makes two threats at once, a four and an open three, and starts a forced win in 3 moves.");
}

TEST_CASE("a hint blocks an open three, or reports that the game is lost") {
    CHECK_THAT(get_hint_text("c3 b1 d2 c1 m13 d1"), contains_text("blocks Ring's open three"));
    CHECK_THAT(get_hint_text("a1 f8 o1 g8 a15 h6 o15 h7 a8 h8"),
               contains_text("though Ring can force a win"));
    CHECK_THAT(get_hint_text(""), contains_text("H8 is in the centre"));
}

TEST_CASE("a quiet hint gives its defence and its attack as separate sentences") {
    Hint hint{.point = parse_point("h8"), .attack = Tactic::OpenTwo, .defence = {Tactic::OpenFour}};
    CHECK(format_description(hint) == "H8 blocks Ring's open three. It also makes an open two.");
    hint.defence = {Tactic::OpenTwo};
    CHECK(format_description(hint) == "H8 makes an open two.");
    hint.attack = Tactic::None;
    CHECK(format_description(hint) == "H8 takes a point where Ring could make an open two.");
    hint.defence = {};
    CHECK(format_description(hint) == "H8 is the engine's choice.");
}

TEST_CASE("a hint wakes its owner, and is dropped when the position changes", "[threads]") {
    std::counting_semaphore<> wake_signal(0);
    Hinter hinter([&] { wake_signal.release(); });
    Game game = parse_game("g8 h8 a1 i8 o1 j8 a15 k8");
    hinter.request_hint(game);
    wake_signal.acquire();
    CHECK_FALSE(hinter.get_hint());
    CHECK(hinter.update(game));
    CHECK(hinter.get_hint().value_or(Hint{}).point == parse_point("l8"));

    game.make_move(parse_point("l8"));
    CHECK(hinter.update(game));
    CHECK_FALSE(hinter.get_hint());
    hinter.request_hint(game);
    game.undo_move();
    hinter.update(game);
    CHECK_FALSE(hinter.is_thinking());
    CHECK_FALSE(hinter.get_hint());
}

TEST_CASE("both colours' fours and open threes are marked, each once") {
    const auto marks = find_threat_marks(parse_game("h8 a1 i8 b1 j8 c1 o15 e1"));
    REQUIRE(marks.size() == 2);
    CHECK(marks[0].color == Color::White);
    CHECK(marks[0].kind == ThreatMark::Kind::Four);
    CHECK(marks[0].stones == parse_points("a1 b1 c1 e1"));
    CHECK(marks[0].points == parse_points("d1"));
    CHECK(marks[1].kind == ThreatMark::Kind::OpenThree);
    CHECK(marks[1].stones == parse_points("h8 i8 j8"));
    CHECK(marks[1].points == parse_points("g8 k8"));

    CHECK(find_threat_marks(parse_game("h8 a1 i9 o1 k11")).at(0).points == parse_points("j10"));
    CHECK(find_threat_marks(parse_game("h8 a1 i8 o1 j8 a15 l8")).size() == 1);
    CHECK(find_threat_marks(parse_game("h8 a1 i8 o1 j8 a15 k8")).at(0).points == parse_points("g8 l8"));
}

TEST_CASE("a three that cannot become an open four is not marked") {
    CHECK(find_threat_marks(parse_game("h8 g8 i8 a1 j8")).empty());
    CHECK(find_threat_marks(parse_game("h8 f8 i8 l8 j8")).empty());
    CHECK(find_threat_marks(parse_game("a8 h8 b8 h1 c8")).empty());
}

}  // namespace
}  // namespace fivefold::coach
