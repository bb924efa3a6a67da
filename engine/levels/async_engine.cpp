#include "engine/levels/async_engine.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "game/platform/resources.hpp"

namespace fivefold::engine {

void AsyncEngine::start_search(const Game& game, Difficulty difficulty, std::uint64_t seed) {
    assert(!game.is_over());
    cancel_search();
    runner_.submit(
        [this, game, difficulty, seed](const std::stop_token& stop_token) {
            const int thread_count = std::clamp(get_core_count() - 1, 1, 8);  // One core is left for drawing.
            Random random(seed ^ (static_cast<std::uint64_t>(game.get_move_count()) << 32));
            return engine_.choose_move(
                Position(game), difficulty, random,
                {.max_time = max_time_, .thread_count = thread_count, .stop_token = stop_token});
        },
        [this](Point move) { delivered_move_ = move; });
}

std::optional<Point> AsyncEngine::take_move() {
    runner_.deliver_results();
    return std::exchange(delivered_move_, std::nullopt);
}

}  // namespace fivefold::engine
