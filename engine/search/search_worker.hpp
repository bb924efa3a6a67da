#pragma once

#include "engine/search/move_picker.hpp"
#include "engine/search/search_limits.hpp"
#include "engine/search/search_node.hpp"
#include "engine/search/transposition_table.hpp"
#include "engine/search/vcf.hpp"

namespace fivefold::engine {

/// One thread's principal variation search (PVS) below the root.
class SearchWorker {
public:
    SearchWorker(const Position& root, TranspositionTable& table, const SearchBudget& budget, SearchMode mode,
                 int max_vcf_depth);

    /// Returns the score of `cell` for the side to move. PVS with LMR: a null-window search reduced by
    /// `reduction`, then, while the score exceeds alpha, one at full depth and one with the full window.
    Score search_move(Cell cell, SearchWindow window, Depth depth, bool is_first_move, Depth reduction,
                      bool is_cut_node = false);

    /// Ordered by policy, with the PV move first. Omits moves that lose to a four or an open three.
    std::vector<Cell> generate_root_moves();
    /// `first_move`, and its continuation from the transposition table and VCF.
    std::vector<Point> extract_pv(Cell first_move);

    /// Once true, returned scores are invalid.
    bool is_stopped() const { return is_stopped_; }
    std::uint64_t get_node_count() const { return node_count_; }

private:
    Score search_node(SearchWindow window, Depth depth, bool is_cut_node);
    std::optional<Score> get_terminal_score(SearchWindow window) const;
    Score search_forced_block(SearchWindow window, Depth depth, bool is_cut_node);
    Score search_quiescence(SearchWindow window);
    void search_vcf(SearchNode& node);
    Score search_moves(SearchNode& node, Cell tt_move);
    /// Under a threat, generates only its defences.
    CellSet generate_moves(SearchNode& node);
    bool should_search_distant_moves(const SearchNode& node) const;
    void search_ordered_moves(SearchNode& node, const CellSet& cells);
    void search_move_and_update_node(SearchNode& node, Cell cell, Depth reduction);
    void update_history(const SearchNode& node);

    /// The forced move, the VCF move or the TT move, or `no_cell`.
    Cell find_pv_move();
    void make_move(Cell cell);
    bool is_selective() const { return mode_ != SearchMode::Exhaustive; }
    int get_ply() const { return position_.get_stone_count() - root_stone_count_; }

    Position position_;
    int root_stone_count_;
    TranspositionTable& table_;
    const SearchBudget& budget_;
    SearchMode mode_;
    std::uint64_t node_count_ = 0;
    std::uint64_t next_budget_check_ = 0;
    bool is_stopped_ = false;
    Evaluator evaluator_{position_};
    VcfSearch vcf_;
    HistoryTable history_;
};

}  // namespace fivefold::engine
