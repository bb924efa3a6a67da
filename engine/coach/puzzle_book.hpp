#pragma once

#include <map>

#include "engine/coach/puzzle.hpp"
#include "game/storage/persistent_value.hpp"

namespace fivefold::coach {

/// The puzzles embedded in the program, shortest first.
std::vector<Puzzle> load_builtin_puzzles();

/// `Assisted` is solved after a wrong move, a hint or a look at the solution.
enum class PuzzleStatus : std::uint8_t { Unsolved, Assisted, Solved };

constexpr auto get_enum_names(PuzzleStatus /*tag*/) {
    return std::to_array<std::string_view>({"unsolved", "helped", "solved"});
}

/// Keyed by `get_puzzle_key`. Entries of puzzles that are no longer in the set are kept.
struct PuzzleProgress {
    static constexpr int format_version = 1;
    std::map<std::string, PuzzleStatus> statuses;
};

void to_json(nlohmann::json& json, const PuzzleProgress& progress);
void from_json(const nlohmann::json& json, PuzzleProgress& progress);

/// A contiguous range of the book's puzzles with similar solution lengths.
struct PuzzleGrade {
    enum class Kind : std::uint8_t { Fives, OpenFours, Forks, Combinations, Attacks, LongAttacks };

    Kind kind = Kind::Fives;
    int min_move_count = 0;
    int max_move_count = 0;
    std::size_t first_index = 0;
    std::size_t puzzle_count = 0;
    std::size_t solved_count = 0;  ///< Includes `PuzzleStatus::Assisted`.
    std::size_t next_index = 0;    ///< The first unsolved puzzle, or else `first_index`.
};

/// The puzzles and the player's progress. Only the constructor blocks on the disk.
class PuzzleBook {
public:
    /// `puzzles` must be sorted by solution length.
    PuzzleBook(DiskWriter& writer, const std::filesystem::path& profile_directory,
               std::vector<Puzzle> puzzles = load_builtin_puzzles());

    const std::vector<Puzzle>& get_puzzles() const { return puzzles_; }
    /// Omits empty grades.
    const std::vector<PuzzleGrade>& get_grades() const { return grades_; }
    const PuzzleGrade& get_grade(std::size_t index) const;
    PuzzleStatus get_status(std::size_t index) const;
    /// Whether any status was recorded. `Unsolved` is recorded at the first wrong move or hint.
    bool is_attempted(std::size_t index) const { return progress_->statuses.contains(keys_[index]); }
    /// Searches from `index` + 1 and wraps around. If all are solved, returns the next index.
    std::size_t find_next_unsolved(std::size_t index) const;

    /// Keeps the stored status if it is higher.
    void record_status(std::size_t index, PuzzleStatus status);

private:
    void update_grades();

    std::vector<Puzzle> puzzles_;
    std::vector<std::string> keys_;
    std::vector<PuzzleGrade> grades_;
    PersistentValue<PuzzleProgress> progress_;
};

}  // namespace fivefold::coach
