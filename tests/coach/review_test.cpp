#include <semaphore>

#include "tests/coach/support.hpp"

// Proofs come from real searches. Estimates are injected, since they change with the evaluation.

namespace fivefold::coach {
namespace {

using Mode = ReviewSession::Mode;

/// Solid's three on the edge is harmless once blocked, and Ring plays 6. O15 instead.
constexpr std::string_view ignored_three = "b1 h8 c1 m13 d1 o15 e1 a1 f1";

PositionEvaluation make_estimate(double win_probability, std::string_view best) {
    return {win_probability, parse_points(best)};
}

PositionEvaluation evaluate_prefix(const Game& game, int move_count) {
    return PositionAnalyzer().evaluate_position(get_game_prefix(game, move_count), {300'000});
}

/// Selects from `last_annotations`, preceded by even estimates for the earlier positions.
std::vector<CriticalMove> select_from_annotations(const Game& game,
                                                  const std::vector<PositionAnnotation>& last_annotations) {
    Annotations annotations;
    while (annotations.size() + last_annotations.size() <= game.get_moves().size()) {
        annotations.emplace_back(PositionAnnotation{{0.5, {game.get_moves()[annotations.size()]}}});
    }
    annotations.insert(annotations.end(), last_annotations.begin(), last_annotations.end());
    return select_critical_moves(game, propagate_evaluations(game, annotations));
}

void run_until_idle(ReviewSession& session) {
    wait_until([&] {
        session.update();
        return !session.is_reviewing() && !session.is_thinking();
    });
}

TEST_CASE("a loss is classified by its tactic") {
    const auto describe_loss = [](std::string_view pos) {
        const Game game = parse_game(pos);
        const Proof proof = evaluate_prefix(game, game.get_move_count()).proof.value_or(Proof{});
        return format_description(classify_loss(game, proof));
    };
    CHECK(describe_loss("a1 h8 b1 i9 c1 o1 d1 o15") == "It leaves Solid's four unblocked.");
    CHECK(describe_loss("h8 a1 i8 o1 k8 a15") == "It leaves Solid's open three unblocked.");
    CHECK(describe_loss("e8 d8 f8 h4 g8 a1 h5 o1 h6 a15 h7 o15") == "It lets Solid make two fours at once.");
    CHECK(describe_loss("e8 d8 f8 b2 g8 c2 h6 o15 h7 d2") ==
          "It lets Solid make a four and an open three at once.");
    CHECK(describe_loss("f8 a1 g8 o1 h6 a15 h7 o15") == "It lets Solid make two open threes at once.");
}

TEST_CASE("a long win is described by its length and then its method") {
    WinPlan plan{.proof = {Color::Black, 2, 2, parse_points("a1 b1 c1")}, .method = Tactic::Four};
    CHECK(format_description(LossCause{.plan = plan}) ==
          "It lets Solid force a win in 2 moves. The win comes from one four after another.");
    plan.proof.move_count = 5;
    plan.method = Tactic::None;
    CHECK(format_description(LossCause{LossCause::Kind::WinningBlock, plan}) ==
          "It makes a four, but the block wins. It lets Solid force a win in at most 5 moves.");
    plan.method = Tactic::DoubleFour;
    CHECK(describe_missed_win(plan, make_notation()).format_english() ==
          "Solid had the chance to force a win in at most 5 moves. The win builds up to two fours at once.");
}

TEST_CASE("a large swing is a mistake, and is never said to lose") {
    const Game game = parse_game("h8 a1 i9");
    const auto critical_moves = select_from_annotations(
        game, {{make_estimate(0.55, "g7")}, {make_estimate(0.95, "i9")}, {make_estimate(0.95, "g7")}});
    REQUIRE(critical_moves.size() == 1);
    CHECK(format_title(critical_moves[0]) == "2. A1 is a mistake");
    CHECK(format_description(critical_moves[0]) == "Ring's winning chances fall from 45% to 5%.");
    CHECK(critical_moves[0].get_better_move() == parse_point("g7"));
    CHECK(select_from_annotations(
              game, {{make_estimate(0.55, "g7")}, {make_estimate(0.7, "i9")}, {make_estimate(0.7, "g7")}})
              .empty());
}

TEST_CASE("the engine's own move is never a mistake") {
    CHECK(select_from_annotations(parse_game("h8 i9"),
                                  {{make_estimate(0.5, "i9")}, {make_estimate(0.95, "g7")}})
              .empty());
}

TEST_CASE("a short loss is listed before the long proof") {
    const Game game = parse_game("h8 a1 i8 o1 j8 a15");
    const auto make_long_win = [](std::string_view line) {
        return PositionEvaluation{1, parse_points(line), Proof{Color::Black, 20, 20, parse_points(line)}};
    };
    const auto critical_moves = select_from_annotations(game, {{make_estimate(0.5, "g7")},
                                                               {make_long_win("i8")},
                                                               {make_long_win("j8"), 20},
                                                               {make_long_win("j8")},
                                                               {make_long_win("k8"), 19},
                                                               {evaluate_prefix(game, 6)}});
    REQUIRE(critical_moves.size() == 2);
    CHECK(critical_moves[0].kind == CriticalMoveKind::QuickLoss);
    CHECK(format_title(critical_moves[0]) == "6. A15 loses quickly");
    CHECK_THAT(format_description(critical_moves[0]),
               contains_text("It leaves Solid's open three unblocked."));
    CHECK(format_title(critical_moves[1]) == "2. A1 loses the game");
}

TEST_CASE("a large swing is kept beside the loss that follows it") {
    const Game game = parse_game("h8 a1 i8 o1 j8 a15");
    const auto critical_moves = select_from_annotations(game, {{make_estimate(0.2, "g7")},
                                                               {make_estimate(0.8, "j8")},
                                                               {make_estimate(0.8, "k8")},
                                                               {evaluate_prefix(game, 6)}});
    REQUIRE(critical_moves.size() == 2);
    CHECK(format_title(critical_moves[0]) == "6. A15 loses the game");
    CHECK(format_title(critical_moves[1]) == "4. O1 is a mistake");
}

TEST_CASE("trading one long win for the opponent's is a mistake, even if it goes unpunished") {
    const auto make_long_win = [](Color color, std::string_view line) {
        return PositionEvaluation{get_probability_for(color, 1), parse_points(line),
                                  Proof{color, 13, 13, parse_points(line)}};
    };
    const auto critical_moves =
        select_from_annotations(parse_game("h8 i9 a1 o1"), {{make_long_win(Color::Black, "g7")},
                                                            {make_long_win(Color::White, "i8")},
                                                            {make_estimate(0.4, "g7")}});
    REQUIRE(critical_moves.size() == 1);
    CHECK(format_title(critical_moves[0]) == "3. A1 is a mistake");
}

TEST_CASE("a gradual defeat still reports the move where the proved loss began") {
    const PositionEvaluation won{1, parse_points("i8"), Proof{Color::Black, 9, 9, parse_points("i8")}};
    const auto critical_moves =
        select_from_annotations(parse_game("h8 a1"), {{make_estimate(0.95, "g7")}, {won}});
    REQUIRE(critical_moves.size() == 1);
    CHECK(format_title(critical_moves[0]) == "2. A1 loses the game");
    CHECK_THAT(format_description(critical_moves[0]), contains_text("Ring was in trouble already."));
}

TEST_CASE("a win that is allowed and then missed gives each colour a critical move") {
    const Game game = parse_game("b1 h8 c1 m13 d1 o15 a15");
    const auto critical_moves = select_from_annotations(
        game, {{make_estimate(0.5, "e1")}, {evaluate_prefix(game, 6)}, {make_estimate(0.5, "e1")}});
    REQUIRE(critical_moves.size() == 2);
    const bool is_miss_first = critical_moves[0].kind == CriticalMoveKind::MissedWin;
    CHECK(format_title(critical_moves[is_miss_first ? 1 : 0]) == "6. O15 allows a forced win");
    const CriticalMove& miss = critical_moves[is_miss_first ? 0 : 1];
    CHECK(format_title(miss) == "7. A15 misses a forced win");
    CHECK(format_description(miss) == "Solid had the chance to make an open four, which cannot be stopped.");
    CHECK(miss.get_better_move() == parse_point("e1"));
}

TEST_CASE("an attempt is evaluated against the critical move's objective") {
    // Blocking at G8 loses too, but ten moves later.
    const Game game = parse_game("h8 h9 i8 i9 j8 a1");
    const auto get_attempt_title = [&](double win_probability, std::string_view better,
                                       std::string_view move) {
        const CriticalMove critical_move =
            select_from_annotations(game,
                                    {{make_estimate(win_probability, better)}, {evaluate_prefix(game, 6)}})
                .at(0);
        PositionAnalyzer analyzer;
        const auto attempt =
            evaluate_attempt(analyzer, get_game_prefix(game, 5), critical_move, parse_point(move));
        return describe(critical_move.objective).format_english() + ' ' +
               format_title(attempt, critical_move);
    };
    CHECK(get_attempt_title(0.95, "k8", "g8") == "Can you find a tougher defence? G8 is tougher");
    CHECK(get_attempt_title(0.95, "k8", "o1") == "Can you find a tougher defence? O1 loses");
    CHECK(get_attempt_title(0.5, "k8", "g8") == "Can you find a move that holds? G8 loses");
    CHECK(get_attempt_title(0.5, "g8", "g8") == "Can you find a move that holds? G8 is tougher");
}

TEST_CASE("an attempt is correct only if it beats the move from the game") {
    const Game before = parse_game("h8");
    const double win_probability =
        PositionAnalyzer().evaluate_position(parse_game("h8 i9"), {300'000}).win_probability;
    const auto is_correct = [&](double probability_after_mistake) {
        const CriticalMove critical_move{.color = Color::White,
                                         .played_move = parse_point("a1"),
                                         .before = make_estimate(win_probability - 0.05, "h9"),
                                         .after = make_estimate(probability_after_mistake, "g7")};
        PositionAnalyzer analyzer;
        return evaluate_attempt(analyzer, before, critical_move, parse_point("i9")).is_correct();
    };
    CHECK(is_correct(win_probability + 0.01));
    CHECK_FALSE(is_correct(win_probability - 0.01));
}

TEST_CASE("attempting the better move shows the review's own estimate and reply") {
    const double win_probability = GENERATE(0.22, 0.37);
    const CriticalMove critical_move{.color = Color::White,
                                     .played_move = parse_point("a1"),
                                     .before = make_estimate(win_probability, "i9 g9"),
                                     .after = make_estimate(0.9, "g7")};
    PositionAnalyzer analyzer;
    const AttemptResult attempt =
        evaluate_attempt(analyzer, parse_game("h8"), critical_move, parse_point("i9"));
    const std::string percentage = describe_percentage(1 - win_probability).format_english();
    CHECK(format_text(attempt, critical_move) ==
          "Ring's winning chances are " + percentage + ". Solid answers G9.");
}

TEST_CASE("a better move that loses as quickly as the move played is rejected") {
    const Game game = parse_game("h8 h9 i8 i9 j8 a1");
    const double win_probability = GENERATE(0.5, 0.95);
    const auto is_offered = [&](std::string_view better) {
        const CriticalMove critical_move =
            select_from_annotations(game,
                                    {{make_estimate(win_probability, better)}, {evaluate_prefix(game, 6)}})
                .at(0);
        PositionAnalyzer analyzer;
        return verify_better_move(analyzer, get_game_prefix(game, 5), critical_move);
    };
    CHECK(is_offered("g8"));
    CHECK_FALSE(is_offered("o1"));
    const PositionAnnotation rejected{.evaluation = make_estimate(win_probability, "o1"),
                                      .is_best_move_rejected = true};
    CHECK(select_from_annotations(game, {rejected, {evaluate_prefix(game, 6)}}).empty());
}

TEST_CASE("a review lists the losing move first, and none after it") {
    std::vector<double> progress;
    const Review review = review_game(parse_game(ignored_three), {}, [&](const Review& partial_review) {
        progress.push_back(partial_review.progress);
    });
    const CriticalMove& first = review.critical_moves.at(0);
    CHECK(format_title(first) == "6. O15 loses the game");
    CHECK(describe_heading(first.move_number, first.played_move, make_notation()).format_english() ==
          "6. O15, Ring");
    CHECK(std::none_of(review.critical_moves.begin(), review.critical_moves.end(),
                       [](const CriticalMove& move) { return move.move_number > 6; }));
    CHECK(review.win_probabilities.size() == 10);
    CHECK(review.win_probabilities[5].value_or(1) < 1);
    CHECK(review.win_probabilities[6] == 1.0);
    CHECK(progress.size() >= 10);
    CHECK(std::is_sorted(progress.begin(), progress.end()));
    CHECK(review.progress == 1);
}

TEST_CASE("every tougher defence that a review offers is proved to last longer") {
    // The first game ends in a loss in 2. The second ends in a loss in 6, which is too long to rule out.
    const Game game = parse_game(
        GENERATE(as<std::string_view>{}, "h8h9i8i9j8a1",
                 "h8i9g9i7i8j8h10k9h6h9f8j9l9l10m11i11j10g7i10g10j7e7k8i6d7h7f7f9g8e8e6h11i12j11k11f11"
                 "g11e12d13f13"));
    const auto is_unproved_defence = [&](const CriticalMove& critical_move) {
        if (critical_move.objective != Objective::Resist) {
            return false;
        }
        const Game defended =
            play_move(get_game_prefix(game, critical_move.move_number - 1), critical_move.get_better_move());
        const Proof loss = critical_move.after.proof.value_or(Proof{});
        return loss.move_count == 0 || !PositionAnalyzer()
                                            .find_win_within(defended, get_opponent(critical_move.color),
                                                             loss.move_count, {4'000'000})
                                            .is_ruled_out;
    };
    CHECK(std::ranges::none_of(review_game(game).critical_moves, is_unproved_defence));
}

TEST_CASE("a stopped review keeps its partial results") {
    std::stop_source stop;
    const Review review = review_game(parse_game(ignored_three), stop.get_token(),
                                      [&](const Review& /*partial_review*/) { stop.request_stop(); });
    CHECK(review.progress < 1);
    CHECK(std::count(review.win_probabilities.begin(), review.win_probabilities.end(), std::nullopt) >= 8);
    CHECK(std::count(review.win_probabilities.begin(), review.win_probabilities.end(), std::nullopt) < 10);
}

TEST_CASE("a review session supports attempts, lines and exploration") {
    ReviewSession session(parse_game(ignored_three));
    run_until_idle(session);
    REQUIRE(session.get_critical_move() != nullptr);
    CHECK(session.get_displayed_game().get_move_count() == 6);
    CHECK(format_text(session) == "It leaves Solid's open three unblocked. Can you find a move that holds?");
    CHECK(session.get_threat_marks().at(0).stones == parse_points("b1 c1 d1"));
    CHECK(session.get_suggestions().empty());

    session.start_attempt();
    CHECK(session.get_displayed_game().get_move_count() == 5);
    session.play_move(parse_point("a15"));
    run_until_idle(session);
    CHECK(format_title(session) == "A15 loses");
    CHECK(session.get_displayed_game().get_last_move() == parse_point("e1"));
    CHECK(session.can_play(parse_point("e1")));
    session.play_move(session.get_critical_move()->get_better_move());
    run_until_idle(session);
    CHECK(describe(session, make_notation()).tone == CoachMessage::Tone::Good);
    CHECK(session.get_displayed_game().get_move_count() == 7);
    CHECK(session.is_showing_better_move());
    session.show_better_move();
    CHECK(session.is_showing_better_move());

    session.show_evidence_line();
    CHECK_FALSE(session.is_showing_better_move());
    CHECK(session.get_displayed_game().get_winner() == Color::Black);
    CHECK_THAT(format_text(session), contains_text("After O15, Solid plays E1 and wins by force"));
    session.step_plies(-2);
    CHECK(session.get_displayed_game() == parse_game("b1 h8 c1 m13 d1 o15 e1"));
    session.step_plies(-1);
    session.play_move(parse_point("e1"));
    session.play_move(parse_point("f1"));
    run_until_idle(session);
    CHECK(session.get_mode() == Mode::Exploring);
    CHECK(session.get_suggestions().at(0).get_move() == parse_point("a1"));
    CHECK(describe(session.get_suggestions().at(0)).format_english() == "Wins in 1");

    session.return_to_game();
    CHECK(session.get_displayed_game() == parse_game("b1 h8 c1 m13 d1 o15"));
    session.step_plies(100);
    CHECK(format_text(session) == "Five in a row, horizontal, B1 to F1.");
    session.step_critical_move(1);
    CHECK(session.get_ply_index() == 6);
}

TEST_CASE("a review session changes only in update, and wakes its owner until it is done", "[threads]") {
    std::counting_semaphore<> wake_signal(0);
    ReviewSession session(parse_game(ignored_three), [&] { wake_signal.release(); });
    wake_signal.acquire();
    CHECK(session.get_review().progress == 0);
    if (GENERATE(true, false)) {
        session.stop_review();
    }
    for (session.update(); session.is_reviewing(); session.update()) {
        wake_signal.acquire();
    }
    CHECK(session.get_review().progress > 0);
}

TEST_CASE("a missed five is found, and only the five is a correct attempt") {
    ReviewSession session(parse_game("a1 h8 b1 m13 c1 o15 d1 o1 a15 e1"));
    run_until_idle(session);
    session.go_to_ply(9);
    REQUIRE(session.get_critical_move() != nullptr);
    CHECK(format_description(*session.get_critical_move()) == "Solid had the chance to make five in a row.");
    session.start_attempt();
    session.play_move(parse_point("g7"));
    run_until_idle(session);
    CHECK(describe(session, make_notation()).tone == CoachMessage::Tone::Bad);
    session.play_move(parse_point("e1"));
    run_until_idle(session);
    CHECK(format_title(session) == "E1 wins");
}

TEST_CASE("an empty game is an analysis board with three best moves") {
    ReviewSession session(Game(GameConfig{9}));
    session.step_critical_move(-1);
    session.show_evidence_line();
    session.play_move({4, 4});
    run_until_idle(session);
    REQUIRE(session.get_suggestions().size() == 3);
    for (const Suggestion& suggestion : session.get_suggestions()) {
        CHECK(Game::replay({9}, prepend_move({4, 4}, suggestion.line)).has_value());
    }
    session.step_plies(-1);
    CHECK(session.get_suggestions().empty());
    CHECK(session.get_displayed_game().get_move_count() == 0);
}

}  // namespace
}  // namespace fivefold::coach
