#include "engine/coach/puzzle.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "game/records/pos_text.hpp"

namespace fivefold::coach {
namespace {

constexpr std::string_view version_line = "fivefold-puzzles 1";

/// {x, y, is_own} for each stone under `symmetry`, in [0, 8), translated to the origin and sorted.
std::vector<std::array<int, 3>> get_normalized_stones(const Game& game, int symmetry) {
    std::vector<std::array<int, 3>> stones;
    Point corner{max_board_size, max_board_size};
    for (const Point move : game.get_moves()) {
        Point point = (symmetry & 1) != 0 ? Point{move.y, move.x} : move;
        point = {(symmetry & 2) != 0 ? -point.x : point.x, (symmetry & 4) != 0 ? -point.y : point.y};
        corner = {std::min(corner.x, point.x), std::min(corner.y, point.y)};
        stones.push_back({point.x, point.y, game.get_board().at(move) == game.get_color_to_move() ? 1 : 0});
    }
    for (auto& stone : stones) {
        stone[0] -= corner.x;
        stone[1] -= corner.y;
    }
    std::sort(stones.begin(), stones.end());
    return stones;
}

}  // namespace

std::string get_puzzle_key(const Game& game) {
    constexpr int symmetry_count = 8;
    auto canonical = get_normalized_stones(game, 0);
    for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
        canonical = std::min(canonical, get_normalized_stones(game, symmetry));
    }
    std::string key;
    for (const auto& [x, y, is_own] : canonical) {
        key += {static_cast<char>((is_own != 0 ? 'A' : 'a') + x), static_cast<char>('a' + y)};
    }
    return key;
}

std::string serialize_puzzles(std::span<const Puzzle> puzzles) {
    std::string text = fmt::format("{}\n", version_line);
    for (const Puzzle& puzzle : puzzles) {
        text += fmt::format("{} {}\n", to_pos_text(puzzle.game),
                            to_pos_text(puzzle.solution, default_board_size));
    }
    return text;
}

Result<std::vector<Puzzle>> parse_puzzles(std::string_view text) {
    if (!text.starts_with(version_line)) {
        return make_error(fmt::format("the first line is not \"{}\"", version_line));
    }
    std::istringstream words{std::string(text.substr(version_line.size()))};
    std::vector<Puzzle> puzzles;
    for (std::string position, solution; words >> position >> solution;) {
        const auto game = parse_pos_game(position);
        const auto line = parse_pos_moves(solution, default_board_size);
        if (!game || !line) {
            return make_error(fmt::format("puzzle {} is not valid pos text", puzzles.size() + 1));
        }
        puzzles.push_back({*game, *line});
    }
    return puzzles;
}

}  // namespace fivefold::coach
