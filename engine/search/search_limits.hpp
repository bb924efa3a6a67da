#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <stop_token>

#include "game/base/time.hpp"

namespace fivefold::engine {

/// A search ends at the first limit reached. With one thread and no `max_time`, it is deterministic.
struct SearchLimits {
    std::optional<Milliseconds> max_time;
    /// Polled with the clock, so it can be overshot, and a VCF in progress always completes.
    std::optional<std::uint64_t> soft_nodes_per_thread;
    int thread_count = 1;
    std::stop_token stop_token;
    /// Over all threads, and never exceeded. At least 1.
    std::uint64_t hard_total_nodes = std::numeric_limits<std::uint64_t>::max();
    int max_depth = std::numeric_limits<int>::max();  ///< The last iteration's depth, in plies.
};

/// The limits of one search, timed from construction.
class SearchBudget {
public:
    explicit SearchBudget(SearchLimits limits) : limits_(std::move(limits)) {}

    /// `node_count` is the calling thread's. Reads the clock, so do not call it at every node.
    bool is_exhausted(std::uint64_t node_count) const {
        return limits_.stop_token.stop_requested() ||
               (limits_.soft_nodes_per_thread && node_count >= *limits_.soft_nodes_per_thread) ||
               (limits_.max_time && get_elapsed_time() >= *limits_.max_time);
    }
    /// A copy with the same start time, whose stop token is replaced by `stop_token`.
    SearchBudget with_stop_token(std::stop_token stop_token) const {
        SearchBudget budget = *this;
        budget.limits_.stop_token = std::move(stop_token);
        return budget;
    }
    /// `thread_count`, reduced so that each thread has at least one node to search.
    int get_thread_count() const {
        return static_cast<int>(
            std::min<std::uint64_t>(std::max(limits_.thread_count, 1), limits_.hard_total_nodes));
    }
    std::uint64_t get_hard_nodes_per_thread() const { return limits_.hard_total_nodes / get_thread_count(); }
    Clock::duration get_elapsed_time() const { return Clock::now() - start_time_; }
    const SearchLimits& get_limits() const { return limits_; }

private:
    SearchLimits limits_;
    Time start_time_ = Clock::now();
};

}  // namespace fivefold::engine
