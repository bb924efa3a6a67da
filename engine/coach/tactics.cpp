#include "engine/coach/tactics.hpp"

#include "engine/position/move_generation.hpp"

namespace fivefold::coach {
namespace {

using engine::Cell;
using engine::Pattern;
using engine::Position;
using engine::Threat;

int count_lines(const Position& position, Cell cell, Color color, Pattern pattern) {
    int count = 0;
    for (int direction = 0; direction < engine::direction_count; ++direction) {
        count += position.get_pattern(cell, color, direction) == pattern ? 1 : 0;
    }
    return count;
}

/// The stones of every five-cell window through `point` that holds `count` of `color` and no other stone.
std::vector<Point> find_window_stones(const Board& board, Point point, Point step, Color color, int count) {
    std::vector<Point> stones;
    for (int start = 1 - winning_length; start <= 0; ++start) {
        std::vector<Point> window = Line{point + step * start, step, winning_length}.get_points();
        std::erase_if(window, [&](Point cell) { return board.is_free(cell); });
        const auto is_own = [&](Point cell) { return board.at(cell) == color; };
        if (std::ssize(window) == count && std::ranges::all_of(window, is_own)) {
            stones.insert(stones.end(), window.begin(), window.end());
        }
    }
    return stones;
}

void merge_points(std::vector<Point>& target, const std::vector<Point>& source) {
    target.insert(target.end(), source.begin(), source.end());
    std::sort(target.begin(), target.end());
    target.erase(std::unique(target.begin(), target.end()), target.end());
}

/// Marks that share two stones are collinear and are merged. A four hides the three that it contains.
void add_mark(std::vector<ThreatMark>& marks, const ThreatMark& mark) {
    const auto is_shared = [&](Point stone) { return std::ranges::count(mark.stones, stone) > 0; };
    auto existing = std::ranges::find_if(
        marks, [&](const ThreatMark& other) { return std::ranges::count_if(other.stones, is_shared) >= 2; });
    if (existing == marks.end()) {
        existing = marks.insert(marks.end(), {mark.color, mark.kind});
    }
    if (existing->kind == mark.kind) {
        merge_points(existing->stones, mark.stones);
        merge_points(existing->points, mark.points);
    }
}

void add_marks(std::vector<ThreatMark>& marks, const Board& board, const Position& position, Color color,
               ThreatMark::Kind kind) {
    const bool is_four = kind == ThreatMark::Kind::Four;
    for (const Cell cell : engine::get_threat_cells(position, color, Threat::OpenFour)) {
        for (int direction = 0; direction < engine::direction_count; ++direction) {
            if (position.get_pattern(cell, color, direction) ==
                (is_four ? Pattern::Five : Pattern::OpenFour)) {
                const Point point = engine::to_point(cell);
                const Point step = engine::direction_steps[direction];
                add_mark(
                    marks,
                    {color, kind, find_window_stones(board, point, step, color, is_four ? 4 : 3), {point}});
            }
        }
    }
}

}  // namespace

Tactic classify_move(const Position& position, Cell cell, Color color) {
    const auto count_patterns = [&](Pattern pattern) { return count_lines(position, cell, color, pattern); };
    switch (position.get_threat(cell, color)) {
        case Threat::Five: return Tactic::Five;
        case Threat::OpenFour:
            return count_patterns(Pattern::OpenFour) > 0 ? Tactic::OpenFour : Tactic::DoubleFour;
        case Threat::FourThree: return Tactic::FourThree;
        case Threat::FourPlus:
        case Threat::Four: return Tactic::Four;
        case Threat::DoubleThree: return Tactic::DoubleThree;
        case Threat::OpenThree: return Tactic::OpenThree;
        case Threat::None: break;
    }
    constexpr std::array by_open_two_count{Tactic::None, Tactic::OpenTwo, Tactic::DoubleOpenTwo};
    return count_patterns(Pattern::Three) > 0
               ? Tactic::Three
               : by_open_two_count[std::min(count_patterns(Pattern::OpenTwo), 2)];
}

Defence classify_defence(const Position& position, Cell cell) {
    const Color opponent = get_opponent(position.get_side_to_move());
    const Threat blocked = position.get_threat(cell, opponent);
    if (blocked == Threat::Five) {
        return {Tactic::Five, position.get_threat_count(opponent, Threat::Five) > 1};
    }
    Position next = position;
    next.make_move(cell);
    for (const Threat threat : {Threat::OpenFour, Threat::FourThree, Threat::DoubleThree}) {
        if (position.get_threat_count(opponent, threat) > 0 && next.get_threat_count(opponent, threat) == 0) {
            return {classify_move(position, position.find_threat_cell(opponent, threat), opponent)};
        }
    }
    if (classify_move(position, cell, opponent) == Tactic::OpenFour) {
        return {Tactic::OpenFour, true};
    }
    if (blocked != Threat::None) {
        return {blocked >= Threat::Four ? Tactic::Four : Tactic::OpenThree};
    }
    return {count_lines(position, cell, opponent, Pattern::OpenTwo) > 0 ? Tactic::OpenTwo : Tactic::None};
}

WinPlan classify_win(const Game& game, const Proof& proof) {
    Position position(game);
    const Tactic first = classify_move(position, engine::to_cell(proof.line.front()), proof.winner);
    const bool is_decisive =
        first >= Tactic::OpenFour || (is_fork(first) && proof.attack_move_count <= max_single_tactic_length);
    Tactic method = Tactic::None;
    bool is_vcf = true;
    for (const Point move : proof.line) {
        const Cell cell = engine::to_cell(move);
        if (position.get_side_to_move() == proof.winner) {
            const Tactic tactic = classify_move(position, cell, proof.winner);
            is_vcf = is_vcf && position.get_threat(cell, proof.winner) >= Threat::Four;
            method = is_fork(tactic) ? tactic : method;
        }
        position.make_move(cell);
    }
    return {proof, is_decisive ? first : Tactic::None, is_vcf ? Tactic::Four : method};
}

LossCause classify_loss(const Game& game, const Proof& proof) {
    const Position position(game);
    LossCause cause{.plan = classify_win(game, proof)};
    const auto is_own = [&](const ThreatMark& mark) { return mark.color == proof.winner; };
    if (position.has_threat(proof.winner, Threat::Five)) {
        cause.kind = LossCause::Kind::UnblockedFour;
    } else if (position.has_threat(get_opponent(proof.winner), Threat::Five)) {
        cause.kind = LossCause::Kind::WinningBlock;
    } else if (std::ranges::any_of(find_threat_marks(game), is_own)) {
        cause.kind = LossCause::Kind::UnblockedOpenThree;
    }
    return cause;
}

std::vector<ThreatMark> find_threat_marks(const Game& game) {
    std::vector<ThreatMark> marks;
    if (game.is_over()) {
        return marks;
    }
    const Position position(game.get_board(), game.get_color_to_move());
    for (const auto kind : {ThreatMark::Kind::Four, ThreatMark::Kind::OpenThree}) {
        for (const Color color : all_colors) {
            add_marks(marks, game.get_board(), position, color, kind);
        }
    }
    return marks;
}

}  // namespace fivefold::coach
