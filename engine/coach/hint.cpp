#include "engine/coach/hint.hpp"

#include "engine/position/move_generation.hpp"

namespace fivefold::coach {

Hint find_hint(PositionAnalyzer& analyzer, const Game& game) {
    constexpr AnalysisLimits hint_limits{500'000, Milliseconds(350)};
    Hint hint{get_center_point(game.get_board_size()), game.get_color_to_move(), game.get_moves().empty()};
    if (hint.is_first_move) {
        return hint;
    }
    const engine::Position position(game);
    engine::Cell cell = engine::find_forced_move(position);
    if (cell == engine::no_cell) {
        const PositionEvaluation evaluation = analyzer.evaluate_position(game, hint_limits);
        cell = engine::to_cell(evaluation.line.front());
        hint.proof = evaluation.proof;
    }
    hint.point = engine::to_point(cell);
    hint.attack = classify_move(position, cell, hint.color);
    hint.defence = classify_defence(position, cell);
    return hint;
}

void Hinter::request_hint(const Game& game) {
    if (game.is_over() || requested_game_ == game) {
        return;
    }
    cancel_request();
    requested_game_ = game;
    submit_analysis(
        runner_, [game](PositionAnalyzer& analyzer) { return find_hint(analyzer, game); },
        [this](const Hint& hint) { hint_ = hint; });
}

bool Hinter::update(const Game& game) {
    if (requested_game_ && *requested_game_ != game) {
        cancel_request();
        return true;
    }
    return runner_.deliver_results();
}

void Hinter::cancel_request() {
    requested_game_.reset();
    hint_.reset();
    runner_.cancel();
}

}  // namespace fivefold::coach
