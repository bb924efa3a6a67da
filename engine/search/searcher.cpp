#include "engine/search/searcher.hpp"

#include <algorithm>

#include "engine/search/pruning.hpp"
#include "engine/search/search_resources.hpp"
#include "engine/search/search_worker.hpp"

namespace fivefold::engine {
namespace {

/// The initial half-width of the aspiration window.
constexpr Score aspiration_delta = 40;
/// Further iterations may find a shorter win or a longer defence.
constexpr int iterations_after_mate = 4;

/// One thread's iterative deepening.
class RootSearch {
public:
    RootSearch(const Position& position, TranspositionTable& table, const SearchBudget& budget,
               const RootSearchConfig& config)
        : position_(position),
          budget_(budget),
          config_(config),
          max_depth_(std::min(config.options.max_depth, budget.get_limits().max_depth)),
          worker_(position, table, budget, config.mode, config.options.max_vcf_depth) {
        Random random(config.options.seed);
        for (const Cell cell : worker_.generate_root_moves()) {
            root_moves_.push_back({cell, get_random_below(random, config.options.max_root_noise + 1)});
        }
        multi_pv_count_ = std::min<std::size_t>(config.options.multi_pv_count, root_moves_.size());
    }

    /// Only thread 0 does time management.
    SearchResult run_iterative_deepening(int thread_index) {
        if (position_.has_threat(position_.get_side_to_move(), Threat::Five)) {
            return {{{{to_point(root_moves_[0].cell)}, make_win_score(1)}}, 1};
        }
        for (int depth = 1; depth <= max_depth_; ++depth) {
            if (should_skip_depth(thread_index, depth)) {
                continue;
            }
            const Cell previous_best = root_moves_[0].cell;
            if (config_.target_score) {
                search_target_score(depth);
            } else {
                search_multi_pv(depth);
            }
            if (worker_.is_stopped()) {
                break;
            }
            completed_depth_ = depth;
            best_move_stability_ = root_moves_[0].cell == previous_best ? best_move_stability_ + 1 : 0;
            const bool is_resolved =
                is_mate_score(root_moves_[0].score) && is_mate_score(root_moves_[multi_pv_count_ - 1].score);
            mate_iteration_count_ = is_resolved ? mate_iteration_count_ + 1 : 0;
            if (should_stop_deepening(thread_index)) {
                break;
            }
        }
        return make_result();
    }

private:
    struct RootMove {
        Cell cell;
        Score noise;
        Score score = 0;  ///< Includes `noise`. Current only for the first `multi_pv_count_` moves.
    };

    static Score add_noise(Score score, Score noise) { return is_mate_score(score) ? score : score + noise; }

    /// Helper threads skip some iterations, so that the threads search different depths.
    bool should_skip_depth(int thread_index, int depth) const {
        return thread_index > 0 && depth > 1 && depth < max_depth_ &&
               (depth + thread_index) % (thread_index / 2 + 2) == 0;
    }

    void search_target_score(int depth) {
        const Score target_score = *config_.target_score;
        const SearchWindow window = is_win(target_score) ? SearchWindow{target_score - 1, target_score}
                                                         : SearchWindow{target_score, target_score + 1};
        const Score score = search_root_moves(0, window, depth);
        root_moves_[0].score = !worker_.is_stopped() && reaches_mate_score(score, target_score) ? score : 0;
    }

    void search_multi_pv(int depth) {
        for (std::size_t pv_index = 0; pv_index < multi_pv_count_ && !worker_.is_stopped(); ++pv_index) {
            search_aspiration_window(pv_index, depth);
        }
        std::ranges::stable_sort(std::span(root_moves_).first(multi_pv_count_), std::greater(),
                                 &RootMove::score);
    }

    /// Searches a window around the previous iteration's score, and widens it after each fail-low or
    /// fail-high.
    void search_aspiration_window(std::size_t pv_index, int depth) {
        Score delta = aspiration_delta;
        const Score previous_score = root_moves_[pv_index].score;
        SearchWindow window = depth < 4 || is_mate_score(previous_score)
                                  ? SearchWindow{}
                                  : SearchWindow{previous_score - delta, previous_score + delta};
        while (true) {
            const Score score = search_root_moves(pv_index, window, depth);
            if (worker_.is_stopped() || (score > window.alpha && score < window.beta)) {
                return;
            }
            if (config_.mode != SearchMode::Play && (score >= window.beta ? is_win(score) : is_loss(score))) {
                root_moves_[pv_index].score = score;
                return;
            }
            delta *= 2;
            if (score <= window.alpha) {
                best_move_stability_ = 0;
                window.alpha = score - delta < -max_eval ? -infinite_score : score - delta;
            } else {
                window.beta = score + delta > max_eval ? infinite_score : score + delta;
            }
        }
    }

    /// Searches the root moves from `pv_index` onwards, and moves the best to that index.
    Score search_root_moves(std::size_t pv_index, SearchWindow window, int depth) {
        const bool was_lost = is_loss(root_moves_[pv_index].score);
        Score best_score = -infinite_score;
        for (std::size_t i = pv_index; i < root_moves_.size() && best_score < window.beta; ++i) {
            const int move_count = static_cast<int>(i - pv_index);
            if (!is_loss(best_score) && config_.mode != SearchMode::Exhaustive &&
                move_count >= pruning::get_root_move_count_limit(depth)) {
                break;
            }
            const RootMove move = root_moves_[i];
            const Depth reduction = pruning::get_root_late_move_reduction(depth, move_count);
            const SearchWindow noiseless_window{add_noise(window.alpha, -move.noise),
                                                add_noise(window.beta, -move.noise)};
            const Score score = add_noise(
                worker_.search_move(move.cell, noiseless_window, depth * one_ply, move_count == 0, reduction),
                move.noise);
            if (worker_.is_stopped()) {
                if (move_count > 0 && is_loss(best_score) && !was_lost) {
                    // Every earlier move has just been refuted, so prefer this unfinished one.
                    promote_move(i, pv_index, -max_eval);
                }
                break;
            }
            best_score = std::max(best_score, score);
            if (score > window.alpha) {
                window.alpha = score;
                promote_move(i, pv_index, score);
                if (config_.mode != SearchMode::Play && is_win(score)) {
                    break;
                }
            }
        }
        return best_score;
    }

    void promote_move(std::size_t move_index, std::size_t pv_index, Score score) {
        root_moves_[move_index].score = score;
        std::rotate(root_moves_.begin() + pv_index, root_moves_.begin() + move_index,
                    root_moves_.begin() + move_index + 1);
    }

    bool should_stop_deepening(int thread_index) const {
        if (config_.mode != SearchMode::Play) {
            return mate_iteration_count_ > 0 || config_.mode == SearchMode::Exhaustive;
        }
        if (mate_iteration_count_ > iterations_after_mate) {
            return true;
        }
        if (!config_.options.use_time_management || thread_index > 0) {
            return false;
        }
        const auto max_time = budget_.get_limits().max_time;
        // The time allocation shrinks as the best move's stability grows.
        const int time_percent = std::max(25, 70 - 6 * best_move_stability_);
        return root_moves_.size() == 1 ||
               (max_time && budget_.get_elapsed_time() * 100 >= *max_time * time_percent);
    }

    SearchResult make_result() {
        SearchResult result{.depth = completed_depth_, .node_count = worker_.get_node_count()};
        for (const RootMove& move : std::span(root_moves_).first(multi_pv_count_)) {
            result.variations.push_back({worker_.extract_pv(move.cell), add_noise(move.score, -move.noise)});
        }
        return result;
    }

    const Position& position_;
    const SearchBudget& budget_;
    const RootSearchConfig& config_;
    int max_depth_;
    SearchWorker worker_;
    std::vector<RootMove> root_moves_;
    std::size_t multi_pv_count_;
    int completed_depth_ = 0;
    int best_move_stability_ = 0;
    int mate_iteration_count_ = 0;
};

bool is_better_result(const SearchResult& result, const SearchResult& incumbent, SearchMode mode) {
    if (is_win(result.get_score()) || is_win(incumbent.get_score())) {
        return result.get_score() > incumbent.get_score();
    }
    if (mode != SearchMode::Play && is_loss(result.get_score()) != is_loss(incumbent.get_score())) {
        return is_loss(result.get_score());
    }
    return result.depth > incumbent.depth;
}

}  // namespace

SearchResult search_root(const Position& position, TranspositionTable& table, const SearchBudget& budget,
                         const RootSearchConfig& config) {
    // The first thread to finish stops the others.
    std::stop_source stop_source;
    const std::stop_callback forward_stop(budget.get_limits().stop_token,
                                          [&] { stop_source.request_stop(); });
    const SearchBudget shared_budget = budget.with_stop_token(stop_source.get_token());
    std::vector<SearchResult> results(budget.get_thread_count());
    // Allocated first, so that the helpers cannot take its memory.
    RootSearch main_search(position, table, shared_budget, config);
    const auto run_helper = [&](int thread_index) {
        try {
            if (!shared_budget.is_exhausted(0)) {
                results[thread_index] =
                    RootSearch(position, table, shared_budget, config).run_iterative_deepening(thread_index);
                stop_source.request_stop();
            }
        } catch (const std::bad_alloc&) {
            // The search continues without this helper thread.
        }
    };
    {
        const auto helpers = start_helper_threads(budget.get_thread_count() - 1, run_helper);
        results[0] = main_search.run_iterative_deepening(0);
        stop_source.request_stop();
    }
    std::erase_if(results, [](const SearchResult& result) { return result.variations.empty(); });
    SearchResult best = results[0];
    std::uint64_t node_count = 0;
    for (const SearchResult& result : results) {
        node_count += result.node_count;
        if (is_better_result(result, best, config.mode)) {
            best = result;
        }
    }
    best.node_count = node_count;
    return best;
}

SearchResult Searcher::search(const Position& position, const SearchLimits& limits,
                              const SearchOptions& options) {
    table_.advance_generation();
    return search_root(position, table_, SearchBudget(limits), {.options = options});
}

}  // namespace fivefold::engine
