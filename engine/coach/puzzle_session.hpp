#pragma once

#include "engine/coach/puzzle_book.hpp"
#include "engine/coach/puzzle_validation.hpp"

namespace fivefold::coach {

/// What the next move of a puzzle's winning line does.
struct PuzzleClue {
    Tactic tactic = Tactic::None;
    bool blocks_four = false;
};

/// The state of solving puzzles, with progress recorded in a `PuzzleBook`. No call blocks, and a command that
/// does not apply does nothing.
class PuzzleSession {
public:
    enum class State : std::uint8_t {
        Playing,
        Thinking,  ///< The player's move is displayed and its validation is pending.
        Wrong,     ///< A wrong move and its refutation are displayed.
        Solved,
        Solution  ///< The solution is displayed.
    };

    /// `book` must outlive the session.
    PuzzleSession(PuzzleBook& book, std::size_t index, WakeCallback wake = {});

    /// Delivers the validation, but not before `get_reply_time()`. Returns whether it did.
    bool update(Time now) { return now >= reply_time_ && runner_.deliver_results(); }
    /// While `is_awaiting_reply()`, call `update` at this time as well as after each wake.
    Time get_reply_time() const { return reply_time_; }
    bool is_awaiting_reply() const { return runner_.is_busy(); }

    State get_state() const { return state_; }
    std::size_t get_index() const { return index_; }
    const Puzzle& get_puzzle() const { return book_.get_puzzles()[index_]; }
    const Game& get_displayed_game() const { return displayed_game_; }
    Color get_player_color() const { return get_puzzle().game.get_color_to_move(); }
    /// Counted from the last correct move.
    int get_remaining_move_count() const;
    const std::vector<Point>& get_winning_line() const { return winning_line_; }
    /// The move that `State::Thinking` and `get_validation()` refer to.
    Point get_played_move() const { return played_move_; }
    /// Set only if the last command was a move.
    const std::optional<MoveValidation>& get_validation() const { return validation_; }
    /// Set only if the last command was `request_hint`.
    const std::optional<PuzzleClue>& get_clue() const { return clue_; }
    /// Set after the second hint for a move.
    std::optional<Point> get_hint_point() const;
    /// After a wrong move this checks the position before it, where the next move is played.
    bool can_play(Point point) const { return is_players_turn() && accepted_game_.is_legal_move(point); }

    void play_move(Point point, Time now);
    /// Undoes a wrong move. In any other state it restarts the puzzle.
    void retry_puzzle();
    /// The first request for a move gives a clue, and the second gives the point.
    void request_hint();
    /// Displays the winning line from the last correct move.
    void show_solution();
    void step_solution(int ply_offset);
    void open_puzzle(std::size_t index);
    void open_next_puzzle() { open_puzzle(book_.find_next_unsolved(index_)); }

private:
    bool is_players_turn() const { return state_ == State::Playing || state_ == State::Wrong; }
    void restart_puzzle();
    /// Displays `accepted_game_`, and drops any feedback and pending validation.
    void enter_state(State state);
    void show_line(std::span<const Point> line);
    /// After a refutation, a hint or the solution, the puzzle can no longer count as solved unaided.
    void record_assistance();
    void apply_validation(const MoveValidation& validation);

    PuzzleBook& book_;
    std::size_t index_ = 0;
    State state_ = State::Playing;
    Game accepted_game_;               ///< After the last correct move and its reply.
    std::vector<Point> winning_line_;  ///< A proved win from `accepted_game_`.
    bool is_on_stored_solution_ = true;
    Game displayed_game_;
    Point played_move_;
    std::optional<MoveValidation> validation_;
    std::optional<PuzzleClue> clue_;
    int hint_count_ = 0;  ///< For the current move.
    bool was_assisted_ = false;
    Time reply_time_;
    TaskRunner runner_;
};

}  // namespace fivefold::coach
