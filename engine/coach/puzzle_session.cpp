#include "engine/coach/puzzle_session.hpp"

#include <utility>

namespace fivefold::coach {

PuzzleSession::PuzzleSession(PuzzleBook& book, std::size_t index, WakeCallback wake)
    : book_(book), runner_(std::move(wake)) {
    open_puzzle(index);
}

int PuzzleSession::get_remaining_move_count() const {
    const Puzzle& puzzle = get_puzzle();
    return puzzle.get_move_count() - (accepted_game_.get_move_count() - puzzle.game.get_move_count()) / 2;
}

std::optional<Point> PuzzleSession::get_hint_point() const {
    return state_ == State::Playing && hint_count_ >= 2 ? std::optional(winning_line_.front()) : std::nullopt;
}

void PuzzleSession::play_move(Point point, Time now) {
    // Lets the player see their own stone before the reply appears.
    constexpr Milliseconds reply_delay{350};
    if (!can_play(point)) {
        return;
    }
    enter_state(State::Thinking);
    played_move_ = point;
    displayed_game_.make_move(point);
    if (displayed_game_.get_winner()) {
        state_ = State::Solved;
        book_.record_status(index_, was_assisted_ ? PuzzleStatus::Assisted : PuzzleStatus::Solved);
        return;
    }
    reply_time_ = now + reply_delay;
    const int move_count = get_remaining_move_count() - 1;
    std::optional<Proof> proof;
    if (point == winning_line_.front()) {
        proof = Proof{
            get_player_color(), move_count, move_count, {winning_line_.begin() + 1, winning_line_.end()}};
    }
    submit_analysis(
        runner_,
        [game = displayed_game_, move_count, proof,
         is_stored = is_on_stored_solution_](PositionAnalyzer& analyzer) {
            // The stored solution already has the longest defence.
            return proof && is_stored ? MoveValidation{MoveValidation::Verdict::Correct, proof->line}
                                      : validate_puzzle_move(analyzer, game, move_count, proof);
        },
        [this](const MoveValidation& validation) { apply_validation(validation); });
}

void PuzzleSession::apply_validation(const MoveValidation& validation) {
    validation_ = validation;
    if (!validation.is_correct()) {
        state_ = State::Wrong;
        show_line(prepend_move(played_move_, validation.line));
        record_assistance();
        return;
    }
    state_ = State::Playing;
    displayed_game_.make_move(validation.line.front());
    accepted_game_ = displayed_game_;
    is_on_stored_solution_ = is_on_stored_solution_ && played_move_ == winning_line_.front();
    winning_line_.assign(validation.line.begin() + 1, validation.line.end());
    hint_count_ = 0;
}

void PuzzleSession::retry_puzzle() {
    state_ == State::Wrong ? enter_state(State::Playing) : restart_puzzle();
}

void PuzzleSession::request_hint() {
    if (!is_players_turn()) {
        return;
    }
    enter_state(State::Playing);
    record_assistance();
    ++hint_count_;
    const engine::Position position(accepted_game_);
    clue_ = PuzzleClue{classify_move(position, engine::to_cell(winning_line_.front()), get_player_color()),
                       position.faces_four()};
}

void PuzzleSession::show_solution() {
    if (state_ == State::Solved) {
        restart_puzzle();
    }
    enter_state(State::Solution);
    record_assistance();
    show_line(winning_line_);
}

void PuzzleSession::step_solution(int ply_offset) {
    if (state_ == State::Solution) {
        const int length = displayed_game_.get_move_count() - accepted_game_.get_move_count() + ply_offset;
        show_line(
            std::span(winning_line_).first(std::clamp(length, 0, static_cast<int>(winning_line_.size()))));
    }
}

void PuzzleSession::open_puzzle(std::size_t index) {
    index_ = index;
    was_assisted_ = book_.is_attempted(index);
    restart_puzzle();
}

void PuzzleSession::restart_puzzle() {
    accepted_game_ = get_puzzle().game;
    winning_line_ = get_puzzle().solution;
    is_on_stored_solution_ = true;
    hint_count_ = 0;
    enter_state(State::Playing);
}

void PuzzleSession::enter_state(State state) {
    runner_.cancel();
    state_ = state;
    displayed_game_ = accepted_game_;
    validation_.reset();
    clue_.reset();
}

void PuzzleSession::show_line(std::span<const Point> line) {
    displayed_game_ = accepted_game_;
    for (const Point move : line) {
        displayed_game_.make_move(move);
    }
}

void PuzzleSession::record_assistance() {
    if (!std::exchange(was_assisted_, true)) {
        book_.record_status(index_, PuzzleStatus::Unsolved);
    }
}

}  // namespace fivefold::coach
