#pragma once

#include <cstdint>

namespace fivefold::cli {

/// Prints the node count, speed and result signature of a fixed-depth search of fixed positions.
void run_search_benchmark();

struct LevelBenchmarkOptions {
    int game_count = 200;
    std::uint64_t seed = 1;
};

/// Prints the match scores between Easy, Medium and Hard, and Hard's move times.
void run_level_benchmark(const LevelBenchmarkOptions& options);

}  // namespace fivefold::cli
