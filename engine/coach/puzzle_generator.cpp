#include <algorithm>
#include <set>

#include "engine/coach/puzzle.hpp"
#include "engine/coach/puzzle_validation.hpp"
#include "engine/levels/engine.hpp"
#include "engine/position/move_generation.hpp"
#include "engine/search/search_resources.hpp"
#include "engine/training/self_play.hpp"

namespace fivefold::coach {
namespace {

using engine::Position;
using engine::Threat;

/// The share of the set, in percent, for each length from 1.
constexpr std::array length_percentages{7, 11, 18, 16, 13, 11, 8, 6, 5, 3, 1, 1};
constexpr int max_win_length = static_cast<int>(length_percentages.size());
/// The number of puzzles still needed, indexed by length.
using LengthQuotas = std::array<int, max_win_length + 1>;

/// Small, so that moves in a generated puzzle can be validated quickly.
constexpr AnalysisLimits discovery_limits{30'000};
constexpr AnalysisLimits shortening_limits{1'500'000};
constexpr AnalysisLimits defence_limits{200'000};

/// Short wins are for beginners, so their positions have fewer stones.
int get_max_stone_count(int win_length) {
    return 22 + 5 * win_length;
}

/// Weak levels leave short wins on the board, and strong ones long wins.
Game play_game(engine::Random& random) {
    constexpr std::array<Difficulty, 5> levels{
        {{Level::Easy}, {Level::Medium}, {Level::Hard}, {Level::Master, 1}, {Level::Master, 2}}};
    const int weaker_index = engine::get_random_below(random, levels.size() - 1);
    engine::Searcher searcher(engine::megabyte);
    Game game = engine::generate_balanced_opening(default_board_size, random, searcher);
    engine::Engine player(engine::megabyte);
    while (!game.is_over() && game.get_move_count() < get_max_stone_count(max_win_length)) {
        const Difficulty difficulty = levels[weaker_index + game.get_move_count() % 2];
        game.make_move(player.choose_move(Position(game), difficulty, random));
    }
    return game;
}

/// Whether the first move is unforced, every attacking move threatens, and the defender has few
/// counter-fours.
bool is_forcing_solution(const Puzzle& puzzle) {
    Position position(puzzle.game);
    const Color attacker = position.get_side_to_move();
    if (puzzle.get_move_count() > 1 && position.faces_four()) {
        return false;
    }
    int counter_four_count = 0;
    for (const Point move : puzzle.solution) {
        const Threat threat = position.get_threat(engine::to_cell(move), position.get_side_to_move());
        if (position.get_side_to_move() != attacker) {
            counter_four_count += threat >= Threat::Four ? 1 : 0;
        } else if (threat == Threat::None && !position.faces_four()) {
            return false;
        }
        position.make_move(engine::to_cell(move));
    }
    return counter_four_count <= puzzle.get_move_count() / 5;
}

/// Whether at most two threatening moves win within `win_length`.
bool has_few_solutions(PositionAnalyzer& analyzer, const Game& game, int win_length) {
    const Color attacker = game.get_color_to_move();
    int solution_count = 0;
    for (const engine::Cell cell : engine::get_threat_cells(Position(game), attacker, Threat::OpenThree)) {
        const Game next = play_move(game, engine::to_point(cell));
        solution_count +=
            analyzer.find_win_within(next, attacker, win_length - 1, discovery_limits).proof ? 1 : 0;
    }
    return solution_count <= 2;
}

std::vector<Point> build_solution(PositionAnalyzer& analyzer, Game game, Proof proof) {
    std::vector<Point> solution;
    while (!game.is_over()) {
        if (game.get_color_to_move() != proof.winner) {
            --proof.move_count;
            proof = find_longest_defence(analyzer, game, proof, defence_limits);
        }
        solution.push_back(proof.line.front());
        game.make_move(solution.back());
        proof.line.erase(proof.line.begin());
    }
    return solution;
}

std::optional<Puzzle> extract_puzzle(const Game& game, const LengthQuotas& quotas) {
    const auto has_quota = [&](int length) {
        return length <= max_win_length && quotas[length] > 0 &&
               game.get_move_count() <= get_max_stone_count(length);
    };
    PositionAnalyzer analyzer;
    const std::optional<Proof> win = analyzer.evaluate_position(game, discovery_limits).proof;
    if (!win || win->winner != game.get_color_to_move() || !has_quota(win->move_count) ||
        !is_forcing_solution({game, win->line}) || !has_few_solutions(analyzer, game, win->move_count)) {
        return std::nullopt;
    }
    const Proof proof = shorten_proof(analyzer, game, *win, shortening_limits);
    if (!has_quota(proof.move_count)) {
        return std::nullopt;
    }
    const Puzzle puzzle{game, build_solution(analyzer, game, proof)};
    const bool is_valid = puzzle.get_move_count() == proof.move_count && is_forcing_solution(puzzle) &&
                          has_few_solutions(analyzer, game, proof.move_count);
    return is_valid ? std::optional(puzzle) : std::nullopt;
}

std::optional<Puzzle> generate_puzzle(std::uint64_t seed, const LengthQuotas& quotas) {
    constexpr int min_ply = 10;
    constexpr int max_position_count = 30;
    engine::Random random(seed);
    const Game game = play_game(random);
    const int end_ply = game.get_move_count();
    for (int ply = std::max(min_ply, end_ply - max_position_count); ply < end_ply; ++ply) {
        if (auto puzzle = extract_puzzle(get_game_prefix(game, ply), quotas)) {
            return puzzle;
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<Puzzle> generate_puzzles(int count, std::uint64_t seed,
                                     const std::function<void(int, int)>& on_progress) {
    constexpr int games_per_batch = 12;
    LengthQuotas quotas{};
    int allocated_count = 0;
    for (int length = max_win_length; length >= 1; --length) {
        quotas[length] = length == 1 ? count - allocated_count : count * length_percentages[length - 1] / 100;
        allocated_count += quotas[length];
    }
    engine::Random seeds(seed);
    std::vector<Puzzle> puzzles;
    std::set<std::string> keys;
    // Long forcing wins are so rare that filling their quotas would dominate the running time.
    for (int game_count = 0; std::ssize(puzzles) < count && game_count <= 2 * count;) {
        std::array<std::optional<Puzzle>, games_per_batch> found;
        const std::uint64_t first_seed = seeds();
        engine::run_in_parallel(
            games_per_batch, [&](int index) { found[index] = generate_puzzle(first_seed + index, quotas); });
        for (const auto& puzzle : found) {
            if (puzzle && quotas[puzzle->get_move_count()] > 0 &&
                keys.insert(get_puzzle_key(puzzle->game)).second) {
                --quotas[puzzle->get_move_count()];
                puzzles.push_back(*puzzle);
            }
        }
        game_count += games_per_batch;
        on_progress(static_cast<int>(puzzles.size()), game_count);
    }
    std::ranges::stable_sort(puzzles, {}, [](const Puzzle& puzzle) {
        return std::pair(puzzle.get_move_count(), puzzle.game.get_move_count());
    });
    return puzzles;
}

}  // namespace fivefold::coach
