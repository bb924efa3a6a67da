#include "tools/cli/online/leaderboard_bench.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include <fmt/core.h>

#include "netcode/server/leaderboard_service.hpp"
#include "netcode/transport/signing_key.hpp"

namespace fivefold::cli {
namespace {

namespace fs = std::filesystem;

constexpr int sample_count = 2000;

/// Game counts are log-normal, and win rates uniform.
void populate_database(const fs::path& file, int player_count, std::mt19937& random) {
    net::Store store(file);
    std::lognormal_distribution<double> game_count_distribution(3, 1.5);
    std::uniform_real_distribution<double> win_rate_distribution(0.2, 0.8);
    for (int number = 1; number <= player_count; ++number) {
        net::StoredPlayer player =
            store.insert_player(fmt::format("{:064x}", number), fmt::format("Player {}", number), false);
        std::bernoulli_distribution win_distribution(win_rate_distribution(random));
        for (int remaining_games = static_cast<int>(std::ceil(game_count_distribution(random)));
             remaining_games > 0; --remaining_games) {
            player.stats.add_outcome(win_distribution(random) ? Outcome::Win : Outcome::Loss);
        }
        store.save_stats(player);
    }
    store.commit();
}

double measure_ms(const auto& operation) {
    const Time start = Clock::now();
    operation();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void print_statistics(std::string_view label, std::vector<double> durations_ms) {
    std::ranges::sort(durations_ms);
    fmt::print("{}: median {:.3f} ms, worst {:.3f} ms\n", label, durations_ms[durations_ms.size() / 2],
               durations_ms.back());
}

void measure_queries(const fs::path& file, int player_count, std::mt19937& random) {
    net::Store store(file);
    const Time start = Clock::now();
    net::Ranking ranking(store, false);
    const auto load_ms = (Clock::now() - start) / Milliseconds(1);
    fmt::print("{} players, {} MB; ranking loaded in {} ms\n", player_count, fs::file_size(file) / 1'000'000,
               load_ms);
    std::vector<double> rank_durations_ms;
    std::vector<double> leaderboard_durations_ms;
    for (int sample = 0; sample < sample_count; ++sample) {
        const net::PlayerId id = 1 + static_cast<net::PlayerId>(random() % player_count);
        net::StoredPlayer player;
        rank_durations_ms.push_back(measure_ms([&] {
            player = store.load_player(id);
            ranking.get_rank(player.stats);
        }));
        const net::PlayerStats old_stats = player.stats;
        player.stats.add_outcome(Outcome::Win);
        store.save_stats(player);
        store.commit();
        leaderboard_durations_ms.push_back(measure_ms([&] {
            ranking.update_stats(old_stats, player.stats);
            ranking.get_top_entries();
        }));
    }
    print_statistics("A random player's stats and rank", rank_durations_ms);
    print_statistics("The leaderboard, reloaded after a result", leaderboard_durations_ms);
}

}  // namespace

void run_leaderboard_benchmark(int player_count) {
    const fs::path temporary_directory =
        fs::temp_directory_path() / fmt::format("fivefold-bench-{:x}", net::generate_random_number());
    fs::create_directory(temporary_directory);
    const std::unique_ptr<const fs::path, void (*)(const fs::path*)> cleanup_guard(
        &temporary_directory, [](const fs::path* path) {
            std::error_code ignored;
            fs::remove_all(*path, ignored);
        });
    std::mt19937 random(1);
    populate_database(net::get_database_path(temporary_directory), player_count, random);
    measure_queries(net::get_database_path(temporary_directory), player_count, random);
}

}  // namespace fivefold::cli
