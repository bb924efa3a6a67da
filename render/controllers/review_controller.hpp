#pragma once

#include "engine/coach/review_session.hpp"
#include "render/controllers/board_scene.hpp"
#include "render/controllers/navigator.hpp"

namespace fivefold::render {

class Notifier;

struct ReviewChart {
    std::string caption;
    std::vector<std::optional<double>> win_probabilities;  ///< Black's, by ply, in [0, 1].
    std::vector<int> marked_plies;
    int current_ply = 0;
    std::optional<double> progress;  ///< In [0, 1], while the review runs.
};

struct SuggestionRow {
    std::string letter;  ///< Also the label of its mark on the board.
    std::string line;
    std::string evaluation;
};

struct ReviewView {
    BoardScene scene;
    Color color_to_place = Color::Black;
    bool is_board_primary = false;  ///< The default focus is the board, not the chart.

    std::string heading;
    std::string result;                ///< Empty on an analysis board.
    std::optional<ReviewChart> chart;  ///< Empty on an analysis board.

    LabeledText comment;
    Tone comment_tone = Tone::Neutral;
    std::vector<Action> comment_actions;  ///< Never empty. Accepting the chart runs the first.

    // At most one of these two lists has rows. If neither has, `list_placeholder` shows.
    std::vector<LabeledText> critical_moves;
    std::vector<SuggestionRow> suggestions;
    std::string list_placeholder;
    std::optional<int> current_critical_move_index;

    ActionRows actions;
    std::string back_label;  ///< What `go_back` does.
};

/// A game under review. With a record that has no moves, it is an analysis board.
class ReviewController final : public Controller {
public:
    ReviewController(Navigator& navigator, Notifier& notifier, GameRecord record, ReviewStart start,
                     ThemeName theme, const WakeCallback& wake);

    ReviewView get_view() const;
    std::string get_title() const override;
    void update(Time /*now*/) override { session_.update(); }
    void go_back() override { is_in_variation() ? return_to_game() : request_close(); }
    /// Asks first if an analysis board's stones would be lost.
    void request_close();

    bool can_place_stone(Point point) const { return session_.can_play(point); }
    void place_stone(Point point) { session_.play_move(point); }

    void step_back() { step_plies(-1); }
    void step_forward() { step_plies(1); }
    void go_to_first_ply();
    void go_to_last_ply();
    void go_to_ply(int ply) { session_.go_to_ply(ply); }
    void go_to_critical_move(int index) { session_.go_to_critical_move(index); }
    /// To the next (1) or previous (-1), cyclically.
    void step_critical_move(int direction) { session_.step_critical_move(direction); }

    void start_attempt() { session_.start_attempt(); }
    void show_evidence_line() { session_.show_evidence_line(); }
    void show_better_move() { session_.show_better_move(); }
    void start_exploring() { session_.start_exploring(); }
    /// Clears an analysis board.
    void return_to_game();
    void stop_review() { session_.stop_review(); }

    void play_from_here() { navigator_.open_play_from_here(session_.get_displayed_game()); }
    void export_game();
    void copy_game();

private:
    bool is_analysis_board() const { return record_.game.get_move_count() == 0; }
    bool is_in_variation() const {
        return !is_analysis_board() && session_.get_mode() != coach::ReviewSession::Mode::Game;
    }
    void step_plies(int ply_offset);
    /// The reviewed game, or an analysis board's stones if it has any.
    std::optional<GameRecord> get_exportable_record() const;
    ReviewChart get_chart() const;
    void add_suggestions(ReviewView& view) const;
    void add_critical_moves(ReviewView& view) const;
    std::vector<Action> get_comment_actions() const;
    ActionRows get_actions() const;

    Notifier& notifier_;
    GameRecord record_;
    ThemeName theme_;
    coach::ReviewSession session_;
};

}  // namespace fivefold::render
