#include <atomic>
#include <set>

#include "tests/coach/support.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::coach {
namespace {

using State = PuzzleSession::State;

Puzzle make_five_puzzle() {
    return {parse_game("a1 h8 b1 i9 c1 o1 d1 o15"), parse_points("e1")};
}

Puzzle make_open_three_puzzle() {
    return {parse_game("h8 a1 i8 o1 j8 a15"), parse_points("k8 l8 g8")};
}

/// Ring's open three leaves no time for anything but a four.
Puzzle make_fork_puzzle() {
    return {parse_game("e8 d8 f8 b2 g8 c2 h6 d2 h7 o15"), parse_points("h8 i8 h9 h10 h5")};
}

struct PuzzleFixture {
    void play_move(std::string_view point) {
        session.play_move(parse_point(point), Time());
        wait_until([&] {
            session.update(Time::max());
            return session.get_state() != State::Thinking;
        });
    }

    TemporaryDirectory directory;
    DiskWriter writer;
    PuzzleBook book{
        writer, directory.get_path(), {make_five_puzzle(), make_open_three_puzzle(), make_fork_puzzle()}};
    PuzzleSession session{book, 0};
};

/// Proves each position of the solution from the last to the first, so that the transposition table is
/// reused.
void check_puzzle(PositionAnalyzer& analyzer, const Puzzle& puzzle) {
    constexpr AnalysisLimits exhaustive_limits{1'000'000'000};
    constexpr int max_exact_moves = 4;
    const Color attacker = puzzle.game.get_color_to_move();
    INFO(to_pos_text(puzzle.game.get_moves(), default_board_size));
    Game game = puzzle.game;
    for (const Point move : puzzle.solution) {
        REQUIRE(game.is_legal_move(move));
        game.make_move(move);
    }
    REQUIRE(game.get_winner() == attacker);
    for (int remaining_count = 1; remaining_count < puzzle.get_move_count(); ++remaining_count) {
        game.undo_move();
        game.undo_move();
        CHECK(analyzer.find_win_within(game, attacker, remaining_count, exhaustive_limits).proof.has_value());
        if (remaining_count <= max_exact_moves) {
            const Game defended =
                play_move(game, puzzle.solution[puzzle.solution.size() - 2 * remaining_count]);
            CHECK(analyzer.find_win_within(defended, attacker, remaining_count - 1, exhaustive_limits)
                      .is_ruled_out);
        }
    }
    if (puzzle.get_move_count() <= max_exact_moves) {
        CHECK(analyzer.find_win_within(puzzle.game, attacker, puzzle.get_move_count() - 1, exhaustive_limits)
                  .is_ruled_out);
    }
}

TEST_CASE("every built-in puzzle is proved, and has a unique key") {
    const std::vector<Puzzle> puzzles = load_builtin_puzzles();
    std::set<std::string> keys;
    std::set<int> lengths;
    PositionAnalyzer analyzer;
    for (const Puzzle& puzzle : puzzles) {
        check_puzzle(analyzer, puzzle);
        CHECK(keys.insert(get_puzzle_key(puzzle.game)).second);
        CHECK(lengths.upper_bound(puzzle.get_move_count()) == lengths.end());
        lengths.insert(puzzle.get_move_count());
    }
    CHECK(puzzles.size() >= 300);
    CHECK(lengths.size() >= 10);
    CHECK(lengths.contains(1));
}

TEST_CASE("generated puzzles are proved, and round-trip through their text") {
    const auto generated = parse_puzzles(serialize_puzzles(generate_puzzles(2, 7, [](int, int) {}))).value();
    REQUIRE(generated.size() == 2);
    PositionAnalyzer analyzer;
    check_puzzle(analyzer, generated[0]);
    check_puzzle(analyzer, generated[1]);
}

TEST_CASE("a puzzle's key ignores rotation, reflection, translation and move order") {
    const std::string key = get_puzzle_key(parse_game("h8 i8 h9 j10"));
    CHECK(key == "aabcCbCc");
    CHECK(get_puzzle_key(parse_game("b3 d4 b2 c2")) == key);
    CHECK(get_puzzle_key(parse_game("h8 g8 h9 f10")) == key);
    CHECK(get_puzzle_key(parse_game("h8 h7 i8 j6")) == key);
    CHECK(get_puzzle_key(parse_game("i8 h8 j10 h9")) != key);
}

TEST_CASE("any move that wins in time is accepted") {
    PuzzleFixture fixture;
    fixture.session.open_puzzle(1);
    CHECK(format_title(fixture.session) == "Solid to win in 2 moves");
    fixture.play_move("g8");
    CHECK(format_title(fixture.session) == "G8 is right");
    CHECK(fixture.session.get_remaining_move_count() == 1);
    fixture.play_move(fixture.session.can_play(parse_point("f8")) ? "f8" : "k8");
    CHECK(fixture.session.get_state() == State::Solved);
    CHECK(fixture.book.get_status(1) == PuzzleStatus::Solved);
}

TEST_CASE("a wrong move is refuted, and the player tries again") {
    PuzzleFixture fixture;
    fixture.session.open_puzzle(2);
    fixture.play_move("h5");
    CHECK(fixture.session.get_state() == State::Wrong);
    CHECK(format_text(fixture.session) == "It leaves Ring's open three unblocked. Try again.");
    CHECK(fixture.session.get_displayed_game().get_winner() == Color::White);

    fixture.play_move("i8");
    CHECK_THAT(format_text(fixture.session),
               contains_text("Ring answers H8, and there is no win in 2 more moves."));
    fixture.session.retry_puzzle();
    CHECK(fixture.session.get_displayed_game() == make_fork_puzzle().game);
    fixture.play_move("h8");
    CHECK(fixture.session.get_displayed_game().get_last_move() == parse_point("i8"));
}

TEST_CASE("the defence is the longest") {
    PositionAnalyzer analyzer;
    // Ring cannot stop both threes, but a four on row 1 gains a move.
    const Game before = parse_game("f8 a1 g8 b1 h6 c1 h7 o15 h8");
    const MoveValidation validation = validate_puzzle_move(analyzer, before, 3);
    REQUIRE(validation.is_correct());
    CHECK(validation.line.front().y == parse_point("d1").y);
    CHECK(validation.line.size() == 6);
    CHECK_FALSE(validate_puzzle_move(analyzer, before, 2).is_correct());
}

TEST_CASE("a hint gives a clue and then the point, and is recorded as assistance") {
    PuzzleFixture fixture;
    fixture.session.open_puzzle(2);
    fixture.session.request_hint();
    CHECK_THAT(format_text(fixture.session), contains_text("a four and an open three at once"));
    CHECK_FALSE(fixture.session.get_hint_point());
    fixture.session.request_hint();
    CHECK(fixture.session.get_hint_point() == parse_point("h8"));

    fixture.session.show_solution();
    CHECK(fixture.session.get_displayed_game().get_winner() == Color::Black);
    fixture.session.step_solution(-4);
    CHECK(fixture.session.get_displayed_game().get_last_move() == parse_point("h8"));
    CHECK(fixture.book.get_status(2) == PuzzleStatus::Unsolved);
    fixture.session.retry_puzzle();
    for (const auto* point : {"h8", "h9", "h5"}) {
        fixture.play_move(point);
    }
    CHECK(fixture.book.get_status(2) == PuzzleStatus::Assisted);
}

TEST_CASE("opening another puzzle cancels the pending validation") {
    PuzzleFixture fixture;
    fixture.session.open_puzzle(2);
    fixture.session.play_move(parse_point("h8"), Time());
    CHECK_FALSE(fixture.session.update(Time()));
    REQUIRE(fixture.session.is_awaiting_reply());
    fixture.session.open_puzzle(0);
    // A validation that was not cancelled would be waited for here, and delivered.
    wait_until([&] {
        fixture.session.update(Time::max());
        return !fixture.session.is_awaiting_reply();
    });
    CHECK(fixture.session.get_displayed_game() == make_five_puzzle().game);
    CHECK(format_title(fixture.session) == "Solid to win in 1 move");
}

TEST_CASE("a cancelled analysis is dropped, whether it was running or finished", "[threads]") {
    const bool is_cancelled_while_running = GENERATE(true, false);
    std::atomic<bool> has_started = false;
    bool was_delivered = false;
    TaskRunner runner;
    // The runner destroys the task, and with it `task_lifetime`, after it has stored or dropped the result.
    auto task_lifetime = std::make_shared<int>();
    const std::weak_ptr<int> task_observer = task_lifetime;
    submit_analysis(
        runner,
        [&, lifetime = std::move(task_lifetime)](PositionAnalyzer& analyzer) {
            has_started = true;
            wait_until([&] { return !is_cancelled_while_running || analyzer.is_stopped(); });
            return *lifetime;
        },
        [&](int /*result*/) { was_delivered = true; });
    wait_until([&] { return is_cancelled_while_running ? has_started.load() : task_observer.expired(); });
    runner.cancel();
    wait_until([&] { return task_observer.expired(); });
    CHECK_FALSE(runner.deliver_results());
    CHECK_FALSE(was_delivered);
}

TEST_CASE("a puzzle that was failed or hinted at never counts as solved unaided") {
    PuzzleFixture fixture;
    if (GENERATE(true, false)) {
        fixture.play_move("g7");
        REQUIRE(fixture.session.get_state() == State::Wrong);
    } else {
        fixture.session.request_hint();
    }
    CHECK(fixture.book.get_status(0) == PuzzleStatus::Unsolved);
    SECTION("playing on") {}
    SECTION("after an undo") {
        fixture.session.retry_puzzle();
    }
    SECTION("after starting it again") {
        fixture.session.retry_puzzle();
        fixture.session.retry_puzzle();
    }
    SECTION("after leaving and coming back") {
        fixture.session.open_next_puzzle();
        fixture.session.open_puzzle(0);
    }
    SECTION("after a restart of the program") {
        fixture.writer.flush();
        PuzzleBook book(fixture.writer, fixture.directory.get_path(), {make_five_puzzle()});
        PuzzleSession(book, 0).play_move(parse_point("e1"), Time());
        CHECK(book.get_status(0) == PuzzleStatus::Assisted);
    }
    SECTION("after solving it and opening it again") {
        fixture.play_move("e1");
        fixture.session.open_puzzle(0);
    }
    fixture.play_move("e1");
    CHECK(fixture.book.get_status(0) == PuzzleStatus::Assisted);
}

TEST_CASE("a later wrong move does not lower the status") {
    PuzzleFixture fixture;
    fixture.play_move("e1");
    fixture.session.retry_puzzle();
    fixture.play_move("g7");
    fixture.play_move("e1");
    CHECK(fixture.book.get_status(0) == PuzzleStatus::Solved);
}

TEST_CASE("each grade of the built-in puzzles states its range of lengths") {
    PuzzleFixture fixture;
    const PuzzleBook book(fixture.writer, fixture.directory.get_path());
    std::vector<std::string> goals;
    for (const PuzzleGrade& grade : book.get_grades()) {
        goals.push_back(describe_goal(grade).format_english());
        CHECK(book.get_puzzles()[grade.first_index].get_move_count() == grade.min_move_count);
        CHECK(&book.get_grade(grade.first_index + grade.puzzle_count - 1) == &grade);
    }
    CHECK(goals == std::vector<std::string>{"Win in 1", "Win in 2", "Win in 3", "Win in 4 or 5",
                                            "Win in 6 to 8", "Win in 9 or more"});
}

TEST_CASE("progress survives a restart and a change of the set") {
    PuzzleFixture fixture;
    fixture.play_move("e1");
    fixture.session.open_next_puzzle();
    CHECK(describe_heading(fixture.book.get_grade(1), fixture.session.get_index()).format_english() ==
          "Unstoppable fours, 1 of 1");
    fixture.writer.flush();

    PuzzleBook reduced_book(fixture.writer, fixture.directory.get_path(), {make_fork_puzzle()});
    reduced_book.record_status(0, PuzzleStatus::Assisted);
    fixture.writer.flush();
    const Puzzle other_five{parse_game("a1 h8 a2 i9 a3 o1 a5 o15"), parse_points("a4")};
    const PuzzleBook book(fixture.writer, fixture.directory.get_path(),
                          {make_five_puzzle(), other_five, make_fork_puzzle()});
    CHECK(book.get_status(0) == PuzzleStatus::Solved);
    CHECK(book.get_status(1) == PuzzleStatus::Unsolved);
    CHECK(book.get_status(2) == PuzzleStatus::Assisted);
    CHECK(book.get_grades().at(0).solved_count == 1);
    CHECK(book.get_grades().at(0).next_index == 1);
}

}  // namespace
}  // namespace fivefold::coach
