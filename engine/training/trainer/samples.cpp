#include "engine/training/trainer/samples.hpp"

#include <cmath>

#include "engine/position/move_generation.hpp"
#include "engine/search/vcf.hpp"

namespace fivefold::engine {
namespace {

Sample make_sample(const Position& position, Cell played_move, Score score, float result) {
    constexpr float result_weight = 0.2F;
    Sample sample{
        .threat_flags = get_threat_flags(position),
        .value_target = std::lerp(static_cast<float>(to_win_probability(score)), result, result_weight),
        .game_result = result};
    const DistanceFeatureIndexer distances(position);
    const auto add_cell = [&](Cell cell, bool is_candidate) {
        Sample::CellFeatures entry{};
        for (int direction = 0; direction < direction_count; ++direction) {
            entry.line_indices[direction] = LineFeatureIndexer::get_instance().get_indices(
                position.get_line_cells(cell, direction))[position.get_side_to_move()];
        }
        for (int plies_ago = 0; plies_ago < 2; ++plies_ago) {
            entry.distance_indices[plies_ago] = distances.get_index(plies_ago, cell);
        }
        if (is_candidate || entry.line_indices != Sample::CellFeatures().line_indices) {
            sample.cells.push_back(entry);
        }
    };
    CellSet moves =
        position.faces_open_three() ? generate_open_three_defences(position) : position.get_candidate_cells();
    moves.erase(played_move);
    add_cell(played_move, true);
    for (const Cell cell : moves) {
        add_cell(cell, true);
    }
    sample.move_count = is_loss(score) ? 0 : static_cast<int>(sample.cells.size());
    moves.insert(played_move);
    for (const Cell cell : position.get_empty_cells() - moves) {
        add_cell(cell, false);
    }
    sample.cells.shrink_to_fit();
    return sample;
}

}  // namespace

void for_each_sample(const TrainingGame& record, const std::function<void(const Position&, Sample)>& visit) {
    Position position(Board(record.game.get_board_size()), Color::Black);
    std::uint64_t node_count = 0;
    VcfSearch vcf(position, node_count, SearchOptions().max_vcf_depth);
    const auto winner = record.game.get_winner();
    for (const Point move : record.game.get_moves()) {
        const int score_index = position.get_stone_count() - record.get_opening_length();
        if (score_index >= 0 && find_forced_move(position) == no_cell && vcf.find_win() == 0) {
            const float result = !winner ? 0.5F : winner == position.get_side_to_move() ? 1.0F : 0.0F;
            visit(position, make_sample(position, to_cell(move), record.scores[score_index], result));
        }
        position.make_move(to_cell(move));
    }
}

}  // namespace fivefold::engine
