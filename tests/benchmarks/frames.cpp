#include <algorithm>

#include <fmt/core.h>

#include "game/records/pos_text.hpp"
#include "render/controllers/local_game_controller.hpp"
#include "tests/benchmarks/benchmarks.hpp"
#include "tests/end_to_end/driver.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

constexpr int size = 19;
constexpr int frame_count = 400;

/// Calls `prepare` with the frame index before each timed frame.
void measure_frames(Driver& driver, std::string_view name, const std::function<void(int)>& prepare) {
    std::vector<double> times;
    for (int frame = 0; frame < frame_count; ++frame) {
        prepare(frame);
        const Time start_time = Clock::now();
        driver.run_frame();
        times.push_back(get_elapsed_milliseconds(start_time));
        std::this_thread::sleep_until(start_time + Loop::step_duration);
    }
    std::ranges::sort(times);
    fmt::print("  {:<44} median {:5.2f} ms, 99% within {:5.2f} ms\n", name, times[times.size() / 2],
               times[times.size() * 99 / 100]);
}

/// All but two points filled, in a pattern with no five.
Game make_full_board_game() {
    PerColor<std::vector<Point>> stones;
    for (const Point point : Board(size).get_points()) {
        stones[get_color_at_ply(point.x / 2 + point.y)].push_back(point);
    }
    Game game(GameConfig{size});
    while (game.get_move_count() < size * size - 2) {
        game.make_move(stones[game.get_color_to_move()].at(game.get_move_count() / 2));
    }
    return game;
}

}  // namespace

void measure_frame_times(int width, int height) {
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--opponent", "computer", "--theme", "classic"},
                  Driver::Display::Real);
    driver.resize_window(width, height);
    fmt::print("Frames at {}×{}\n", width, height);
    const auto start_match = [&](LocalMatch match) {
        driver.get_navigator().close_all_but_home();
        driver.get_model().session.start_match(std::move(match));
        driver.get_navigator().open_local_game();
    };
    const auto move_cursor = [&](int frame) { driver.queue_key(frame % 16 < 8 ? SDLK_LEFT : SDLK_RIGHT); };

    measure_frames(driver, "moving the cursor while Master thinks", [&](int frame) {
        if (!driver.get_match().is_computer_turn()) {
            const Game opening = parse_pos_game("j10 k11 j12 j11", size).value();
            start_match(make_computer_match(opening, {Level::Master}, Color::White));
        }
        move_cursor(frame);
    });
    start_match({.state = MatchState(make_full_board_game())});
    measure_frames(driver, "moving the cursor on a full 19×19 board", move_cursor);
    measure_frames(driver, "repainting the whole window, full board", [&](int /*frame*/) {
        SDL_Event exposed{.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}};
        SDL_PushEvent(&exposed);
    });
}

}  // namespace fivefold::render
