#include "tools/cli/engine/benchmarks.hpp"

#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "engine/eval/evaluator.hpp"
#include "engine/search/searcher.hpp"
#include "engine/training/self_play.hpp"
#include "game/platform/resources.hpp"
#include "game/records/pos_text.hpp"

namespace fivefold::cli {
namespace {

using namespace engine;

double to_milliseconds(Clock::duration time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

/// Board sizes and pos text, from self-play.
constexpr auto bench_positions = std::to_array<std::pair<int, std::string_view>>({
    {15, "m6o6i3k4j5k5k6j6"},
    {15, "n4m5l6j3l5m4j5i4h5k3l4"},
    {15, "o9n8l12l11k12j12k11j10j11i10k10k9i12h13"},
    {20, "j11n8o8j14n13o15m15k11k10l9l10j10i9j9i10h9i11"},
    {15, "g10e13a10b12a11b11f13b10b9d12a9a12e12d11c11f10d10e11c13e9"},
    {15, "j1m4n1o4l4m5m6j6l5k4k7l7j8i9k8k9i7j10l9i8m8k11l12"},
    {15, "g7i5j6h8h7f7j7g6j5j8i6g8i8k6h5k8j4j3k4l3h4i4i3h6k5h2"},
    {20, "b6c10f8e11d9f7b10f11e9c11d11c9c8f10g9d10f12b8a7e7e10f9d7d6c12e6e5g6f6"},
    {15, "f14f11b13e14d12e13d11e10d9d10f10e11e12g12f13c10f12c9b10c12c11c7b8d7e7g11c8e8g10c6b5d6"},
    {15, "g14h14e10d11g12g13f14e12e11h13f10i13j13d12d9f13e13g10c10f11d13h11h12e8f9j12k11e9h8i9i8j8h10j9j11"},
});

/// The maximum time between a stop request and the return of a search on all cores.
Clock::duration measure_max_stop_latency() {
    Clock::duration max_latency{};
    Searcher searcher;
    for (const auto& [size, moves] : bench_positions) {
        const Position position(parse_pos_game(moves, size).value());
        const int thread_count = get_core_count();
        std::jthread search_thread([&](const std::stop_token& stop_token) {
            searcher.search(position, {.thread_count = thread_count, .stop_token = stop_token});
        });
        std::this_thread::sleep_for(Milliseconds(20));
        const Time start_time = Clock::now();
        search_thread.request_stop();
        search_thread.join();
        max_latency = std::max(max_latency, Clock::now() - start_time);
    }
    return max_latency;
}

/// Mean nanoseconds for `make_move`, the accumulator update, and both network heads.
double measure_network_time(const Kernels& kernels) {
    constexpr int repetition_count = 20;
    int evaluation_count = 0;
    const Time start_time = Clock::now();
    for (const auto& [size, moves] : bench_positions) {
        Position position(parse_pos_game(moves, size).value());
        Evaluator evaluator(position, kernels);
        std::vector<ScoredMove> replies;
        for (const Cell cell : position.get_candidate_cells()) {
            replies.push_back({cell});
        }
        for (std::size_t i = 0; i < repetition_count * replies.size(); ++i, ++evaluation_count) {
            std::swap(replies[i % replies.size()], replies.back());
            position.make_move(replies.back().cell);
            evaluator.invalidate_accumulator();
            evaluator.evaluate_value();
            evaluator.evaluate_policy(std::span(replies).first(replies.size() - 1));
            position.undo_move();
        }
    }
    return 1e6 * to_milliseconds(Clock::now() - start_time) / evaluation_count;
}

}  // namespace

void run_search_benchmark() {
    constexpr int depth = 16;
    std::uint64_t node_count = 0;
    std::uint32_t signature = 0;
    const Time start_time = Clock::now();
    for (const auto& [size, moves] : bench_positions) {
        const SearchResult result =
            Searcher(8 * megabyte)
                .search(Position(parse_pos_game(moves, size).value()), {}, {.max_depth = depth});
        node_count += result.node_count;
        for (const std::int64_t part :
             std::array<std::int64_t, 3>{static_cast<std::int64_t>(result.node_count), result.get_score(),
                                         to_cell(result.get_best_move())}) {
            signature = signature * 1'000'003 + part;
        }
    }
    const double seconds = to_milliseconds(Clock::now() - start_time) / 1000;
    fmt::print("nodes: {}\nnodes per second: {:.0f}\nsignature: {:08x}\n", node_count, node_count / seconds,
               signature);
    fmt::print("max stop latency: {:.2f} ms\n", to_milliseconds(measure_max_stop_latency()));
    for (const Kernels& kernels : get_available_kernels()) {
        fmt::print("make_move, value and policy with {}: {:.0f} ns\n", kernels.name,
                   measure_network_time(kernels));
    }
}

void run_level_benchmark(const LevelBenchmarkOptions& options) {
    const auto [game_count, seed] = options;
    using enum Level;
    for (const auto& [player, opponent] : {std::pair(Hard, Easy), {Medium, Easy}, {Hard, Medium}}) {
        const LevelMatchResult result = play_level_match({{player}, {opponent}, 13, game_count, seed});
        fmt::print("{} against {} on 13×13: {:.1f}% (+{} ={} -{})\n", get_enum_name(player),
                   get_enum_name(opponent), 100 * result.get_score(), result.win_count, result.draw_count,
                   result.loss_count);
    }
    auto times = play_level_match({{Hard}, {Hard}, 19, game_count, seed}).move_times;
    std::ranges::sort(times);
    fmt::print("hard against itself on 19×19, {} moves: median {:.2f} ms, p99 {:.2f} ms, max {:.2f} ms\n",
               times.size(), to_milliseconds(times[times.size() / 2]),
               to_milliseconds(times[times.size() * 99 / 100]), to_milliseconds(times.back()));
}

}  // namespace fivefold::cli
