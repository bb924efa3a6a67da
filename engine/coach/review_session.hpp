#pragma once

#include "engine/coach/attempt.hpp"
#include "engine/coach/review.hpp"

namespace fivefold::coach {

/// The state of an interactive review. No call blocks, and a command that does not apply does nothing.
class ReviewSession {
public:
    enum class Mode : std::uint8_t {
        Game,        ///< Stepping through the game.
        Attempting,  ///< Looking for an improvement on a critical move.
        Line,        ///< Stepping through a line of a critical move.
        Exploring    ///< Playing freely, with the engine's suggestions.
    };

    /// Starts the review and displays the last move. When the review ends it goes to the first critical move,
    /// unless the player has navigated. An empty `game` and `start_exploring` make an analysis board.
    explicit ReviewSession(Game game, const WakeCallback& wake = {});
    ~ReviewSession() { stop_review(); }

    /// Delivers the worker threads' results. Returns whether there were any.
    bool update();

    const Game& get_game() const { return game_; }
    const Review& get_review() const { return review_; }
    bool is_reviewing() const { return is_reviewing_; }
    /// Whether an attempt's result or the suggestions are pending.
    bool is_thinking() const { return analysis_runner_.is_busy(); }
    Mode get_mode() const { return mode_; }
    const Game& get_displayed_game() const { return displayed_game_; }
    /// How many of the displayed moves come from the reviewed game.
    int get_ply_index() const { return ply_index_; }
    /// The critical move that is displayed, attempted or demonstrated, or null.
    const CriticalMove* get_critical_move() const;
    const std::optional<AttemptResult>& get_attempt() const { return attempt_; }
    /// Whether the displayed line starts with a correct attempt or the review's better move.
    bool is_showing_better_move() const { return is_showing_better_move_; }
    /// The winner's fours and open threes, if the displayed critical move left one unblocked.
    std::vector<ThreatMark> get_threat_marks() const;
    const std::vector<Suggestion>& get_suggestions() const { return suggestions_; }
    /// After a wrong attempt this checks the position before it, where the next attempt starts.
    bool can_play(Point point) const;

    /// Ends the review early and keeps its results.
    void stop_review() { review_stop_source_.request_stop(); }
    /// Returns to the game from any mode. `ply` is clamped.
    void go_to_ply(int ply);
    /// Steps through the game, or through the displayed line.
    void step_plies(int ply_offset);
    void go_to_critical_move(std::size_t index);
    /// `direction` is 1 or -1, and wraps around.
    void step_critical_move(int direction);
    void return_to_game() { go_to_ply(return_ply_); }
    // These three apply to `get_critical_move()`.
    void start_attempt();
    void show_evidence_line();
    void show_better_move();
    /// Requests suggestions for the displayed position.
    void start_exploring();
    /// Submits an attempt if one is expected, and otherwise explores.
    void play_move(Point point);

private:
    void enter_mode(Mode mode, int ply_index, std::vector<Point> branch);
    void show_branch(int length);
    bool is_awaiting_attempt() const { return mode_ == Mode::Attempting && !is_showing_better_move_; }

    const Game game_;
    Review review_;
    bool is_reviewing_ = true;
    bool has_navigated_ = false;

    Mode mode_ = Mode::Game;
    int return_ply_ = game_.get_move_count();  ///< The last ply that was displayed in `Mode::Game`.
    int ply_index_ = return_ply_;
    std::vector<Point> branch_;  ///< Follows `ply_index_` moves of the game. A prefix of it is displayed.
    Game displayed_game_ = game_;
    std::optional<AttemptResult> attempt_;
    bool is_showing_better_move_ = false;
    std::vector<Suggestion> suggestions_;

    std::stop_source review_stop_source_;  ///< Unlike `TaskRunner::cancel`, it keeps the task's result.
    TaskRunner review_runner_;
    TaskRunner analysis_runner_;
};

}  // namespace fivefold::coach
