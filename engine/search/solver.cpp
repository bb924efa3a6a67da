#include "engine/search/solver.hpp"

#include <algorithm>

namespace fivefold::engine {
namespace {

/// One solver call: a sequence of root searches that share one budget. Not a VCT search, since it also tries
/// quiet moves.
class ProofSearch {
public:
    ProofSearch(const Position& position, TranspositionTable& table, const SearchLimits& limits)
        : position_(position), table_(table), budget_(limits) {
        table.advance_generation();
    }

    /// A full-window search finds the side that is ahead, and a win probe for it finds further proofs.
    bool find_any_proof() {
        const SearchResult full_window_result = run_search({.mode = SearchMode::Proof}, 4);
        const Score target_score = full_window_result.get_score() >= 0 ? min_win_score : -min_win_score;
        return accept_proof(full_window_result) ||
               accept_proof(run_search({.mode = SearchMode::Proof, .target_score = target_score}, 1));
    }

    bool find_proof_within(Color winner, int max_move_count) {
        const Score target_score = winner == position_.get_side_to_move()
                                       ? make_win_score(2 * max_move_count - 1)
                                       : make_loss_score(2 * max_move_count);
        const auto reaches_target = [&](const SearchResult& result) {
            return reaches_mate_score(result.get_score(), target_score) && accept_proof(result);
        };
        // The selective search finds a win much sooner, but only the exhaustive search can disprove one.
        if (reaches_target(
                run_search({{.max_depth = 2 * max_move_count + 4}, SearchMode::Proof, target_score}, 2))) {
            return true;
        }
        const SearchResult exhaustive_result = run_search({{}, SearchMode::Exhaustive, target_score}, 1);
        if (reaches_target(exhaustive_result)) {
            return true;
        }
        is_exact_ = exhaustive_result.depth > 0;
        return false;
    }

    void shorten_proof() {
        while (get_move_count() > 1 && find_proof_within(get_winner(), get_move_count() - 1)) {
        }
    }

    Solution make_solution() {
        if (!is_mate_score(score_)) {
            return {.is_exact = is_exact_, .node_count = node_count_};
        }
        return {is_win(score_) ? Verdict::Win : Verdict::Loss, get_move_count(), extract_proof_line(),
                is_exact_ || get_move_count() == 1, node_count_};
    }

private:
    Color get_winner() const {
        return is_win(score_) ? position_.get_side_to_move() : position_.get_opponent_side();
    }
    int get_move_count() const { return (get_mate_distance(score_) + 1) / 2; }

    /// Searches with 1 / `budget_divisor` of the remaining time and nodes.
    SearchResult run_search(const RootSearchConfig& config, int budget_divisor) {
        SearchLimits limits = budget_.get_limits();
        if (auto& time = limits.max_time) {
            time =
                std::chrono::duration_cast<Milliseconds>(*time - budget_.get_elapsed_time()) / budget_divisor;
        }
        if (auto& nodes = limits.soft_nodes_per_thread) {
            nodes =
                (*nodes - std::min(*nodes, node_count_ / std::max(limits.thread_count, 1))) / budget_divisor;
        }
        SearchResult result = search_root(position_, table_, SearchBudget(limits), config);
        node_count_ += result.node_count;
        return result;
    }

    bool accept_proof(const SearchResult& result) {
        if (!is_mate_score(result.get_score())) {
            return false;
        }
        score_ = result.get_score();
        first_move_ = result.get_best_move();
        return true;
    }

    /// Searches each ply of the proof again, which is fast since most of it is in the transposition table.
    std::vector<Point> extract_proof_line() {
        const SearchBudget defence_budget({.soft_nodes_per_thread = 1500});
        const SearchBudget attack_budget({.stop_token = budget_.get_limits().stop_token});
        Position position = position_;
        std::vector<Point> line;
        for (int plies = get_mate_distance(score_);; --plies) {
            Point move = first_move_;
            if (position.get_side_to_move() != get_winner()) {
                move = search_root(position, table_, defence_budget, {{.max_depth = 3}, SearchMode::Proof})
                           .get_best_move();
            } else if (!line.empty()) {
                const SearchResult win = search_root(position, table_, attack_budget,
                                                     {{}, SearchMode::Proof, make_win_score(plies)});
                if (!is_win(win.get_score())) {
                    return line;
                }
                move = win.get_best_move();
                plies = get_mate_distance(win.get_score());
            }
            line.push_back(move);
            if (position.get_threat(to_cell(move), position.get_side_to_move()) == Threat::Five) {
                return line;
            }
            position.make_move(to_cell(move));
        }
    }

    const Position& position_;
    TranspositionTable& table_;
    SearchBudget budget_;
    Score score_ = 0;
    Point first_move_;
    bool is_exact_ = false;
    std::uint64_t node_count_ = 0;
};

}  // namespace

Solution Solver::solve(const Position& position, const SearchLimits& limits) {
    ProofSearch proof(position, table_, limits);
    proof.find_any_proof();
    return proof.make_solution();
}

Solution Solver::solve_shortest(const Position& position, const SearchLimits& limits) {
    ProofSearch proof(position, table_, limits);
    if (proof.find_any_proof()) {
        proof.shorten_proof();
    }
    return proof.make_solution();
}

Solution Solver::solve_within(const Position& position, Color winner, int max_move_count,
                              const SearchLimits& limits) {
    ProofSearch proof(position, table_, limits);
    proof.find_proof_within(winner, std::clamp(max_move_count, 0, cell_count / 2));
    return proof.make_solution();
}

}  // namespace fivefold::engine
