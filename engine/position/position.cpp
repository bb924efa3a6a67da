#include "engine/position/position.hpp"

#include <cassert>
#include <cstdlib>

namespace fivefold::engine {
namespace {

constexpr std::uint64_t off_board = 3;
constexpr std::uint64_t cell_low_bit_mask = 0x15555;

/// A cell's line index and bit offset in `lines_`. Each line starts with `line_radius` off-board cells.
struct LineLocation {
    std::uint8_t line;
    std::uint8_t shift;
};

constexpr auto line_locations = [] {
    std::array<std::array<LineLocation, direction_count>, cell_count> result{};
    const auto make_location = [](int line, int offset) {
        return LineLocation{static_cast<std::uint8_t>(line),
                            static_cast<std::uint8_t>(cell_bits * (offset + line_radius))};
    };
    for (Cell cell = 0; cell < cell_count; ++cell) {
        const auto [x, y] = to_point(cell);
        result[cell] = {make_location(y, x), make_location(x, y),
                        make_location(x - y + max_board_size - 1, y), make_location(x + y, y)};
    }
    return result;
}();

/// Maps a half line to its term of the `LineIndex`: Black's in the low 16 bits and White's in the high 16.
constexpr auto half_line_indices = [] {
    constexpr std::array<std::uint32_t, 4> digits{EmptyDigit, OwnDigit | (BlockedDigit << 16),
                                                  BlockedDigit | (OwnDigit << 16),
                                                  BlockedDigit | (BlockedDigit << 16)};
    std::array<std::array<std::uint32_t, 256>, 2> indices{};
    for (int half = 0; half < 2; ++half) {
        for (int cells = 0; cells < 256; ++cells) {
            for (int i = 0; i < line_radius; ++i) {
                indices[half][cells] +=
                    digits[(cells >> (cell_bits * i)) % 4] * digit_weights[half * line_radius + i];
            }
        }
    }
    return indices;
}();

std::uint32_t get_packed_line_indices(LineCells cells) {
    return half_line_indices[0][get_half_line(cells, 0)] + half_line_indices[1][get_half_line(cells, 1)];
}

constexpr int threat_shift = pattern_bits * direction_count;
constexpr PackedCellPatterns both_colors_multiplier = 0x0001'0001;

/// Both colours' patterns, each in the low bits of its 16-bit half.
PackedCellPatterns get_packed_line_patterns(LineCells cells, const PatternTable& table) {
    const std::uint32_t indices = get_packed_line_indices(cells);
    return static_cast<unsigned>(table.get_pattern(static_cast<LineIndex>(indices))) |
           (static_cast<unsigned>(table.get_pattern(indices >> 16)) << 16);
}

PackedCellPatterns add_threats(PackedCellPatterns line_patterns, const PatternTable& table) {
    const auto black_threat =
        static_cast<unsigned>(table.get_threat(static_cast<DirectionPatterns>(line_patterns)));
    const auto white_threat = static_cast<unsigned>(table.get_threat(line_patterns >> 16));
    return line_patterns | (black_threat << threat_shift) | (white_threat << (16 + threat_shift));
}

Threat extract_threat(PackedCellPatterns patterns, Color color) {
    return static_cast<Threat>((patterns >> (Position::get_color_shift(color) + threat_shift)) % 16);
}

constexpr auto candidate_masks = [] {
    std::array<CellSet, cell_count> result{};
    for (Cell cell = 0; cell < cell_count; ++cell) {
        for (int dy = -3; dy <= 3; ++dy) {
            for (int dx = -3; dx <= 3; ++dx) {
                const Point point = to_point(cell) + Point{dx, dy};
                const bool is_on_line = dx == 0 || dy == 0 || dx * dx == dy * dy;
                if ((is_on_line || dx * dx + dy * dy <= 5) && is_on_board(point, max_board_size)) {
                    result[cell].insert(to_cell(point));
                }
            }
        }
    }
    return result;
}();

/// Unlike the standard generators, SplitMix64 can run at compile time.
constexpr std::uint64_t hash_splitmix64(std::uint64_t value) {
    value = (value + 1) * 0x9e3779b97f4a7c15;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

constexpr auto zobrist_keys = [] {
    PerColor<std::array<std::uint64_t, cell_count>> keys;
    for (int cell = 0; cell < cell_count; ++cell) {
        keys[Color::Black][cell] = hash_splitmix64(cell);
        keys[Color::White][cell] = hash_splitmix64(cell_count + cell);
    }
    return keys;
}();
constexpr std::uint64_t zobrist_side_key = hash_splitmix64(2 * cell_count);

}  // namespace

LineIndex to_line_index(LineCells cells, Color color) {
    return static_cast<LineIndex>(get_packed_line_indices(cells) >> Position::get_color_shift(color));
}

Position::Position(const Board& board, Color side_to_move)
    : size_(board.size()),
      side_to_move_(side_to_move),
      states_(2 * size_ * size_ + 2),  // A null move may precede any move.
      changes_(max_changes_per_move * size_ * size_ + 1) {
    StateInfo& state = states_[0];
    state.key =
        hash_splitmix64(2 * cell_count + size_) ^ (side_to_move == Color::White ? zobrist_side_key : 0);
    for (auto& lines : lines_) {
        lines.fill(~0ULL);
    }
    for (const Point point : board.get_points()) {
        const Cell cell = to_cell(point);
        for (int direction = 0; direction < direction_count; ++direction) {
            const LineLocation location = line_locations[cell][direction];
            lines_[direction][location.line] ^= off_board << location.shift;
        }
        if (const auto color = board.at(point)) {
            toggle_stone(cell, *color);
            ++stone_count_;
            state.key ^= zobrist_keys[*color][cell];
            state.candidates |= candidate_masks[cell];
        } else {
            empty_cells_.insert(cell);
        }
    }
    for (const Cell cell : empty_cells_) {
        PackedCellPatterns line_patterns = 0;
        for (int direction = 0; direction < direction_count; ++direction) {
            line_patterns |= get_packed_line_patterns(get_line_cells(cell, direction), *pattern_table_)
                             << (pattern_bits * direction);
        }
        const PackedCellPatterns patterns = add_threats(line_patterns, *pattern_table_);
        for (const Color color : all_colors) {
            state.threat_counts[color] += get_threat_count_unit(extract_threat(patterns, color));
        }
        set_patterns(cell, patterns);
    }
}

Position::Position(const Game& game) : Position(Board(game.get_board_size()), Color::Black) {
    for (const Point point : game.get_moves()) {
        make_move(to_cell(point));
    }
}

std::uint64_t Position::get_key_after(Cell cell) const {
    return get_key() ^ zobrist_keys[side_to_move_][cell] ^ zobrist_side_key;
}

void Position::make_move(Cell cell) {
    assert(empty_cells_.contains(cell));
    toggle_stone(cell, side_to_move_);
    empty_cells_.erase(cell);
    ++stone_count_;
    const Color mover = side_to_move_;
    StateInfo& state = push_state(cell);
    state.key ^= zobrist_keys[mover][cell];
    state.candidates |= candidate_masks[cell];
    update_patterns(cell, mover, state);
}

// Hot path. The loop over colours is unrolled manually, since GCC would keep its counts in memory.
void Position::update_patterns(Cell cell, Color mover, StateInfo& state) {
    const PatternTable& table = *pattern_table_;
    std::uint64_t black_counts = state.threat_counts[Color::Black];
    std::uint64_t white_counts = state.threat_counts[Color::White];
    CellChange* change = &changes_[state.change_count];
    const auto replace_patterns = [&](int changed_cell, PackedCellPatterns after) {
        const PackedCellPatterns before = patterns_[changed_cell];
        change->old_patterns = before;
        change++->cell = changed_cell;
        const auto get_count_delta = [&](Color color) {
            return get_threat_count_unit(extract_threat(after, color)) -
                   get_threat_count_unit(extract_threat(before, color));
        };
        black_counts += get_count_delta(Color::Black);
        white_counts += get_count_delta(Color::White);
        set_patterns(changed_cell, after);
    };
    replace_patterns(cell, 0);
#pragma GCC unroll 4
    for (int direction = 0; direction < direction_count; ++direction) {
        const LineLocation location = line_locations[cell][direction];
        // Bit 0 is 2 * `line_radius` cells before `cell`. Only off-board cells would read wrapped bits.
        const std::uint64_t cells =
            std::rotr(lines_[direction][location.line], location.shift - 2 * cell_bits * line_radius);
        const std::uint64_t window = cells >> (cell_bits * line_radius);
        const int step = to_cell(direction_steps[direction]);
        const int shift = pattern_bits * direction;
        const PackedCellPatterns other_directions_mask =
            both_colors_multiplier * (((1 << threat_shift) - 1) ^ ((pattern_count - 1) << shift));
        for (std::uint64_t empty_mask = ~(window | (window >> 1)) & cell_low_bit_mask; empty_mask != 0;
             empty_mask &= empty_mask - 1) {
            const unsigned bit = std::countr_zero(empty_mask);
            const int neighbour = cell + (static_cast<int>(bit / cell_bits) - line_radius) * step;
            const auto line = static_cast<LineCells>(cells >> bit);
            change->line = line;
            change->stone_bit = 2 * cell_bits * line_radius + static_cast<int>(mover) - bit;
            replace_patterns(neighbour, add_threats((patterns_[neighbour] & other_directions_mask) |
                                                        (get_packed_line_patterns(line, table) << shift),
                                                    table));
        }
    }
    state.threat_counts = {{black_counts, white_counts}};
    state.change_count = change - changes_.data();
}

void Position::make_null_move() {
    push_state(no_cell);
}

void Position::undo_move() {
    assert(state_index_ > 0);
    side_to_move_ = get_opponent(side_to_move_);
    if (const Cell cell = get_state().move; cell != no_cell) {
        for (const CellChange& change : get_last_changes()) {
            set_patterns(change.cell, change.old_patterns);
        }
        toggle_stone(cell, side_to_move_);
        empty_cells_.insert(cell);
        --stone_count_;
    }
    --state_index_;
}

LineCells Position::get_line_cells(Cell cell, int direction) const {
    const LineLocation location = line_locations[cell][direction];
    return static_cast<LineCells>(lines_[direction][location.line] >>
                                  (location.shift - cell_bits * line_radius));
}

std::uint64_t Position::get_threat_count_unit(Threat threat) {
    static constexpr auto units = [] {
        std::array<std::uint64_t, static_cast<int>(Threat::Five) + 1> result{};
        for (std::size_t i = 1; i < result.size(); ++i) {
            result[i] = 1ULL << get_threat_count_shift(static_cast<Threat>(i));
        }
        return result;
    }();
    return units[static_cast<int>(threat)];
}

Position::StateInfo& Position::push_state(Cell move) {
    assert(state_index_ + 1 < std::ssize(states_));
    StateInfo& state = states_[state_index_ + 1] = states_[state_index_];
    ++state_index_;
    state.move = move;
    state.key ^= zobrist_side_key;
    side_to_move_ = get_opponent(side_to_move_);
    return state;
}

void Position::toggle_stone(Cell cell, Color color) {
    for (int direction = 0; direction < direction_count; ++direction) {
        const LineLocation location = line_locations[cell][direction];
        lines_[direction][location.line] ^= 1ULL << (location.shift + static_cast<int>(color));
    }
}

void Position::set_patterns(int cell, PackedCellPatterns patterns) {
    patterns_[cell] = patterns;
    threats_[Color::Black][cell] = extract_threat(patterns, Color::Black);
    threats_[Color::White][cell] = extract_threat(patterns, Color::White);
}

}  // namespace fivefold::engine
