#pragma once

#include "engine/coach/puzzle_session.hpp"
#include "render/controllers/play_controller.hpp"

namespace fivefold::render {

struct PuzzleGradeRow {
    std::string name;
    std::string summary;
    std::string progress_text;
    float progress = 0;  ///< In [0, 1].
};

struct PuzzleListView {
    std::vector<PuzzleGradeRow> grades;
    int selected_grade_index = 0;
    std::vector<coach::PuzzleStatus> puzzles;  ///< Of the selected grade, numbered from 1.
    int next_puzzle_index = 0;                 ///< Into `puzzles`. The selection moves there when it changes.
};

class PuzzleListController final : public Controller {
public:
    /// Selects the first grade that has an unsolved puzzle.
    PuzzleListController(Navigator& navigator, const coach::PuzzleBook& book);

    PuzzleListView get_view() const;
    std::string get_title() const override { return tr("Puzzles"); }

    void select_grade(int index) { grade_index_ = index; }
    /// `index` is into `PuzzleListView::puzzles`.
    void open_puzzle(int index);

private:
    const coach::PuzzleBook& book_;
    int grade_index_ = 0;
};

class PuzzleController final : public PlayController {
public:
    PuzzleController(Navigator& navigator, Notifier& notifier, coach::PuzzleBook& book, std::size_t index,
                     ThemeName theme, WakeCallback wake)
        : PlayController(navigator, notifier),
          book_(book),
          theme_(theme),
          session_(book, index, std::move(wake)) {}

    PlayView get_view() const override;
    void update(Time now) override;
    std::optional<Time> get_next_update_time() const override;

    bool can_place_stone(Point point) const override { return session_.can_play(point); }
    void place_stone(Point point) override { session_.play_move(point, now_); }
    void request_hint() { session_.request_hint(); }
    void retry_puzzle() { session_.retry_puzzle(); }
    void show_solution() { session_.show_solution(); }
    void step_back() { session_.step_solution(-1); }
    void step_forward() { session_.step_solution(1); }
    void open_next_puzzle() { session_.open_next_puzzle(); }

private:
    std::optional<Sound> get_end_sound() const;
    ActionRows get_actions() const;

    const coach::PuzzleBook& book_;
    ThemeName theme_;
    coach::PuzzleSession session_;
    Time now_;
};

}  // namespace fivefold::render
