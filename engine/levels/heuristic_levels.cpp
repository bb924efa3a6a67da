#include "engine/levels/heuristic_levels.hpp"

#include <algorithm>
#include <vector>

#include "engine/position/move_generation.hpp"

namespace fivefold::engine {
namespace {

constexpr std::array<int, pattern_count> pattern_scores{0, 10, 60, 50, 400, 300, 20'000, 200'000};
constexpr int double_four_bonus = 19'000;
constexpr int four_three_bonus = 4'000;
constexpr int defence_weight_percent = 105;

int score_cell_patterns(const Position& position, Cell cell, Color color) {
    int score = 0;
    int four_count = 0;
    for (int direction = 0; direction < direction_count; ++direction) {
        const Pattern pattern = position.get_pattern(cell, color, direction);
        score += pattern_scores[static_cast<int>(pattern)];
        four_count += pattern == Pattern::Four ? 1 : 0;
    }
    if (four_count > 1) {
        return score + double_four_bonus;
    }
    return score + (position.get_threat(cell, color) == Threat::FourThree ? four_three_bonus : 0);
}

Cell pick_best_cell(const CellSet& cells, Random& random, auto score_cell) {
    std::vector<Cell> best_cells;
    int best_score = 0;
    for (const Cell cell : cells) {
        const int score = score_cell(cell);
        if (score > best_score) {
            best_cells.clear();
            best_score = score;
        }
        if (score == best_score) {
            best_cells.push_back(cell);
        }
    }
    return best_cells[get_random_below(random, best_cells.size())];
}

bool has_stone_within(const Position& position, Cell cell, int distance) {
    for (int dy = -distance; dy <= distance; ++dy) {
        for (int dx = -distance; dx <= distance; ++dx) {
            const Point point = to_point(cell) + Point{dx, dy};
            if (is_on_board(point, position.get_size()) &&
                !position.get_empty_cells().contains(to_cell(point))) {
                return true;
            }
        }
    }
    return false;
}

int score_medium_move(const Position& position, Cell cell) {
    const Color us = position.get_side_to_move();
    return 100 * score_cell_patterns(position, cell, us) +
           defence_weight_percent * score_cell_patterns(position, cell, get_opponent(us));
}

/// The empty cells within `distance` steps of a stone. `distance` is 1 or 2.
CellSet get_cells_near_stones(const Position& position, int distance) {
    CellSet cells;
    for (const Cell cell : position.get_candidate_cells()) {
        if (has_stone_within(position, cell, distance)) {
            cells.insert(cell);
        }
    }
    return cells;
}

constexpr Milliseconds hard_max_time{1000};
constexpr int hard_max_vcf_depth = 4;
constexpr int hard_max_depth = 3;
constexpr std::size_t hard_max_candidates = 12;
constexpr int hard_win_score = 1'000'000;
/// Noise in [0, `hard_root_noise_range`) is added to each root move, so that near-equal choices vary.
constexpr int hard_root_noise_range = 12;

/// Indexed by the stone count of a five-cell window that the opponent has not blocked.
constexpr std::array window_scores{0, 2, 12, 50, 120, 0};
/// Indexed by the strongest `Threat` that a side has available.
constexpr std::array own_threat_scores{0, 40, 500, 60, 120, 1500, 0, 0};
constexpr std::array opponent_threat_scores{0, 15, 100, 25, 50, 160, 200, 0};

/// The first move of a VCF of at most `max_four_count` fours, or `no_cell`. It tries every four.
Cell find_vcf_move(Position& position, int max_four_count) {
    const Color us = position.get_side_to_move();
    CellSet moves = get_threat_cells(position, us, Threat::Four);
    if (position.faces_four()) {
        moves &= get_threat_cells(position, get_opponent(us), Threat::Five);
    }
    for (const Cell cell : moves) {
        position.make_move(cell);
        const bool is_forcing = !position.has_threat(get_opponent(us), Threat::Five);
        bool is_winning = is_forcing && position.get_threat_count(us, Threat::Five) > 1;
        if (is_forcing && !is_winning && max_four_count > 1) {
            position.make_move(position.find_threat_cell(us, Threat::Five));
            is_winning = find_vcf_move(position, max_four_count - 1) != no_cell;
            position.undo_move();
        }
        position.undo_move();
        if (is_winning) {
            return cell;
        }
    }
    return no_cell;
}

/// The window score that a stone on `cell` adds for the side to move, plus what it removes for the opponent.
int get_window_score_delta(const Position& position, Cell cell) {
    int delta = 0;
    for (int direction = 0; direction < direction_count; ++direction) {
        for (const Color color : all_colors) {
            const int line = position.get_line_index(cell, color, direction);
            for (int first_neighbour = 0; first_neighbour <= line_radius; ++first_neighbour) {
                const auto digits = count_window_digits(line, first_neighbour);
                const int stone_count = digits[OwnDigit];
                if (digits[BlockedDigit] == 0) {
                    delta += color == position.get_side_to_move()
                                 ? window_scores[stone_count + 1] - window_scores[stone_count]
                                 : window_scores[stone_count];
                }
            }
        }
    }
    return delta;
}

int get_strongest_threat(const Position& position, Color color) {
    auto threat = static_cast<int>(Threat::Five);
    while (threat > 0 && !position.has_threat(color, static_cast<Threat>(threat))) {
        --threat;
    }
    return threat;
}

/// The best `hard_max_candidates` moves by `score_medium_move`. Against an open three, only its defences.
std::vector<Cell> generate_candidates(const Position& position) {
    const CellSet cells = position.faces_open_three() ? generate_open_three_defences(position)
                                                      : get_cells_near_stones(position, 2);
    std::vector<std::pair<int, Cell>> ranked;
    for (const Cell cell : cells) {
        ranked.emplace_back(-score_medium_move(position, cell), cell);
    }
    std::ranges::sort(ranked);
    std::vector<Cell> moves(std::min(hard_max_candidates, ranked.size()));
    std::transform(ranked.begin(), ranked.begin() + std::ssize(moves), moves.begin(),
                   [](auto entry) { return entry.second; });
    return moves;
}

class AlphaBetaSearch {
public:
    AlphaBetaSearch(Position& position, const SearchLimits& limits) : position_(position), budget_(limits) {}

    Cell find_best_move(Random& random) {
        std::vector<std::pair<Cell, int>> moves;
        for (const Cell cell : generate_candidates(position_)) {
            moves.emplace_back(cell, get_random_below(random, hard_root_noise_range));
        }
        for (int depth = 1; depth <= std::min(hard_max_depth, budget_.get_limits().max_depth); ++depth) {
            auto best = moves.begin();
            int best_score = -2 * hard_win_score;
            for (auto move = moves.begin(); move != moves.end(); ++move) {
                const auto [cell, noise] = *move;
                const int score =
                    noise + search_move(cell, depth - 1, 0, best_score - noise, 2 * hard_win_score);
                if (is_node_limit_reached() || budget_.is_exhausted(0)) {
                    return moves.front().first;
                }
                if (score > best_score) {
                    best = move;
                    best_score = score;
                }
            }
            std::rotate(moves.begin(), best, best + 1);
        }
        return moves.front().first;
    }

private:
    bool is_node_limit_reached() const { return node_count_ >= budget_.get_limits().hard_total_nodes; }

    /// `window_score` is the side to move's net window score, relative to the root.
    int search_move(Cell cell, int depth, int window_score, int alpha, int beta) {
        if (is_node_limit_reached()) {
            return 0;
        }
        ++node_count_;
        window_score += get_window_score_delta(position_, cell);
        position_.make_move(cell);
        const int score = -search_node(depth, -window_score, -beta, -alpha);
        position_.undo_move();
        return score;
    }

    int search_node(int depth, int window_score, int alpha, int beta) {
        const Color us = position_.get_side_to_move();
        // One ply outweighs the root noise, so the shortest win and the longest defence are always chosen.
        const auto get_win_score = [&](int plies) {
            return hard_win_score - hard_root_noise_range * (position_.get_stone_count() + plies);
        };
        if (position_.has_threat(us, Threat::Five)) {
            return get_win_score(1);
        }
        if (position_.faces_four()) {
            return search_move(find_forced_move(position_), depth, window_score, alpha, beta);
        }
        if (position_.has_threat(us, Threat::OpenFour)) {
            return get_win_score(3);
        }
        if (position_.is_full()) {
            return 0;
        }
        if (depth == 0) {
            return window_score + own_threat_scores[get_strongest_threat(position_, us)] -
                   opponent_threat_scores[get_strongest_threat(position_, get_opponent(us))];
        }
        for (const Cell cell : generate_candidates(position_)) {
            alpha = std::max(alpha, search_move(cell, depth - 1, window_score, alpha, beta));
            if (alpha >= beta) {
                break;
            }
        }
        return alpha;
    }

    Position& position_;
    SearchBudget budget_;
    std::uint64_t node_count_ = 0;
};

}  // namespace

Cell choose_easy_move(const Position& position, Random& random) {
    return pick_best_cell(get_cells_near_stones(position, 1), random, [](Cell /*cell*/) { return 0; });
}

Cell choose_medium_move(const Position& position, Random& random) {
    return pick_best_cell(get_cells_near_stones(position, 2), random,
                          [&](Cell cell) { return score_medium_move(position, cell); });
}

Cell choose_hard_move(Position position, Random& random, SearchLimits limits) {
    if (limits.max_time) {  // An untimed search stays deterministic.
        limits.max_time = std::min(*limits.max_time, hard_max_time);
    }
    for (int max_four_count = 1; max_four_count <= hard_max_vcf_depth; ++max_four_count) {
        if (const Cell cell = find_vcf_move(position, max_four_count); cell != no_cell) {
            return cell;
        }
    }
    return AlphaBetaSearch(position, limits).find_best_move(random);
}

}  // namespace fivefold::engine
