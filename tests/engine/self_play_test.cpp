#include "engine/training/self_play.hpp"

#include <sstream>

#include "tests/support/catch.hpp"

namespace fivefold::engine {
namespace {

TEST_CASE("Training games round-trip, and a truncated line is skipped") {
    Random random(1);
    Searcher searcher(megabyte);
    const TrainingGame game = play_training_game(13, 500, random, searcher);
    const std::string line = serialize_training_game(game);
    std::istringstream file(line.substr(0, line.size() / 2) + '\n' + line);
    CHECK(read_training_games(file).value() == std::vector{game});
    std::istringstream newer("\nv2 15 h8 0 .\n");
    CHECK_THAT(read_training_games(newer).error(), contains_text("line 2"));
}

}  // namespace
}  // namespace fivefold::engine
