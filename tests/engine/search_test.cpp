#include <algorithm>
#include <set>
#include <thread>

#include "engine/levels/engine.hpp"
#include "engine/position/move_generation.hpp"
#include "engine/search/solver.hpp"
#include "engine/search/vcf.hpp"
#include "engine/training/self_play.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::engine {
namespace {

/// Black's H8 is a four-three.
constexpr std::string_view four_three = "e8 d8 f8 a1 g8 o1 h9 a15 h10 o15";
/// Black wins, but not by VCF.
constexpr std::string_view winning_opening = "h8 a1 i9 a15 i7 o1";

std::vector<Point> find_five_points(const Board& board, Color color) {
    std::vector<Point> points = board.get_points();
    std::erase_if(points, [&](Point point) {
        return !board.is_free(point) || board.find_winning_lines(point, color).empty();
    });
    return points;
}

/// Whether `winner` completes five within `moves` own moves, by exhaustive search with the reference rules.
bool has_brute_force_win(Game& game, Color winner, int moves) {
    if (game.is_over() || moves == 0) {
        return game.get_winner() == winner;
    }
    const bool is_attacker = game.get_color_to_move() == winner;
    if (!find_five_points(game.get_board(), game.get_color_to_move()).empty()) {
        return is_attacker;
    }
    std::vector<Point> points = find_five_points(game.get_board(), get_opponent(game.get_color_to_move()));
    if (moves == 1 && (is_attacker || points.size() < 2)) {
        return false;
    }
    if (points.empty()) {
        points = game.get_board().get_points();
    }
    for (const Point point : points) {
        if (game.is_legal_move(point)) {
            game.make_move(point);
            const bool is_winning = has_brute_force_win(game, winner, moves - (is_attacker ? 1 : 0));
            game.undo_move();
            if (is_winning == is_attacker) {
                return is_winning;
            }
        }
    }
    return !is_attacker;
}

/// Plays the solver's moves against every legal defence, verified by the reference rules.
bool verify_proof(Game& game, Color winner, int moves, Solver& solver) {
    if (game.is_over() || moves == 0) {
        return game.get_winner() == winner;
    }
    const auto verify_move = [&](Point point, int remaining_move_count) {
        game.make_move(point);
        const bool is_winning = verify_proof(game, winner, remaining_move_count, solver);
        game.undo_move();
        return is_winning;
    };
    if (game.get_color_to_move() != winner) {
        return std::ranges::all_of(game.get_board().get_points(), [&](Point point) {
            return !game.is_legal_move(point) || verify_move(point, moves);
        });
    }
    const Position position(game);
    if (position.has_threat(winner, Threat::Five)) {
        return verify_move(to_point(find_forced_move(position)), 0);
    }
    const Solution solution = solver.solve_within(position, winner, moves, {});
    return solution.verdict == Verdict::Win && verify_move(solution.line.front(), moves - 1);
}

/// A random game in which neither side can complete five.
Game generate_random_game(int size, int stone_count, Random& random) {
    Game game(GameConfig{size});
    while (game.get_move_count() < stone_count) {
        const Point point{get_random_below(random, size), get_random_below(random, size)};
        if (game.is_legal_move(point)) {
            game.make_move(point);
            if (find_forced_move(Position(game)) != no_cell) {
                game = Game(GameConfig{size});
            }
        }
    }
    return game;
}

bool is_winning_line(Game game, const Solution& solution) {
    const Color winner =
        solution.verdict == Verdict::Win ? game.get_color_to_move() : get_opponent(game.get_color_to_move());
    for (const Point point : solution.line) {
        if (!game.is_legal_move(point)) {
            return false;
        }
        game.make_move(point);
    }
    return game.get_winner() == winner && std::ssize(solution.line) <= 2 * solution.move_count;
}

TEST_CASE("Every move outside the defences to a VCF or a double three loses") {
    Random random(2);
    Solver solver(megabyte);
    for (int threat_count = 0; threat_count < 60;) {
        Position position(generate_random_game(9, 14 + get_random_below(random, 20), random));
        const Color attacker = position.get_opponent_side();
        std::uint64_t node_count = 0;
        CellSet defences;
        const int plies = threat_count % 3 == 0 ? detect_double_three_threat(position, defences)
                                                : VcfSearch(position, node_count, 4).find_threat(defences);
        if (plies < 6) {
            continue;
        }
        ++threat_count;
        for (const Cell cell : position.get_empty_cells() - defences) {
            position.make_move(cell);
            REQUIRE(solver.solve_within(position, attacker, plies / 2, {}).verdict == Verdict::Win);
            position.undo_move();
        }
    }
}

TEST_CASE("The solver agrees with brute force on whether there is a win within three moves") {
    Random random(3);
    Solver solver(megabyte);
    std::set<Verdict> seen_verdicts;
    for (int iteration = 0; iteration < 40 || seen_verdicts.size() < 3; ++iteration) {
        Game game = generate_random_game(6, 14 + get_random_below(random, 10), random);
        for (const Color winner : all_colors) {
            const int moves = 2 + iteration % 2;
            const Solution solution = solver.solve_within(Position(game), winner, moves, {});
            INFO(to_pos_text(game.get_moves(), game.get_board_size()));
            REQUIRE((solution.verdict != Verdict::Unknown) == has_brute_force_win(game, winner, moves));
            REQUIRE((solution.verdict != Verdict::Unknown || solution.is_exact));
            seen_verdicts.insert(solution.verdict);
        }
    }
}

TEST_CASE("Proved wins and losses hold against every defence") {
    Random random(4);
    Solver solver(megabyte);
    for (int proof_count = 0; proof_count < 6;) {
        Game game = generate_random_game(7, 18 + get_random_below(random, 8), random);
        const Solution solution = solver.solve(Position(game), {.soft_nodes_per_thread = 2000});
        if (solution.verdict == (proof_count % 2 == 0 ? Verdict::Win : Verdict::Loss) &&
            solution.move_count == 4) {
            ++proof_count;
            const Color winner = solution.verdict == Verdict::Win ? game.get_color_to_move()
                                                                  : get_opponent(game.get_color_to_move());
            INFO(to_pos_text(game.get_moves(), game.get_board_size()));
            REQUIRE(verify_proof(game, winner, solution.move_count, solver));
        }
    }
}

TEST_CASE("A proof's line is legal and ends in the winner's five") {
    Random random(5);
    Solver solver(megabyte);
    for (int proof_count = 0; proof_count < 100;) {
        const Game game =
            generate_random_game(9 + get_random_below(random, 4), 15 + get_random_below(random, 25), random);
        const Solution solution =
            solver.solve(Position(game), {.soft_nodes_per_thread = 1 + random() % 5000});
        if (solution.verdict != Verdict::Unknown) {
            ++proof_count;
            INFO(to_pos_text(game.get_moves(), game.get_board_size()) << " on " << game.get_board_size());
            REQUIRE(is_winning_line(game, solution));
        }
    }
}

TEST_CASE("The solver finds the shortest win, and returns Unknown without a proof") {
    Solver solver(megabyte);
    const Solution win = solver.solve_shortest(Position(parse_game(four_three)), {});
    CHECK(win.verdict == Verdict::Win);
    CHECK(win.move_count == 3);
    CHECK(win.is_exact);
    CHECK(win.line.front() == parse_point("h8"));
    CHECK(win.line.size() == 5);

    const Solution unproved = solver.solve(Position(parse_game("h8 i9")), {.soft_nodes_per_thread = 5000});
    CHECK(unproved.verdict == Verdict::Unknown);
    CHECK_FALSE(unproved.is_exact);
    CHECK_FALSE(
        solver.solve_within(Position(parse_game("h8 i9")), Color::Black, 12, {.soft_nodes_per_thread = 5000})
            .is_exact);
    CHECK(solver.solve(Position(parse_game("", 5)), {.soft_nodes_per_thread = 20'000}).verdict ==
          Verdict::Unknown);
}

TEST_CASE("Multi-PV returns distinct root moves sorted by score, each with a legal PV") {
    const Game game = parse_game("h8 i9 j8 i8 i7");
    const SearchResult result =
        Searcher(megabyte).search(Position(game), {.soft_nodes_per_thread = 20'000}, {.multi_pv_count = 3});
    std::set<Point> first_moves;
    for (const PrincipalVariation& variation : result.variations) {
        first_moves.insert(variation.moves.front());
        auto moves = game.get_moves();
        moves.insert(moves.end(), variation.moves.begin(), variation.moves.end());
        CHECK(Game::replay({game.get_board_size()}, moves));
    }
    CHECK(first_moves.size() == 3);
    CHECK(std::ranges::is_sorted(result.variations, std::greater(), &PrincipalVariation::score));
}

TEST_CASE("The search prefers the shortest win and the longest defence") {
    Searcher searcher(megabyte);
    CHECK(searcher.search(Position(parse_game(four_three)), {.soft_nodes_per_thread = 20'000}).get_score() ==
          make_win_score(5));
    // Blocking either three loses to the other, but White's own four delays the loss.
    const SearchResult lost = searcher.search(Position(parse_game("g8 a1 h8 a2 c11 a3 c12 o15 c13 o8 i8")),
                                              {.soft_nodes_per_thread = 20'000});
    CHECK(lost.get_score() == make_loss_score(6));
    CHECK(lost.get_best_move().x == 0);
}

TEST_CASE("A search that is stopped before it starts still gives a legal move") {
    std::stop_source stop_token;
    stop_token.request_stop();
    const Game game = parse_game(GENERATE("", "h8", "h8 a1 i8 a3 j8"));
    CHECK(game.is_legal_move(
        Searcher(megabyte).search(Position(game), {.stop_token = stop_token.get_token()}).get_best_move()));
    CHECK(Solver(megabyte).solve(Position(game), {.stop_token = stop_token.get_token()}).verdict ==
          Verdict::Unknown);
}

TEST_CASE("Master outscores Hard, and strength 5 outscores strength 1") {
    const SearchLimits limits{.soft_nodes_per_thread = 5000};
    CHECK(play_level_match({{Level::Master, 5}, {Level::Hard}, 15, 10, 1, limits}).get_score() >= 0.8);
    CHECK(play_level_match({{Level::Master, 5}, {Level::Master, 1}, 15, 10, 1, limits}).get_score() >= 0.7);
}

TEST_CASE("Threads that share a small transposition table prove a win", "[threads]") {
    const Game game = parse_game(winning_opening);
    const Solution solution = Solver(megabyte / 16).solve(Position(game), {.thread_count = 4});
    CHECK(solution.verdict == Verdict::Win);
    CHECK(is_winning_line(game, solution));
}

TEST_CASE("An unlimited multithreaded search ends on a stop request", "[threads]") {
    const Game game = parse_game("a1 o15");
    SearchResult result;
    {
        const std::jthread search_thread([&](const std::stop_token& stop_token) {
            result = Searcher(megabyte).search(Position(game), {.thread_count = 3, .stop_token = stop_token});
        });
        std::this_thread::sleep_for(Milliseconds(100));
    }
    CHECK(game.is_legal_move(result.get_best_move()));
}

}  // namespace
}  // namespace fivefold::engine
