// Forked game processes share one profile while their disk fails and they are killed. The model is the
// set of game states that a process reported as saved.

#include <fstream>
#include <random>

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/game/full_disk.hpp"
#include "tests/game/game_instance.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold {
namespace {

constexpr int round_count = 4;
constexpr int instance_count = 3;
constexpr int max_step_count = 50;

/// Plays at random in a child process. Logs a line "played|saved MATCH_ID MOVES" for each game state.
class RandomPlayer {
public:
    RandomPlayer(const TemporaryDirectory& directory, unsigned seed, bool has_disk_faults)
        : instance_(directory.get_path() / "profile"),
          log_path_(directory.get_path() / fmt::format("{}.log", seed)),
          seed_(seed),
          random_(seed),
          has_disk_faults_(has_disk_faults) {}

    [[noreturn]] void run_until_killed() {
        // Stopping at a finish kills the process while the three files are being updated.
        const bool should_stop_at_finish = get_random_below(2) == 0;
        for (unsigned step_count = get_random_below(max_step_count); step_count > 0; --step_count) {
            run_step();
        }
        while (should_stop_at_finish && !instance_.session.get_match().get_game().is_over()) {
            play_move();
            if (!instance_.session.get_match().get_game().is_over()) {
                flush_saves();
            }
        }
        std::this_thread::sleep_for(std::chrono::microseconds(get_random_below(4000)));
        // The file size limit must not truncate the log.
        full_disk_.reset();
        std::ofstream(log_path_) << log_;
        std::raise(SIGKILL);
        std::abort();
    }

private:
    unsigned get_random_below(unsigned limit) { return random_() % limit; }

    void run_step() {
        const unsigned choice = get_random_below(30);
        if (choice == 0 || instance_.session.get_match().get_game().is_over()) {
            start_match();
        } else if (choice == 1) {
            instance_.library.reload();
            instance_.library.wait_until_loaded();
        } else if (choice < 6) {
            const bool should_fill = has_disk_faults_ && !full_disk_;
            full_disk_.reset();
            if (should_fill) {
                full_disk_.emplace(get_random_below(800));  // The smaller files may still fit.
            }
        } else if (choice < 12) {
            flush_saves();
        } else {
            play_move();
        }
    }

    void start_match() {
        instance_.session.start_match(
            {.id = fmt::format("{}-{}", seed_, random_()), .computer = Difficulty{}});
    }

    /// The human mostly fills the top row, and so wins quickly.
    void play_move() {
        if (instance_.session.get_match().id.empty()) {
            start_match();
        }
        const LocalMatch& match = instance_.session.get_match();
        std::vector<Point> points = match.get_game().get_board().get_points();
        std::erase_if(points, [&](Point point) { return !match.get_game().is_legal_move(point); });
        const bool is_random = match.is_computer_turn() || get_random_below(8) == 0;
        instance_.session.play_move(points[is_random ? get_random_below(points.size()) : 0]);
        unsaved_states_.push_back(match.id + ' ' + to_pos_text(match.get_game()) + '\n');
        log_ += "played " + unsaved_states_.back();
    }

    void flush_saves() {
        instance_.profile.writer.flush();
        if (!instance_.profile.writer.get_save_error()) {
            for (const std::string& state : std::exchange(unsaved_states_, {})) {
                log_ += "saved " + state;
            }
        }
    }

    GameInstance instance_;
    std::filesystem::path log_path_;
    unsigned seed_;
    std::mt19937 random_;
    bool has_disk_faults_;
    std::optional<FullDisk> full_disk_;
    std::vector<std::string> unsaved_states_;
    std::string log_;
};

/// Pairs of a match id and pos text.
using GameStates = std::set<std::pair<std::string, std::string>>;

struct ProfileModel {
    GameStates played;
    GameStates saved;
};

void run_instances(const TemporaryDirectory& directory, unsigned first_seed, bool has_disk_faults,
                   ProfileModel& model) {
    std::map<unsigned, pid_t> process_ids;
    for (unsigned seed = first_seed; seed < first_seed + instance_count; ++seed) {
        process_ids[seed] = ::fork();
        if (process_ids[seed] == 0) {
            RandomPlayer(directory, seed, has_disk_faults).run_until_killed();
        }
    }
    for (const auto& [seed, process_id] : process_ids) {
        int status = 0;
        REQUIRE(process_id > 0);
        REQUIRE(::waitpid(process_id, &status, 0) == process_id);
        CHECK(WTERMSIG(status) == SIGKILL);
        std::ifstream log(directory.get_path() / fmt::format("{}.log", seed));
        for (std::string kind, match_id, moves; log >> kind >> match_id >> moves;) {
            (kind == "saved" ? model.saved : model.played).emplace(match_id, moves);
        }
    }
}

auto count_wins(const GameStates& states) {
    return std::ranges::count_if(
        states, [](const auto& state) { return parse_game(state.second).get_winner() == Color::Black; });
}

/// Whether `stored` has that state of the match, or a later one.
bool contains_state(const GameStates& stored, const std::string& match_id, const std::string& moves) {
    const Game expected = parse_game(moves);
    return std::ranges::any_of(stored, [&](const auto& state) {
        if (state.first != match_id) {
            return false;
        }
        const Game game = parse_game(state.second);
        return std::ranges::mismatch(expected.get_moves(), game.get_moves()).in1 ==
               expected.get_moves().end();
    });
}

TEST_CASE("instances that are killed on a failing disk lose no saved game or win, and count no win twice") {
    const unsigned seed = GENERATE(range(1U, 9U));
    const bool has_disk_faults = seed % 2 == 0;
    CAPTURE(seed);
    const TemporaryDirectory directory;
    ProfileModel model;
    for (unsigned round = 0; round < round_count; ++round) {
        run_instances(directory, (seed * round_count + round) * instance_count, has_disk_faults, model);
    }

    GameInstance restarted(directory.get_path() / "profile");
    restarted.library.wait_until_loaded();
    GameStates stored;
    for (const StoredGame& game : restarted.library.get_games()) {
        stored.emplace(game.get_match_id(), game.moves);
        CHECK(game.result == get_board_result(parse_game(game.moves)));
    }
    const LocalMatch& resumed = restarted.session.get_match();
    stored.emplace(resumed.id, to_pos_text(resumed.get_game()));

    CHECK_FALSE(model.played.empty());
    for (const auto& state : model.saved) {
        CAPTURE(state.first, state.second);
        CHECK(contains_state(stored, state.first, state.second));
    }
    CHECK(restarted.get_win_count() >= count_wins(model.saved));
    CHECK(restarted.get_win_count() <= count_wins(model.played));
    if (!has_disk_faults) {
        CHECK(restarted.get_win_count() == count_wins(stored));
    }
}

}  // namespace
}  // namespace fivefold
