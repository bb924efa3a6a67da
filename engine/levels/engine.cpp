#include "engine/levels/engine.hpp"

#include <algorithm>
#include <cassert>

#include "engine/levels/heuristic_levels.hpp"
#include "engine/position/move_generation.hpp"

namespace fivefold::engine {
namespace {

struct StrengthLimits {
    std::uint64_t node_count;
    int max_depth;
    int max_vcf_depth;
};

/// Tuned so that each strength scores 65% to 90% against the one below.
constexpr std::array<StrengthLimits, max_strength - 1> strength_limits{
    {{128, 2, 1}, {750, 4, 4}, {3000, 10, 8}, {15'000, 20, 12}}};

constexpr int opening_stone_count = 4;
constexpr Score opening_root_noise = 60;
constexpr Score limited_strength_root_noise = 15;

}  // namespace

Point Engine::choose_move(const Position& position, Difficulty difficulty, Random& random,
                          const SearchLimits& limits) {
    last_result_.reset();
    if (position.get_stone_count() == 0) {
        return get_center_point(position.get_size());
    }
    if (const Cell forced_move = find_forced_move(position); forced_move != no_cell) {
        return to_point(forced_move);
    }
    switch (difficulty.level) {
        case Level::Easy: return to_point(choose_easy_move(position, random));
        case Level::Medium: return to_point(choose_medium_move(position, random));
        case Level::Hard: return to_point(choose_hard_move(position, random, limits));
        case Level::Master: break;
    }
    try {
        last_result_ = search_master_move(position, difficulty.strength, random, limits);
    } catch (const std::bad_alloc&) {
        // Not even one search thread fits in memory, and Medium allocates almost nothing.
        return to_point(choose_medium_move(position, random));
    }
    return last_result_->get_best_move();
}

SearchResult Engine::search_master_move(const Position& position, int strength, Random& random,
                                        SearchLimits limits) {
    assert(strength >= 1 && strength <= max_strength);
    const bool is_opening = position.get_stone_count() < opening_stone_count;
    SearchOptions options{.max_root_noise = is_opening ? opening_root_noise : 0, .seed = random()};
    if (strength == max_strength) {
        if (!searcher_) {
            searcher_.emplace(table_bytes_);
        }
        options.use_time_management = true;
        return searcher_->search(position, limits, options);
    }
    const auto [node_count, max_depth, max_vcf_depth] = strength_limits[strength - 1];
    limits.soft_nodes_per_thread = std::min(node_count, limits.soft_nodes_per_thread.value_or(node_count));
    limits.thread_count = 1;
    options.max_depth = max_depth;
    options.max_vcf_depth = max_vcf_depth;
    options.max_root_noise = std::max(options.max_root_noise, limited_strength_root_noise);
    return Searcher(megabyte / 4).search(position, limits, options);
}

}  // namespace fivefold::engine
