#include "render/controllers/puzzle_controllers.hpp"

#include "render/controllers/coach_views.hpp"
#include "render/controllers/navigator.hpp"

namespace fivefold::render {
namespace {

using PuzzleState = coach::PuzzleSession::State;

std::string format_progress(const coach::PuzzleGrade& grade) {
    return tr("{solved} of {total}", {{"solved", grade.solved_count}, {"total", grade.puzzle_count}});
}

}  // namespace

PuzzleListController::PuzzleListController(Navigator& navigator, const coach::PuzzleBook& book)
    : Controller(navigator), book_(book) {
    const auto& grades = book.get_grades();
    while (grade_index_ + 1 < std::ssize(grades) &&
           grades[grade_index_].solved_count == grades[grade_index_].puzzle_count) {
        ++grade_index_;
    }
}

PuzzleListView PuzzleListController::get_view() const {
    const coach::PuzzleGrade& selected = book_.get_grades()[grade_index_];
    PuzzleListView view{.selected_grade_index = grade_index_,
                        .next_puzzle_index = static_cast<int>(selected.next_index - selected.first_index)};
    for (const coach::PuzzleGrade& grade : book_.get_grades()) {
        view.grades.push_back(
            {describe(grade).translate(), describe_goal(grade).translate(), format_progress(grade),
             static_cast<float>(grade.solved_count) / static_cast<float>(grade.puzzle_count)});
    }
    for (std::size_t index = 0; index < selected.puzzle_count; ++index) {
        view.puzzles.push_back(book_.get_status(selected.first_index + index));
    }
    return view;
}

void PuzzleListController::open_puzzle(int index) {
    navigator_.open_puzzle(book_.get_grades()[grade_index_].first_index + index);
}

PlayView PuzzleController::get_view() const {
    const coach::Puzzle& puzzle = session_.get_puzzle();
    const coach::PuzzleGrade& grade = book_.get_grade(session_.get_index());
    const coach::Notation notation = make_notation(puzzle.game, theme_);
    const coach::CoachMessage message = describe(session_, notation);
    const Color color = session_.get_player_color();
    PlayView view{.scene = make_numbered_scene(session_.get_displayed_game(), puzzle.game.get_move_count()),
                  .is_over = get_end_sound().has_value(),
                  .players = {{color, describe_heading(grade, session_.get_index()).translate(),
                               tr("You are {color}", {{"color", notation.color_names[color]}})}},
                  .headline = message.title.translate(),
                  .tone = get_tone(message),
                  .detail = translate_text(message),
                  .statistics = {{tr("Goal"), tr_plural("Win in {count} move", "Win in {count} moves",
                                                        puzzle.get_move_count())},
                                 {tr("Done in this grade"), format_progress(grade)}},
                  .actions = get_actions(),
                  .back_label = tr("Puzzles")};
    if (!view.is_over && !session_.is_awaiting_reply()) {
        view.color_to_place = color;
    }
    if (const auto point = session_.get_hint_point()) {
        view.set_hint(*point);
    }
    return view;
}

ActionRows PuzzleController::get_actions() const {
    Action retry{
        "retry", tr("Try again"), &PuzzleController::retry_puzzle, Emphasis::Plain, true, Command::Undo,
        true};
    Action next{
        "next_puzzle", tr("Next puzzle"), &PuzzleController::open_next_puzzle, Emphasis::Plain, true, {},
        true};
    const Action list{"puzzles", tr("Puzzles"), &Controller::close};
    if (session_.get_state() == PuzzleState::Solved) {
        next.emphasis = Emphasis::Main;
        return {{next}, {retry, list}};
    }
    if (session_.get_state() == PuzzleState::Solution) {
        retry.emphasis = Emphasis::Main;
        return {{{"step_back", tr_context("step", "Back"), &PuzzleController::step_back, Emphasis::Plain,
                  true, Command::StepBack},
                 {"step_forward", tr_context("step", "Forward"), &PuzzleController::step_forward,
                  Emphasis::Plain, true, Command::StepForward},
                 retry},
                {next, list}};
    }
    return {
        {{"hint", tr("Hint"), &PuzzleController::request_hint, Emphasis::Plain, true, Command::Hint, true},
         retry,
         {"solution", tr("Solution"), &PuzzleController::show_solution}},
        {next, list}};
}

std::optional<Sound> PuzzleController::get_end_sound() const {
    const PuzzleState state = session_.get_state();
    if (session_.is_awaiting_reply() || (state != PuzzleState::Solved && state != PuzzleState::Solution)) {
        return std::nullopt;
    }
    return state == PuzzleState::Solved ? Sound::Win : Sound::Alert;
}

void PuzzleController::update(Time now) {
    now_ = now;
    session_.update(now);
    update_sounds(
        session_.get_displayed_game().get_move_count() - session_.get_puzzle().game.get_move_count(),
        get_end_sound());
}

std::optional<Time> PuzzleController::get_next_update_time() const {
    return session_.get_reply_time() > now_ ? std::optional(session_.get_reply_time()) : std::nullopt;
}

}  // namespace fivefold::render
