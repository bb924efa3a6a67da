#include "engine/eval/network.hpp"
#include "engine/levels/engine.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::engine {
namespace {

/// Both sides have fours to try, so the VCF search counts nodes too.
constexpr std::string_view tactical_moves = "g7i5j6h8h7f7j7g6j5j8i6g8i8k6h5k8j4j3k4l3h4i4i3h6k5h2";

TEST_CASE("No search exceeds hard_total_nodes", "[threads]") {
    const int thread_count = GENERATE(1, 3);
    const Game game = parse_game(GENERATE(std::string_view("h8i9"), tactical_moves));
    for (const std::uint64_t max_nodes : {1, 2, 3, 10, 127, 129, 1000, 5001}) {
        const SearchResult result = Searcher(megabyte).search(
            Position(game), {.thread_count = thread_count, .hard_total_nodes = max_nodes});
        CHECK(result.node_count <= max_nodes);
        CHECK(game.is_legal_move(result.get_best_move()));
    }
}

TEST_CASE("Master stops at max_depth at every strength", "[threads]") {
    const int strength = GENERATE(range(1, max_strength + 1));
    Random random(1);
    Engine engine(megabyte);
    engine.choose_move(Position(parse_game("h8i9")), {Level::Master, strength}, random,
                       {.thread_count = 2, .max_depth = 1});
    CHECK(engine.get_last_result().value_or(SearchResult{}).depth == 1);
}

TEST_CASE("Hard respects max_depth and hard_total_nodes") {
    const auto get_hard_moves = [](const SearchLimits& limits) {
        std::vector<Point> moves;
        for (Game game = parse_game(tactical_moves); game.get_move_count() > 0; game.undo_move()) {
            Random random(1);
            moves.push_back(Engine().choose_move(Position(game), {Level::Hard}, random, limits));
            CHECK(game.is_legal_move(moves.back()));
        }
        return moves;
    };
    const std::vector<Point> unlimited_moves = get_hard_moves({});
    CHECK(get_hard_moves({.max_depth = 3}) == unlimited_moves);
    CHECK(get_hard_moves({.max_depth = 1}) != unlimited_moves);
    CHECK(get_hard_moves({.hard_total_nodes = 1}) != unlimited_moves);
}

TEST_CASE("A network file with the wrong size or header is rejected") {
    const std::string file = serialize_network(get_embedded_network());
    CHECK((serialize_network(*parse_network(file)) == file));
    const std::string expected_message = "this build needs " + std::to_string(file.size());
    CHECK_THROWS_WITH(parse_network(file.substr(0, file.size() - 1)), contains_text(expected_message));
    CHECK_THROWS_WITH(parse_network(file + '\0'), contains_text(expected_message));
    CHECK_THROWS_WITH(parse_network(""), contains_text("header"));
    CHECK_THROWS_WITH(parse_network('X' + file.substr(1)), contains_text("header"));
}

}  // namespace
}  // namespace fivefold::engine
