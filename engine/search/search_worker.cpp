#include "engine/search/search_worker.hpp"

#include "engine/position/move_generation.hpp"
#include "engine/search/pruning.hpp"

namespace fivefold::engine {
namespace {

constexpr std::uint64_t budget_poll_interval = 128;

/// A proved mate allows a cutoff at any depth, and at PV nodes too.
bool allows_tt_cutoff(const TranspositionTable::Entry& tt_entry, SearchWindow window, Depth depth) {
    const bool is_deep_enough = tt_entry.depth >= depth && window.is_null_window();
    if (tt_entry.has_lower_bound() && tt_entry.score >= window.beta) {
        return is_deep_enough || is_win(tt_entry.score);
    }
    if (tt_entry.has_upper_bound() && tt_entry.score <= window.alpha) {
        return is_deep_enough || is_loss(tt_entry.score);
    }
    return false;
}

/// Returns the TT score if its bound makes it a better estimate than `static_eval`.
Score refine_static_eval(const TranspositionTable::Entry& tt_entry, Score static_eval) {
    const bool is_tighter =
        tt_entry.score > static_eval ? tt_entry.has_lower_bound() : tt_entry.has_upper_bound();
    return is_tighter && !is_mate_score(tt_entry.score) ? tt_entry.score : static_eval;
}

}  // namespace

SearchWorker::SearchWorker(const Position& root, TranspositionTable& table, const SearchBudget& budget,
                           SearchMode mode, int max_vcf_depth)
    : position_(root),
      root_stone_count_(root.get_stone_count()),
      table_(table),
      budget_(budget),
      mode_(mode),
      vcf_(position_, node_count_, max_vcf_depth, budget.get_hard_nodes_per_thread()) {}

Score SearchWorker::search_move(Cell cell, SearchWindow window, Depth depth, bool is_first_move,
                                Depth reduction, bool is_cut_node) {
    make_move(cell);
    const Depth new_depth = depth - one_ply;
    Score score = infinite_score;
    if (reduction > 0 && new_depth > 0 && is_selective()) {
        score = -search_node(-window.to_null_window(), std::max(new_depth - reduction, 1), true);
    }
    if (score > window.alpha && (!is_first_move || window.is_null_window())) {
        score = -search_node(-window.to_null_window(), new_depth, !is_cut_node);
    }
    if (score > window.alpha && !window.is_null_window()) {
        score = -search_node(-window, new_depth, false);
    }
    position_.undo_move();
    return score;
}

Score SearchWorker::search_node(SearchWindow window, Depth depth, bool is_cut_node) {
    if (const auto score = get_terminal_score(window)) {
        return *score;
    }
    if (position_.faces_four()) {
        return search_forced_block(window, depth, is_cut_node);
    }
    const bool faces_open_three = position_.faces_open_three();
    if (!is_selective()) {
        depth = exhaustive_depth;
    } else if (faces_open_three) {
        depth = pruning::apply_open_three_extension(depth);
    }
    if (depth <= 0) {
        return search_quiescence(window);
    }
    const auto tt_entry = table_.probe_entry(position_.get_key(), get_ply());
    if (tt_entry && allows_tt_cutoff(*tt_entry, window, depth)) {
        return tt_entry->score;
    }
    const Score static_eval =
        tt_entry ? refine_static_eval(*tt_entry, evaluator_.evaluate_value()) : evaluator_.evaluate_value();
    SearchNode node{window, depth, is_cut_node, faces_open_three, static_eval};
    if (pruning::should_apply_reverse_futility(node)) {
        return static_eval;
    }
    search_vcf(node);
    if (node.has_beta_cutoff()) {
        return node.best_score;
    }
    if (pruning::should_apply_razoring(node)) {
        return static_eval;
    }
    return search_moves(node, tt_entry ? tt_entry->move : no_cell);
}

std::optional<Score> SearchWorker::get_terminal_score(SearchWindow window) const {
    if (const int plies = detect_static_win(position_); plies > 0) {
        return make_win_score(get_ply() + plies);
    }
    if (position_.get_threat_count(position_.get_opponent_side(), Threat::Five) > 1) {
        return make_loss_score(get_ply() + 2);
    }
    if (position_.is_full() || is_stopped_) {
        return 0;
    }
    // Mate distance pruning.
    const int min_win_plies = position_.has_threat(position_.get_side_to_move(), Threat::OpenFour) ? 3 : 5;
    if (make_win_score(get_ply() + min_win_plies) <= window.alpha) {
        return make_win_score(get_ply() + min_win_plies);
    }
    if (make_loss_score(get_ply() + 4) >= window.beta) {
        return make_loss_score(get_ply() + 4);
    }
    return std::nullopt;
}

Score SearchWorker::search_forced_block(SearchWindow window, Depth depth, bool is_cut_node) {
    make_move(position_.find_threat_cell(position_.get_opponent_side(), Threat::Five));
    const Score score = -search_node(-window, pruning::apply_forced_block_extension(depth),
                                     !is_cut_node && window.is_null_window());
    position_.undo_move();
    return score;
}

/// Stand pat, then VCF.
Score SearchWorker::search_quiescence(SearchWindow window) {
    const Score static_eval = evaluator_.evaluate_value();
    if (static_eval >= window.beta) {
        return static_eval;
    }
    const int plies = vcf_.find_win();
    return plies > 0 ? make_win_score(get_ply() + plies) : static_eval;
}

void SearchWorker::search_vcf(SearchNode& node) {
    if (const int plies = vcf_.find_win(); plies > 0) {
        node.best_score = make_win_score(get_ply() + plies);
        node.best_move = vcf_.get_winning_move();
    }
}

Score SearchWorker::search_moves(SearchNode& node, Cell tt_move) {
    const Score original_alpha = node.window.alpha;
    if (tt_move != no_cell && position_.get_empty_cells().contains(tt_move)) {
        search_move_and_update_node(node, tt_move, 0);
    } else if (is_selective()) {
        node.depth -= pruning::get_internal_iterative_reduction(node);
    }
    if (!node.has_beta_cutoff()) {
        search_ordered_moves(node, generate_moves(node));
    }
    if (should_search_distant_moves(node)) {
        search_ordered_moves(node, position_.get_empty_cells());
    }
    if (is_stopped_) {
        return 0;
    }
    const auto bound = node.has_beta_cutoff()             ? TranspositionTable::LowerBound
                       : node.best_score > original_alpha ? TranspositionTable::Exact
                                                          : TranspositionTable::UpperBound;
    table_.store_entry(position_.get_key(), get_ply(), node.best_score, bound, node.depth, node.best_move);
    update_history(node);
    return node.best_score;
}

CellSet SearchWorker::generate_moves(SearchNode& node) {
    if (node.faces_open_three) {
        node.has_only_forced_defences = true;
        return generate_open_three_defences(position_);
    }
    CellSet defences;
    int plies = vcf_.find_threat(defences);
    if (plies == 0) {
        plies = detect_double_three_threat(position_, defences);
    }
    // Every other move loses within `plies`. Only an exhaustive search needs their exact distance.
    const Score undefended_score = make_loss_score(get_ply() + plies);
    if (plies > 0 && (is_selective() || undefended_score <= node.window.alpha)) {
        node.has_only_forced_defences = true;
        node.best_score = std::max(node.best_score, undefended_score);
        return defences;
    }
    return position_.get_candidate_cells();
}

bool SearchWorker::should_search_distant_moves(const SearchNode& node) const {
    if (node.has_beta_cutoff() || node.has_only_forced_defences) {
        return false;
    }
    return node.move_count == 0 || !is_selective() ||
           (mode_ == SearchMode::Proof && is_loss(node.best_score));
}

void SearchWorker::search_ordered_moves(SearchNode& node, const CellSet& cells) {
    MovePicker moves(cells - node.searched_moves, evaluator_, history_, position_.get_side_to_move());
    std::optional<int> best_policy_score;
    while (!moves.empty() && !node.has_beta_cutoff() && !is_stopped_) {
        const ScoredMove move = moves.pick_next_move();
        best_policy_score = best_policy_score.value_or(move.score);
        const int policy_gap = *best_policy_score - move.score;
        if (is_selective() && pruning::should_prune_late_moves(node, policy_gap)) {
            break;
        }
        search_move_and_update_node(node, move.cell, pruning::get_late_move_reduction(node, policy_gap));
    }
}

void SearchWorker::search_move_and_update_node(SearchNode& node, Cell cell, Depth reduction) {
    const Score score =
        search_move(cell, node.window, node.depth, node.move_count == 0, reduction, node.is_cut_node);
    ++node.move_count;
    node.searched_moves.insert(cell);
    if (score > std::max(node.best_score, node.window.alpha)) {
        node.best_move = cell;
    }
    node.best_score = std::max(node.best_score, score);
    if (!node.has_beta_cutoff()) {
        node.window.alpha = std::max(node.window.alpha, score);
    }
}

void SearchWorker::update_history(const SearchNode& node) {
    if (!node.has_beta_cutoff() || node.best_move == no_cell) {
        return;
    }
    for (const Cell cell : node.searched_moves) {
        history_.update_bonus(position_.get_side_to_move(), cell, node.depth, cell == node.best_move);
    }
}

void SearchWorker::make_move(Cell cell) {
    table_.prefetch_bucket(position_.get_key_after(cell));
    position_.make_move(cell);
    evaluator_.invalidate_accumulator();
    if (++node_count_ >= next_budget_check_) {
        const std::uint64_t max_nodes = budget_.get_hard_nodes_per_thread();
        next_budget_check_ = std::min(node_count_ + budget_poll_interval, max_nodes);
        is_stopped_ = node_count_ >= max_nodes || budget_.is_exhausted(node_count_);
    }
}

std::vector<Cell> SearchWorker::generate_root_moves() {
    if (const Cell forced_move = find_forced_move(position_); forced_move != no_cell) {
        return {forced_move};
    }
    CellSet cells = position_.get_candidate_cells();
    if (position_.faces_open_three()) {
        cells = generate_open_three_defences(position_);
    } else if (mode_ != SearchMode::Play) {
        cells = position_.get_empty_cells();
    } else if (cells.empty()) {
        cells.insert(to_cell(get_center_point(position_.get_size())));
    }
    std::vector<Cell> ordered;
    for (MovePicker moves(cells, evaluator_, history_, position_.get_side_to_move()); !moves.empty();) {
        ordered.push_back(moves.pick_next_move().cell);
    }
    const Cell pv_move = find_pv_move();
    std::stable_partition(ordered.begin(), ordered.end(), [&](Cell cell) { return cell == pv_move; });
    return ordered;
}

Cell SearchWorker::find_pv_move() {
    if (const Cell forced_move = find_forced_move(position_); forced_move != no_cell) {
        return forced_move;
    }
    const auto tt_entry = table_.probe_entry(position_.get_key(), 0);
    const int plies = vcf_.find_win();
    if (plies > 0 && !(tt_entry && tt_entry->move != no_cell && tt_entry->score >= make_win_score(plies))) {
        return vcf_.get_winning_move();
    }
    return tt_entry ? tt_entry->move : no_cell;
}

std::vector<Point> SearchWorker::extract_pv(Cell first_move) {
    std::vector<Point> pv;
    for (Cell cell = first_move; cell != no_cell && position_.get_empty_cells().contains(cell);) {
        pv.push_back(to_point(cell));
        if (position_.get_threat(cell, position_.get_side_to_move()) == Threat::Five) {
            break;
        }
        position_.make_move(cell);
        cell = find_pv_move();
    }
    while (get_ply() > 0) {
        position_.undo_move();
    }
    return pv;
}

}  // namespace fivefold::engine
