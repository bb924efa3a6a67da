#include "engine/position/pattern_table.hpp"

#include <algorithm>
#include <functional>

namespace fivefold::engine {
namespace {

int get_digit(int line, int neighbour) {
    return line / digit_weights[neighbour] % 3;
}

/// Requires that `table` already holds every line with one more own stone.
Pattern classify_line(int line, const PatternTable& table) {
    using enum Pattern;
    for (int first_neighbour = 0; first_neighbour <= line_radius; ++first_neighbour) {
        if (count_window_digits(line, first_neighbour)[OwnDigit] == line_radius) {
            return Five;
        }
    }
    int five_cell_count = 0;
    Pattern best_extension = None;
    for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
        if (get_digit(line, neighbour) == EmptyDigit) {
            const Pattern extended = table.get_pattern(line + OwnDigit * digit_weights[neighbour]);
            five_cell_count += extended == Five ? 1 : 0;
            best_extension = std::max(best_extension, extended);
        }
    }
    switch (best_extension) {
        case Five: return five_cell_count > 1 ? OpenFour : Four;
        case OpenFour: return OpenThree;
        case Four: return Three;
        case OpenThree: return OpenTwo;
        case Three: return Two;
        default: return None;
    }
}

Threat classify_threat(DirectionPatterns patterns) {
    std::array<Pattern, direction_count> sorted{};
    for (int direction = 0; direction < direction_count; ++direction) {
        sorted[direction] = get_direction_pattern(patterns, direction);
    }
    std::ranges::sort(sorted, std::greater());
    const Pattern best = sorted[0];
    const Pattern second_best = sorted[1];
    if (best == Pattern::Five) {
        return Threat::Five;
    }
    if (best == Pattern::OpenFour || second_best == Pattern::Four) {
        return Threat::OpenFour;
    }
    if (best == Pattern::Four) {
        if (second_best == Pattern::OpenThree) {
            return Threat::FourThree;
        }
        return second_best >= Pattern::OpenTwo ? Threat::FourPlus : Threat::Four;
    }
    if (best == Pattern::OpenThree) {
        return second_best == Pattern::OpenThree ? Threat::DoubleThree : Threat::OpenThree;
    }
    return Threat::None;
}

}  // namespace

std::array<int, 3> count_window_digits(LineIndex line, int first_neighbour) {
    std::array<int, 3> digits{};
    for (int neighbour = first_neighbour; neighbour < first_neighbour + line_radius; ++neighbour) {
        ++digits[get_digit(line, neighbour)];
    }
    return digits;
}

const PatternTable& PatternTable::get_instance() {
    static const PatternTable table;
    return table;
}

PatternTable::PatternTable() {
    // Adding a stone increases the index, so descending order visits a line's extensions first.
    for (int line = line_index_count - 1; line >= 0; --line) {
        patterns_[line] = classify_line(line, *this);
        for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
            if (get_digit(line, neighbour) == EmptyDigit &&
                get_pattern(line + BlockedDigit * digit_weights[neighbour]) < get_pattern(line)) {
                defence_masks_[line] |= 1U << neighbour;
            }
        }
    }
    for (std::size_t patterns = 0; patterns < threats_.size(); ++patterns) {
        threats_[patterns] = classify_threat(patterns);
    }
}

}  // namespace fivefold::engine
