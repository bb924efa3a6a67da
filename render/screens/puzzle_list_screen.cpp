#include "render/controllers/puzzle_controllers.hpp"
#include "render/screens/screen.hpp"

namespace fivefold::render {
namespace {

ListEntry make_grade_entry(Ui& ui, const PuzzleGradeRow& grade, bool is_selected) {
    const TextStyle note = typography::note.with(is_selected ? palette::text : palette::muted_text);
    const auto draw_progress = [&ui, progress = grade.progress](Rect area) {
        const Rect bar{area.x, area.get_center().y + 9, area.w, 6};
        ui.get_painter().fill_rect(bar, palette::window, 3);
        ui.get_painter().fill_rect({bar.x, bar.y, bar.w * progress, bar.h}, palette::good, 3);
    };
    // The blank line is the progress bar's.
    return {{{{{grade.name, typography::label.with_size(18).with(Overflow::Shrink)}, {grade.summary, note}}},
             {{{grade.progress_text, note.with(Align::Right)}, {"\n", note}},
              std::max(ui.get_painter().measure_width(grade.progress_text, note), 84.0F),
              draw_progress}},
            is_selected ? palette::selection : palette::card};
}

ListEntry make_puzzle_entry(Ui& ui, int number, coach::PuzzleStatus status) {
    const bool is_solved = status != coach::PuzzleStatus::Unsolved;
    const auto draw_badge = [=, &ui](Rect area) {
        if (is_solved) {
            ui.get_painter().draw_text(
                {area.get_right() - 20, area.y + 3, 18, 16},
                {status == coach::PuzzleStatus::Solved ? "★" : "✓",
                 typography::label.with_size(13).with(palette::lime).with(Align::Center)});
        }
    };
    return {{{{{std::to_string(number), typography::label.with(Align::Center)}}, {}, draw_badge}},
            is_solved ? palette::selection : palette::button};
}

class PuzzleListScreen final : public Screen {
public:
    explicit PuzzleListScreen(PuzzleListController& controller) : controller_(controller) {
        focused_id = "puzzles";
    }

    void draw(Ui& ui, BoardSettings /*settings*/) override {
        const PuzzleListView view = controller_.get_view();
        add_page(ui, controller_.get_title(), ui.is_landscape() ? Vec{1144, 700} : Vec{680, 1100}, [&] {
            const Vec size = ui.get_available_size();
            add_split(
                ui, size.x * 0.36F, size.y * 0.48F, [&] { add_grades(ui, view); },
                [&] {
                    ui.add_panel("card", make_card(20, {.max_height = unlimited}),
                                 [&] { add_puzzles(ui, view); });
                });
        });
    }

private:
    void add_grades(Ui& ui, const PuzzleListView& view) {
        const auto count = static_cast<int>(view.grades.size());
        const float row_height =
            std::clamp(ui.get_available_size().y / static_cast<float>(count) - 7, 54.0F, 90.0F);
        const ListResult result =
            add_list(ui, "grades", {count, view.selected_grade_index, row_height}, [&](int index) {
                return make_grade_entry(ui, view.grades[index], index == view.selected_grade_index);
            });
        if (result.selected_index != view.selected_grade_index) {
            ui.emit_command([this, index = result.selected_index] { controller_.select_grade(index); });
        } else if (result.is_accepted) {
            ui.set_focus("puzzles");
        }
    }

    void add_puzzles(Ui& ui, const PuzzleListView& view) {
        const std::pair next_puzzle(view.selected_grade_index, view.next_puzzle_index);
        if (std::exchange(next_puzzle_, next_puzzle) != next_puzzle) {
            selected_index_ = view.next_puzzle_index;
        }
        const ListOptions options{.count = static_cast<int>(view.puzzles.size()),
                                  .selected_index = selected_index_,
                                  .row_height = 54,
                                  .column_count = static_cast<int>(ui.get_available_size().x / 65),
                                  .padding = 0};
        const ListResult result = add_list(ui, "puzzles", options, [&](int index) {
            return make_puzzle_entry(ui, index + 1, view.puzzles[index]);
        });
        selected_index_ = result.selected_index;
        if (result.is_clicked || result.is_accepted) {
            ui.emit_command([this] { controller_.open_puzzle(selected_index_); });
        }
        add_text(ui, tr("★ Solved unaided     ✓ Solved with help"), typography::note);
    }

    PuzzleListController& controller_;
    int selected_index_ = 0;
    std::pair<int, int> next_puzzle_{-1, -1};  ///< The grade and puzzle indices in the previous view.
};

}  // namespace

std::unique_ptr<Screen> make_screen(PuzzleListController& controller) {
    return std::make_unique<PuzzleListScreen>(controller);
}

}  // namespace fivefold::render
