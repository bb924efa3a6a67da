#include "engine/position/move_generation.hpp"

namespace fivefold::engine {

CellSet get_threat_cells(const Position& position, Color color, Threat min_threat) {
    CellSet cells;
    for (auto threat = static_cast<int>(min_threat); threat <= static_cast<int>(Threat::Five); ++threat) {
        position.for_each_threat_cell(color, static_cast<Threat>(threat),
                                      [&](Cell cell) { cells.insert(cell); });
    }
    return cells;
}

CellSet get_defence_cells(const Position& position, Cell cell, Color color, Pattern min_pattern) {
    CellSet cells;
    cells.insert(cell);
    for (int direction = 0; direction < direction_count; ++direction) {
        if (position.get_pattern(cell, color, direction) < min_pattern) {
            continue;
        }
        unsigned neighbours =
            PatternTable::get_instance().get_defence_mask(position.get_line_index(cell, color, direction));
        for (; neighbours != 0; neighbours &= neighbours - 1) {
            cells.insert(cell + get_neighbour_offset(std::countr_zero(neighbours)) *
                                    to_cell(direction_steps[direction]));
        }
    }
    return cells;
}

CellSet generate_open_three_defences(const Position& position) {
    const Color attacker = position.get_opponent_side();
    CellSet blocks = position.get_empty_cells();
    position.for_each_threat_cell(attacker, Threat::OpenFour, [&](Cell cell) {
        blocks &= get_defence_cells(position, cell, attacker, Pattern::Four);
    });
    if (blocks.empty()) {
        blocks.insert(position.find_threat_cell(attacker, Threat::OpenFour));
    }
    return blocks | get_threat_cells(position, position.get_side_to_move(), Threat::Four);
}

int detect_double_three_threat(const Position& position, CellSet& defences) {
    const Color us = position.get_side_to_move();
    const Color them = get_opponent(us);
    if (position.get_threat_count(them, Threat::DoubleThree) == 0 || position.has_threat(us, Threat::Four)) {
        return 0;
    }
    defences = position.get_empty_cells();
    position.for_each_threat_cell(them, Threat::DoubleThree, [&](Cell cell) {
        defences &= get_defence_cells(position, cell, them, Pattern::OpenThree);
    });
    // An own three enables a four, which may gain the tempo to block both threes.
    for (const Cell cell : position.get_candidate_cells()) {
        if (position.get_best_pattern(cell, us) >= Pattern::Three) {
            defences.insert(cell);
        }
    }
    return 6;
}

Cell find_forced_move(const Position& position) {
    for (const Color color : {position.get_side_to_move(), position.get_opponent_side()}) {
        if (position.has_threat(color, Threat::Five)) {
            return position.find_threat_cell(color, Threat::Five);
        }
    }
    return no_cell;
}

}  // namespace fivefold::engine
