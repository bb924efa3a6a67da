#include "engine/coach/puzzle_book.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace fivefold::assets {
std::string_view puzzles();
}

namespace fivefold::coach {

std::vector<Puzzle> load_builtin_puzzles() {
    return parse_puzzles(assets::puzzles()).value();
}

void to_json(nlohmann::json& json, const PuzzleProgress& progress) {
    nlohmann::json& puzzles = json["puzzles"] = nlohmann::json::object();
    for (const auto& [key, status] : progress.statuses) {
        puzzles[key] = get_enum_name(status);
    }
}

void from_json(const nlohmann::json& json, PuzzleProgress& progress) {
    for (const auto& [key, name] : json.at("puzzles").get<std::map<std::string, std::string>>()) {
        progress.statuses[key] = parse_enum<PuzzleStatus>(name).value();
    }
}

PuzzleBook::PuzzleBook(DiskWriter& writer, const std::filesystem::path& profile_directory,
                       std::vector<Puzzle> puzzles)
    : puzzles_(std::move(puzzles)), progress_(writer, profile_directory / "puzzles.json") {
    for (const Puzzle& puzzle : puzzles_) {
        keys_.push_back(get_puzzle_key(puzzle.game));
    }
    update_grades();
}

const PuzzleGrade& PuzzleBook::get_grade(std::size_t index) const {
    return *std::prev(std::ranges::upper_bound(grades_, index, {}, &PuzzleGrade::first_index));
}

PuzzleStatus PuzzleBook::get_status(std::size_t index) const {
    const auto found = progress_->statuses.find(keys_[index]);
    return found == progress_->statuses.end() ? PuzzleStatus::Unsolved : found->second;
}

std::size_t PuzzleBook::find_next_unsolved(std::size_t index) const {
    for (std::size_t offset = 1; offset < puzzles_.size(); ++offset) {
        const std::size_t next_index = (index + offset) % puzzles_.size();
        if (get_status(next_index) == PuzzleStatus::Unsolved) {
            return next_index;
        }
    }
    return (index + 1) % puzzles_.size();
}

void PuzzleBook::record_status(std::size_t index, PuzzleStatus status) {
    progress_.modify([key = keys_[index], status](PuzzleProgress& progress) {
        PuzzleStatus& stored = progress.statuses[key];
        stored = std::max(stored, status);
    });
    update_grades();
}

void PuzzleBook::update_grades() {
    // The shortest solution length of each `PuzzleGrade::Kind`, then a sentinel.
    constexpr std::array grade_bounds{1, 2, 3, 4, 6, 9, max_board_size * max_board_size};
    grades_.clear();
    std::size_t index = 0;
    for (std::size_t kind = 0; kind + 1 < grade_bounds.size(); ++kind) {
        PuzzleGrade grade{.kind = static_cast<PuzzleGrade::Kind>(kind),
                          .min_move_count = grade_bounds[kind],
                          .max_move_count = grade_bounds[kind + 1] - 1,
                          .first_index = index,
                          .next_index = index};
        for (; index < puzzles_.size() && puzzles_[index].get_move_count() <= grade.max_move_count; ++index) {
            if (get_status(index) != PuzzleStatus::Unsolved) {
                ++grade.solved_count;
            } else if (grade.solved_count == grade.puzzle_count) {
                grade.next_index = index;
            }
            ++grade.puzzle_count;
        }
        if (grade.puzzle_count > 0) {
            grades_.push_back(grade);
        }
    }
}

}  // namespace fivefold::coach
