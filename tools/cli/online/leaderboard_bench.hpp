#pragma once

namespace fivefold::cli {

/// Fills a temporary database with seeded players, and prints how long the server's ranking takes on it.
void run_leaderboard_benchmark(int player_count);

}  // namespace fivefold::cli
