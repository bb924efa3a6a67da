#pragma once

#include "engine/search/searcher.hpp"
#include "game/session/level.hpp"

namespace fivefold::engine {

/// Chooses moves at any difficulty, on the caller's thread.
class Engine {
public:
    /// The transposition table is allocated at Master's first full-strength move.
    explicit Engine(std::size_t table_bytes = default_table_bytes) : table_bytes_(table_bytes) {}

    /// Requires an empty cell. Returns a legal move even if `limits` are already exhausted. Master at full
    /// strength requires a limit.
    Point choose_move(const Position& position, Difficulty difficulty, Random& random,
                      const SearchLimits& limits = {});

    /// Empty unless the last move came from Master's search.
    const std::optional<SearchResult>& get_last_result() const { return last_result_; }

private:
    /// Below full `strength` it uses one thread, fixed limits and a fresh transposition table.
    SearchResult search_master_move(const Position& position, int strength, Random& random,
                                    SearchLimits limits);

    std::size_t table_bytes_;
    std::optional<Searcher> searcher_;
    std::optional<SearchResult> last_result_;
};

}  // namespace fivefold::engine
