#include "engine/position/position.hpp"

#include <algorithm>

#include "engine/eval/evaluator.hpp"
#include "engine/position/move_generation.hpp"
#include "engine/search/searcher.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::engine {
namespace {

/// `cells` has nine characters, centred on the move: x is an own stone, o is blocked, and . is empty.
Pattern look_up_pattern(std::string_view cells) {
    int line = 0;
    for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
        line += digit_weights[neighbour] *
                std::string_view(".xo").find(cells[line_radius + get_neighbour_offset(neighbour)]);
    }
    return PatternTable::get_instance().get_pattern(line);
}

/// A reference implementation of the pattern definitions, on nine cells as text.
Pattern derive_pattern(std::string cells, int stones_to_add) {
    const auto is_five = [&] { return cells.find("xxxxx") != std::string::npos; };
    if (is_five()) {
        return Pattern::Five;
    }
    int five_cell_count = 0;
    Pattern best_extension = Pattern::None;
    for (char& cell : cells) {
        if (cell == '.') {
            cell = 'x';
            five_cell_count += is_five() ? 1 : 0;
            best_extension = stones_to_add > 0
                                 ? std::max(best_extension, derive_pattern(cells, stones_to_add - 1))
                                 : best_extension;
            cell = '.';
        }
    }
    if (five_cell_count > 0) {
        return five_cell_count > 1 ? Pattern::OpenFour : Pattern::Four;
    }
    return best_extension >= Pattern::Three ? static_cast<Pattern>(static_cast<int>(best_extension) - 2)
                                            : Pattern::None;
}

Cell pick_random_empty_cell(const Position& position, Random& random) {
    while (true) {
        const Cell cell = to_cell(
            {get_random_below(random, position.get_size()), get_random_below(random, position.get_size())});
        if (position.get_empty_cells().contains(cell)) {
            return cell;
        }
    }
}

bool matches_recomputed_position(const Position& position, const Board& board) {
    const Position recomputed(board, position.get_side_to_move());
    bool is_equal = position.get_key() == recomputed.get_key() &&
                    position.get_empty_cells() == recomputed.get_empty_cells() &&
                    position.get_candidate_cells() == recomputed.get_candidate_cells() &&
                    position.get_stone_count() == recomputed.get_stone_count();
    for (const Cell cell : recomputed.get_empty_cells()) {
        for (int direction = 0; direction < direction_count; ++direction) {
            for (const Color color : all_colors) {
                is_equal = is_equal && position.get_pattern(cell, color, direction) ==
                                           recomputed.get_pattern(cell, color, direction);
            }
        }
    }
    for (const Color color : all_colors) {
        for (int threat = 1; threat <= static_cast<int>(Threat::Five); ++threat) {
            const auto threat_type = static_cast<Threat>(threat);
            is_equal = is_equal &&
                       position.get_threat_count(color, threat_type) ==
                           recomputed.get_threat_count(color, threat_type) &&
                       get_threat_cells(position, color, threat_type) ==
                           get_threat_cells(recomputed, color, threat_type);
        }
    }
    return is_equal;
}

bool matches_reference_fives(const Position& position, const Board& board) {
    return std::ranges::all_of(board.get_points(), [&](Point point) {
        return std::ranges::all_of(all_colors, [&](Color color) {
            const bool is_winning = board.is_free(point) && !board.find_winning_lines(point, color).empty();
            return is_winning == (position.get_threat(to_cell(point), color) == Threat::Five);
        });
    });
}

TEST_CASE("The pattern table classifies the standard patterns") {
    CHECK(look_up_pattern(".xxx*xxx.") == Pattern::Five);
    CHECK(look_up_pattern("oxxx*xoo.") == Pattern::Five);
    CHECK(look_up_pattern("..xx*x...") == Pattern::OpenFour);
    CHECK(look_up_pattern(".x.x*x.x.") == Pattern::OpenFour);
    CHECK(look_up_pattern(".oxx*x...") == Pattern::Four);
    CHECK(look_up_pattern("xx.x*....") == Pattern::Four);
    CHECK(look_up_pattern("...x*x...") == Pattern::OpenThree);
    CHECK(look_up_pattern(".xx.*....") == Pattern::OpenThree);
    CHECK(look_up_pattern(".o.x*x.o.") == Pattern::Three);
    CHECK(look_up_pattern(".x..*....") == Pattern::OpenTwo);
    CHECK(look_up_pattern("..ox*....") == Pattern::Two);
    CHECK(look_up_pattern(".oxx*xo..") == Pattern::None);
    CHECK(look_up_pattern("....*....") == Pattern::None);
}

TEST_CASE("Every pattern table entry matches the reference implementation") {
    for (int line = 0; line < line_index_count; ++line) {
        std::string cells(neighbour_count + 1, 'x');
        for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
            cells[line_radius + get_neighbour_offset(neighbour)] = ".xo"[line / digit_weights[neighbour] % 3];
        }
        INFO(cells);
        REQUIRE(PatternTable::get_instance().get_pattern(line) == derive_pattern(cells, 2));
    }
}

TEST_CASE("Incremental make and undo match a recomputed position and the reference rules") {
    const int size = GENERATE(range(min_board_size, max_board_size + 1));
    Random random(size);
    Board board(size);
    Position position(board, Color::Black);
    for (int step = 0; !position.is_full(); ++step) {
        if (position.get_stone_count() > 0 && get_random_below(random, 4) == 0) {
            board.remove_stone(to_point(position.get_last_move()));
            position.undo_move();
        } else {
            const Cell cell = pick_random_empty_cell(position, random);
            const auto key = position.get_key_after(cell);
            board.place_stone(to_point(cell), position.get_side_to_move());
            position.make_move(cell);
            REQUIRE(position.get_key() == key);
        }
        if (step % size == 0) {
            REQUIRE(matches_recomputed_position(position, board));
            REQUIRE(matches_reference_fives(position, board));
        }
    }
}

TEST_CASE("Every move outside the open-three defences allows an open four") {
    Random random(1);
    int open_three_count = 0;
    while (open_three_count < 200) {
        Position position(Board(9), Color::Black);
        while (!position.is_full() && find_forced_move(position) == no_cell) {
            const Color attacker = position.get_opponent_side();
            if (position.has_threat(attacker, Threat::OpenFour)) {
                ++open_three_count;
                for (const Cell cell : position.get_empty_cells() - generate_open_three_defences(position)) {
                    position.make_move(cell);
                    REQUIRE(position.has_threat(attacker, Threat::OpenFour));
                    REQUIRE_FALSE(position.has_threat(get_opponent(attacker), Threat::Five));
                    position.undo_move();
                }
            }
            position.make_move(pick_random_empty_cell(position, random));
        }
    }
}

/// The value, followed by the policy score of each empty cell.
std::vector<int> get_network_outputs(Evaluator& evaluator, const Position& position) {
    std::vector<ScoredMove> moves;
    for (const Cell cell : position.get_empty_cells()) {
        moves.push_back({cell});
    }
    evaluator.evaluate_policy(moves);
    std::vector<int> outputs{evaluator.evaluate_value()};
    std::ranges::transform(moves, std::back_inserter(outputs), &ScoredMove::score);
    return outputs;
}

TEST_CASE("On every SIMD target, the incremental accumulator matches a portable refresh") {
    const Kernels kernels = GENERATE(from_range(get_available_kernels()));
    const int size = GENERATE(5, 13, 20);
    Random random(size);
    Position position(Board(size), Color::Black);
    Evaluator evaluator(position, kernels);
    while (!position.is_full()) {
        if (position.get_stone_count() > 0 && get_random_below(random, 4) == 0) {
            position.undo_move();
        } else {
            position.make_move(pick_random_empty_cell(position, random));
            evaluator.invalidate_accumulator();
        }
        if (get_random_below(random, size) < 2) {
            Evaluator recomputed(position, get_available_kernels().back());
            INFO(kernels.name);
            REQUIRE(get_network_outputs(evaluator, position) == get_network_outputs(recomputed, position));
        }
    }
}

TEST_CASE("The network's value is invariant under board symmetry and colour swap") {
    const Game game = parse_game("c3 d4 d2 b4 c4");
    const int symmetry = GENERATE(range(0, 8));
    const int last = game.get_board_size() - 1;
    Board board(game.get_board_size());
    for (const Point move : game.get_moves()) {
        const auto [x, y] = symmetry % 2 == 0 ? move : Point{move.y, move.x};
        board.place_stone({symmetry % 4 < 2 ? x : last - x, symmetry < 4 ? y : last - y},
                          get_opponent(game.get_board().at(move).value()));
    }
    CHECK(Evaluator(Position(board, get_opponent(game.get_color_to_move()))).evaluate_value() ==
          Evaluator(Position(game)).evaluate_value());
}

TEST_CASE("The network prefers connected central stones to corner stones") {
    CHECK(to_win_probability(Evaluator(Position(parse_game("h8 a1 i9 a15 i7 o1"))).evaluate_value()) > 0.8);
    CHECK(to_win_probability(Evaluator(Position(parse_game("h8 a1 i9 a15 i7"))).evaluate_value()) < 0.2);
}

}  // namespace
}  // namespace fivefold::engine
