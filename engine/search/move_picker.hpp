#pragma once

#include <algorithm>
#include <span>

#include "engine/eval/evaluator.hpp"
#include "engine/search/search_node.hpp"

namespace fivefold::engine {

/// The history heuristic: a move-ordering bonus for moves that recently caused beta cutoffs.
class HistoryTable {
public:
    int get_bonus(Color color, Cell cell) const { return bonuses_[color][cell]; }

    /// History gravity keeps each bonus within ±`max_bonus`.
    void update_bonus(Color color, Cell cell, Depth depth, bool caused_cutoff) {
        constexpr int max_bonus = 300;
        const int amount = std::min(10 * (depth + one_ply) / one_ply, max_bonus / 3);
        int& bonus = bonuses_[color][cell];
        bonus += (caused_cutoff ? amount : -amount) - bonus * amount / max_bonus;
    }

private:
    PerColor<std::array<int, cell_count>> bonuses_;
};

/// Yields moves by descending policy score plus history bonus. It selects lazily instead of sorting, since
/// most nodes search only a few moves.
class MovePicker {
public:
    MovePicker(const CellSet& cells, Evaluator& evaluator, const HistoryTable& history, Color color) {
        for (const Cell cell : cells) {
            moves_[size_++].cell = cell;
        }
        const std::span moves(moves_.data(), size_);
        evaluator.evaluate_policy(moves);
        for (ScoredMove& move : moves) {
            move.score += history.get_bonus(color, move.cell);
        }
    }

    bool empty() const { return size_ == 0; }

    /// Requires `!empty()`.
    ScoredMove pick_next_move() {
        int best_index = 0;
        int best_score = moves_[0].score;
        for (int i = 1; i < size_; ++i) {
            best_index = moves_[i].score > best_score ? i : best_index;
            best_score = std::max(best_score, moves_[i].score);
        }
        const ScoredMove move = moves_[best_index];
        moves_[best_index] = moves_[--size_];
        return move;
    }

private:
    std::array<ScoredMove, cell_count> moves_;
    int size_ = 0;
};

}  // namespace fivefold::engine
