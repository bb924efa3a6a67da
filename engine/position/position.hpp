#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "engine/position/cell.hpp"
#include "engine/position/pattern_table.hpp"
#include "game/rules/game.hpp"

namespace fivefold::engine {

/// Nine cells of a line, centred on one cell, in the low 18 bits; higher bits are unspecified. A cell's low
/// bit is a black stone and its high bit a white stone. Both are set off the board.
using LineCells = std::uint32_t;
inline constexpr int cell_bits = 2;

/// Extracts the four cells before the centre (`half` 0) or after it (`half` 1).
constexpr unsigned get_half_line(LineCells cells, int half) {
    return (cells >> (half * cell_bits * (line_radius + 1))) % 256;
}

LineIndex to_line_index(LineCells cells, Color color);

/// One cell's `DirectionPatterns`, then its `Threat`: Black's in the low 16 bits and White's in the high 16.
/// Zero for an occupied or off-board cell.
using PackedCellPatterns = std::uint32_t;

/// The search's board, with incrementally updated patterns, threats and Zobrist key. It does not detect a
/// completed five: callers test for `Threat::Five` before `make_move`.
class Position {
public:
    /// An undo record for one cell. It also drives the accumulator's incremental update.
    struct CellChange {
        PackedCellPatterns old_patterns;
        LineCells line;  ///< The line through `cell` and the move, after the move.
        Cell cell;
        std::uint8_t stone_bit;  ///< The bit index of the move's stone in `line`.

        LineCells get_old_line() const { return line ^ (1U << stone_bit); }
    };
    static constexpr int max_changes_per_move = 1 + direction_count * neighbour_count;

    /// Computes the state from scratch. The colours' stone counts may differ by any amount.
    Position(const Board& board, Color side_to_move);
    /// Replays the moves, so that `get_last_move` can return them.
    explicit Position(const Game& game);

    int get_size() const { return size_; }
    Color get_side_to_move() const { return side_to_move_; }
    Color get_opponent_side() const { return get_opponent(side_to_move_); }
    int get_stone_count() const { return stone_count_; }
    bool is_full() const { return stone_count_ == size_ * size_; }
    /// The Zobrist key of the board size, the stones and the side to move.
    std::uint64_t get_key() const { return get_state().key; }
    std::uint64_t get_key_after(Cell cell) const;

    const CellSet& get_empty_cells() const { return empty_cells_; }
    /// The empty cells at most a knight's move from a stone, or three cells along a line.
    CellSet get_candidate_cells() const { return get_state().candidates & empty_cells_; }
    /// Returns `no_cell` for a null move, or if `plies_ago` reaches beyond the history.
    Cell get_last_move(int plies_ago = 0) const {
        return plies_ago < state_index_ ? states_[state_index_ - plies_ago].move : no_cell;
    }
    /// The first record is the move's own cell, whose `line` is unset.
    std::span<const CellChange> get_last_changes(int plies_ago = 0) const {
        return {&changes_[states_[state_index_ - plies_ago - 1].change_count],
                &changes_[states_[state_index_ - plies_ago].change_count]};
    }

    /// Requires that `cell` is empty.
    void make_move(Cell cell);
    void make_null_move();
    /// Undoes the last move or null move.
    void undo_move();

    LineCells get_line_cells(Cell cell, int direction) const;
    LineIndex get_line_index(Cell cell, Color color, int direction) const {
        return to_line_index(get_line_cells(cell, direction), color);
    }
    Pattern get_pattern(Cell cell, Color color, int direction) const {
        return get_direction_pattern(
            static_cast<DirectionPatterns>(patterns_[cell] >> get_color_shift(color)), direction);
    }
    Pattern get_best_pattern(Cell cell, Color color) const {
        return std::max({get_pattern(cell, color, 0), get_pattern(cell, color, 1),
                         get_pattern(cell, color, 2), get_pattern(cell, color, 3)});
    }
    Threat get_threat(Cell cell, Color color) const { return threats_[color][cell]; }

    /// The number of cells on which `color` has exactly `threat`, which must not be `None`.
    int get_threat_count(Color color, Threat threat) const {
        return (get_state().threat_counts[color] >> get_threat_count_shift(threat)) %
               (1 << threat_count_bits);
    }
    /// Whether a stone of `color` on some cell would create `min_threat` or a stronger threat.
    bool has_threat(Color color, Threat min_threat) const {
        return get_state().threat_counts[color] >> get_threat_count_shift(min_threat) != 0;
    }
    bool faces_four() const { return has_threat(get_opponent_side(), Threat::Five); }
    /// Also true when `faces_four()`.
    bool faces_open_three() const { return has_threat(get_opponent_side(), Threat::OpenFour); }
    /// The lowest cell at or after `first_cell` with exactly `threat`. Requires that one exists.
    Cell find_threat_cell(Color color, Threat threat, int first_cell = 0) const {
        const Threat* cells = threats_[color].data();
        const void* found =
            std::memchr(cells + first_cell, static_cast<int>(threat), cell_count - first_cell);
        return static_cast<const Threat*>(found) - cells;
    }
    /// Calls `visit` for each cell with exactly `threat`, in ascending order.
    void for_each_threat_cell(Color color, Threat threat, auto visit) const {
        Cell cell = no_cell;
        for (int remaining_count = get_threat_count(color, threat); remaining_count > 0; --remaining_count) {
            cell = find_threat_cell(color, threat, cell + 1);
            visit(cell);
        }
    }

    /// The bit offset of `color`'s half in a 32-bit word that packs both colours.
    static constexpr int get_color_shift(Color color) { return 16 * static_cast<int>(color); }

private:
    /// The seven threat counts are packed in one word, so that `make_move` updates them in a register.
    static constexpr int threat_count_bits = 9;
    static constexpr int get_threat_count_shift(Threat threat) {
        return threat_count_bits * (static_cast<int>(threat) - 1);
    }
    static std::uint64_t get_threat_count_unit(Threat threat);

    /// Per-ply state that is copied on `make_move`, which is cheaper than undoing it.
    struct StateInfo {
        CellSet candidates;
        std::uint64_t key = 0;
        PerColor<std::uint64_t> threat_counts;
        int change_count = 0;
        Cell move = no_cell;
    };

    const StateInfo& get_state() const { return states_[state_index_]; }
    StateInfo& push_state(Cell move);
    void toggle_stone(Cell cell, Color color);
    void update_patterns(Cell cell, Color mover, StateInfo& state);
    void set_patterns(int cell, PackedCellPatterns patterns);

    const PatternTable* pattern_table_ = &PatternTable::get_instance();
    int size_;
    Color side_to_move_;
    int stone_count_ = 0;
    int state_index_ = 0;
    CellSet empty_cells_;
    /// A bitboard for each line, with two bits per cell as in `LineCells`.
    std::array<std::array<std::uint64_t, 2 * max_board_size - 1>, direction_count> lines_{};
    std::array<PackedCellPatterns, cell_count> patterns_{};
    /// The threats of `patterns_`, unpacked so that `memchr` can scan them.
    PerColor<std::array<Threat, cell_count>> threats_;
    std::vector<StateInfo> states_;
    std::vector<CellChange> changes_;
};

}  // namespace fivefold::engine
