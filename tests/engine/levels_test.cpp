#include <algorithm>
#include <ctime>
#include <future>
#include <set>

#include "engine/levels/async_engine.hpp"
#include "engine/levels/engine.hpp"
#include "engine/training/self_play.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::engine {
namespace {

using enum Level;

const auto all_difficulties = std::vector<Difficulty>{{Easy}, {Medium}, {Hard}, {Master, 1}, {Master, 5}};
const SearchLimits short_limits{.soft_nodes_per_thread = 3000};

Point choose_seeded_move(const Position& position, Difficulty difficulty, std::uint64_t seed = 1) {
    Random random(seed);
    return Engine().choose_move(position, difficulty, random, short_limits);
}

Point choose_seeded_move(std::string_view pos, Difficulty difficulty, std::uint64_t seed = 1) {
    return choose_seeded_move(Position(parse_game(pos)), difficulty, seed);
}

Point wait_for_move(AsyncEngine& engine) {
    while (true) {
        if (const auto move = engine.take_move()) {
            return *move;
        }
        std::this_thread::sleep_for(Milliseconds(1));
    }
}

TEST_CASE("Every level takes a win and blocks a five at every edge and size") {
    const int size = GENERATE(range(min_board_size, max_board_size + 1));
    const int last = size - 1;
    for (const Point corner : {Point{0, 0}, {last, 0}, {0, last}, {last, last}}) {
        const Point inward{corner.x == 0 ? 1 : -1, corner.y == 0 ? 1 : -1};
        for (const Point step : {inward, {inward.x, 0}, {0, inward.y}}) {
            const int gap = 1 + (size + corner.x + step.y + 1) % (winning_length - 1);
            Board board(size);
            for (int i = 0; i < winning_length; ++i) {
                if (i != gap) {
                    board.place_stone(corner + step * i, Color::Black);
                }
            }
            for (const Color color : all_colors) {
                const Position position(board, color);
                for (const Difficulty difficulty : all_difficulties) {
                    REQUIRE(choose_seeded_move(position, difficulty) == corner + step * gap);
                }
            }
        }
    }
}

TEST_CASE("Every level finds the forced move in edge cases") {
    const Difficulty difficulty = GENERATE(from_range(all_difficulties));
    SECTION("an overline from two threes") {
        CHECK(choose_seeded_move("b8 a1 c8 c1 d8 o1 f8 a15 g8 c15 h8", difficulty) == parse_point("e8"));
        CHECK(choose_seeded_move("b8 a1 c8 c1 d8 o1 f8 a15 g8 c15 h8 o15", difficulty) == parse_point("e8"));
    }
    SECTION("an overline from a three and a two") {
        CHECK(choose_seeded_move("b8 a1 c8 c1 d8 o1 f8 a15 g8", difficulty) == parse_point("e8"));
        CHECK(choose_seeded_move("b8 a1 c8 c1 d8 o1 f8 a15 g8 c15", difficulty) == parse_point("e8"));
    }
    SECTION("a reported game") {
        CHECK(choose_seeded_move("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10", difficulty) ==
              parse_point("e7"));
    }
    SECTION("a win has priority over a block") {
        CHECK(choose_seeded_move("a1 a15 b1 b15 c1 c15 d1 d15", difficulty) == parse_point("e1"));
    }
    SECTION("a lost game is still defended") {
        const Point move = choose_seeded_move("e8 a1 f8 c1 g8 o1 h8", difficulty);
        CHECK((move == parse_point("d8") || move == parse_point("i8")));
    }
    SECTION("an empty board, and a single empty cell") {
        CHECK(is_on_board(choose_seeded_move("", difficulty), default_board_size));
        const Game game = parse_game("a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5", 5);
        CHECK(choose_seeded_move(Position(game), difficulty) == parse_point("e5", 5));
    }
}

TEST_CASE("Easy plays every neighbour of a stone and nothing else") {
    std::set<Point> moves;
    for (int seed = 0; seed < 50; ++seed) {
        moves.insert(choose_seeded_move("a1", {Easy}, seed));
    }
    CHECK(moves == std::set{parse_point("a2"), parse_point("b1"), parse_point("b2")});
}

TEST_CASE("Medium blocks an open three and plays a four-three") {
    const Point block = choose_seeded_move("g8 a1 h8 o1 i8", {Medium});
    CHECK((block == parse_point("f8") || block == parse_point("j8")));
    CHECK(choose_seeded_move("e8 d8 f8 a1 g8 o1 h9 a15 h10 o15", {Medium}) == parse_point("h8"));
}

TEST_CASE("Hard prefers a VCF to blocking an open three") {
    Game game = parse_game("e8 d8 f8 m2 g8 m3 h9 h12 h10 m4 j10 a15 k11 o15");
    for (int move = 0; move < 9 && !game.is_over(); ++move) {
        game.make_move(choose_seeded_move(Position(game), {Hard}));
    }
    CHECK(game.get_winner() == Color::Black);
}

TEST_CASE("Hard blocks a three even when every move loses") {
    const Point move = choose_seeded_move("g8 a1 h8 o1 c11 a15 c12 o15 c13 o8 i8", {Hard});
    const std::set blocks{parse_point("f8"), parse_point("j8"), parse_point("c10"), parse_point("c14")};
    CAPTURE(move);
    CHECK(blocks.contains(move));
}

TEST_CASE("Each level outscores the lower levels in seeded matches") {
    CHECK(play_level_match({{Hard}, {Easy}, 13, 200, 1}).win_count == 200);
    CHECK(play_level_match({{Medium}, {Easy}, 13, 200, 1}).win_count >= 190);
    CHECK(play_level_match({{Hard}, {Medium}, 13, 200, 1}).get_score() >= 0.7);
}

TEST_CASE("A seed reproduces a game, and a winning line rarely wins against other seeds") {
    const Difficulty difficulty = GENERATE(from_range(all_difficulties));
    const auto play_game = [&](std::uint64_t seed, auto choose_black_move) {
        Game game(GameConfig{13});
        Random random(seed);
        Engine engine;
        while (!game.is_over()) {
            const std::optional<Point> move =
                game.get_color_to_move() == Color::Black
                    ? choose_black_move(game)
                    : engine.choose_move(Position(game), difficulty, random, short_limits);
            if (!move || !game.is_legal_move(*move)) {
                break;
            }
            game.make_move(*move);
        }
        return game;
    };
    std::uint64_t seed = 0;
    const auto choose_master_move = [&](const Game& game) {
        return choose_seeded_move(Position(game), {Master}, seed);
    };
    Game won_game;
    while (won_game.get_winner() != Color::Black) {
        won_game = play_game(++seed, choose_master_move);
    }
    const auto replay_winning_move = [&](const Game& game) {
        return game.get_move_count() < won_game.get_move_count()
                   ? std::optional(won_game.get_moves()[game.get_move_count()])
                   : std::nullopt;
    };
    CHECK(play_game(seed, replay_winning_move) == won_game);
    int repeated_win_count = 0;
    for (int i = 1; i <= 10; ++i) {
        repeated_win_count += play_game(seed + i, replay_winning_move).get_winner() == Color::Black ? 1 : 0;
    }
    CHECK(repeated_win_count <= 5);
}

TEST_CASE("AsyncEngine delivers a move exactly once", "[threads]") {
    AsyncEngine engine;
    CHECK_FALSE(engine.take_move());
    const Game game = parse_game("h8 i9");
    engine.start_search(game, GENERATE(from_range(all_difficulties)), 1);
    CHECK(game.is_legal_move(wait_for_move(engine)));
    CHECK_FALSE(engine.take_move());
}

TEST_CASE("AsyncEngine calls the wake callback once its move can be taken", "[threads]") {
    std::promise<void> wake_promise;
    AsyncEngine engine([&] { wake_promise.set_value(); });
    engine.start_search(parse_game("a1 a15 b1 b15 c1 c15 d1 d15"), {Easy}, 1);
    wake_promise.get_future().wait();
    CHECK(engine.take_move() == parse_point("e1"));
}

TEST_CASE("AsyncEngine never delivers the move of a replaced or cancelled search", "[threads]") {
    AsyncEngine engine;
    const Difficulty difficulty{GENERATE(Hard, Master)};
    for (int iteration = 0; iteration < 20; ++iteration) {
        engine.start_search(parse_game("h8 i9 g9"), difficulty, iteration);
        std::this_thread::sleep_for(std::chrono::microseconds(100 * iteration));
        if (iteration % 2 == 0) {
            engine.cancel_search();
            std::this_thread::sleep_for(Milliseconds(3));
            REQUIRE_FALSE(engine.take_move());
        }
        engine.start_search(parse_game("a1 a15 b1 b15 c1 c15 d1 d15"), difficulty, iteration);
        REQUIRE(wait_for_move(engine) == parse_point("e1"));
    }
}

TEST_CASE("Destroying an AsyncEngine interrupts its search", "[threads]") {
    auto engine = std::make_unique<AsyncEngine>(WakeCallback(), std::chrono::hours(24));
    const std::clock_t start_cpu_time = std::clock();
    engine->start_search(parse_game("h8 i9"), {Master}, 1);
    // Only the search uses this much processor time, so it is running when the loop ends.
    while (std::clock() - start_cpu_time < CLOCKS_PER_SEC / 10) {
        std::this_thread::sleep_for(Milliseconds(10));
    }
    REQUIRE_FALSE(engine->take_move());
    const auto destruction = std::async(std::launch::async, [&] { engine.reset(); });
    CHECK(destruction.wait_for(std::chrono::minutes(1)) == std::future_status::ready);
}

}  // namespace
}  // namespace fivefold::engine
