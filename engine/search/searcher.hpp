#pragma once

#include <random>
#include <vector>

#include "engine/position/position.hpp"
#include "engine/search/search_limits.hpp"
#include "engine/search/search_node.hpp"
#include "engine/search/transposition_table.hpp"

namespace fivefold::engine {

using Random = std::mt19937_64;

/// Returns a value in [0, `count`). The standard distributions differ between libraries, and a seed must
/// reproduce a game on every platform.
inline int get_random_below(Random& random, std::size_t count) {
    return static_cast<int>(random() % count);
}

/// A root move, its expected continuation, and its score for the side to move.
struct PrincipalVariation {
    std::vector<Point> moves;  ///< Never empty. May end before the five of a mate score.
    Score score = 0;
};

struct SearchResult {
    std::vector<PrincipalVariation> variations;  ///< One per multi-PV line, best first. Never empty.
    int depth = 0;                 ///< The last completed iteration. If 0, the scores are invalid.
    std::uint64_t node_count = 0;  ///< Over all threads.

    Point get_best_move() const { return variations.front().moves.front(); }
    Score get_score() const { return variations.front().score; }
};

struct SearchOptions {
    int multi_pv_count = 1;  ///< Fewer are returned if the other moves lose to a four or an open three.
    int max_depth = max_search_depth;
    int max_vcf_depth = 16;  ///< In fours.
    /// Adds uniform noise in [0, `max_root_noise`], seeded by `seed`, to each root move's non-mate score.
    Score max_root_noise = 0;
    std::uint64_t seed = 0;
    /// Stops before `max_time` if there is a single root move, or if the best move is stable.
    bool use_time_management = false;
};

inline constexpr std::size_t megabyte = 1 << 20;
inline constexpr std::size_t default_table_bytes = 32 * megabyte;

/// Master's search. Its transposition table persists between calls, for any game or board size. Its mate
/// scores ignore defences outside the candidate cells: `Solver` gives proofs.
class Searcher {
public:
    explicit Searcher(std::size_t table_bytes = default_table_bytes) : table_(table_bytes) {}

    /// Requires an empty cell and no five on the board. Without `limits` it may never return.
    SearchResult search(const Position& position, const SearchLimits& limits,
                        const SearchOptions& options = {});

private:
    TranspositionTable table_;
};

struct RootSearchConfig {
    SearchOptions options;
    SearchMode mode = SearchMode::Play;
    /// A mate score. If set, a null-window search tests only whether it is reached, and stops once it is.
    std::optional<Score> target_score;
};

/// Lazy SMP: runs iterative deepening on each of `budget`'s threads, which share only `table`. Outside
/// `SearchMode::Play` it stops at the first mate score. If `target_score` is not reached, the score is not a
/// mate score.
SearchResult search_root(const Position& position, TranspositionTable& table, const SearchBudget& budget,
                         const RootSearchConfig& config);

}  // namespace fivefold::engine
