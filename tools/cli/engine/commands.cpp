#include "tools/cli/commands.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "engine/search/solver.hpp"
#include "engine/training/self_play.hpp"
#include "game/platform/resources.hpp"
#include "game/records/pos_text.hpp"
#include "tools/cli/engine/benchmarks.hpp"

namespace fivefold::cli {
namespace {

using namespace engine;

constexpr int min_training_board_size = 9;

/// Returns the new subcommand and its options, which its callback owns and passes to `run`.
template <class Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, const std::string& name,
                                           const std::string& description, void (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand(name, description);
    command.option_defaults()->always_capture_default();
    command.callback([options, run] { run(*options); });
    return {command, *options};
}

struct SolveOptions {
    std::string position;
    int board_size = default_board_size;
    int time_ms = 5000;
    bool use_json = false;
};

char get_stone_symbol(Color color) {
    return color == Color::Black ? 'X' : 'O';
}

std::vector<std::string> format_points(const std::vector<Point>& points, int size) {
    std::vector<std::string> names(points.size());
    std::ranges::transform(points, names.begin(), [&](Point point) {
        return to_pos_text({&point, 1}, size);
    });
    return names;
}

/// Prints `board`, with the moves of `line` numbered.
void print_board(const Board& board, const std::vector<Point>& line) {
    for (int y = 0; y < board.size(); ++y) {
        fmt::print("{:2}", get_row_number(y, board.size()));
        for (int x = 0; x < board.size(); ++x) {
            if (const auto move = std::ranges::find(line, Point{x, y}); move != line.end()) {
                fmt::print("{:3}", move - line.begin() + 1);
            } else {
                const auto stone = board.at({x, y});
                fmt::print("{:>3}", stone ? get_stone_symbol(*stone) : '.');
            }
        }
        fmt::print("\n");
    }
    fmt::print("  ");
    for (int x = 0; x < board.size(); ++x) {
        fmt::print("{:>3}", get_column_letter(x));
    }
    fmt::print("\n\n");
}

std::string format_conclusion(const Game& game, const Solution& solution) {
    const char mover = get_stone_symbol(game.get_color_to_move());
    if (const auto winner = game.get_winner()) {
        return fmt::format("{} has already won. {}", get_stone_symbol(*winner),
                           describe_winning_lines(game).format_english());
    }
    if (game.is_over()) {
        return "The board is full, and the game is drawn.";
    }
    if (solution.verdict == Verdict::Unknown) {
        return fmt::format("{} to move. No forced win was proved for either side; --time-ms allows longer.",
                           mover);
    }
    const std::string moves =
        solution.move_count == 1 ? "1 move" : fmt::format("at most {} moves", solution.move_count);
    const auto line = fmt::format("{}", fmt::join(format_points(solution.line, game.get_board_size()), " "));
    return solution.verdict == Verdict::Win
               ? fmt::format("{} to move wins in {}: {}", mover, moves, line)
               : fmt::format("{} to move loses. {} wins in {}: {}", mover,
                             get_stone_symbol(get_opponent(game.get_color_to_move())), moves, line);
}

void run_solve_command(const SolveOptions& options) {
    const auto game = parse_pos_game(options.position, options.board_size);
    if (!game) {
        throw std::runtime_error(describe(game.error()).format_english());
    }
    const Time start_time = Clock::now();
    Solution solution{.verdict = game->get_winner() ? Verdict::Loss : Verdict::Unknown};
    if (!game->is_over()) {
        solution = Solver().solve(
            Position(*game), {.max_time = Milliseconds(options.time_ms), .thread_count = get_core_count()});
    }
    if (!options.use_json) {
        print_board(game->get_board(), solution.line);
        fmt::print("{}\n", format_conclusion(*game, solution));
        return;
    }
    const nlohmann::ordered_json report{
        {"result", get_enum_name(solution.verdict)},
        {"to_move", get_enum_name(game->get_color_to_move())},
        {"moves", solution.verdict == Verdict::Unknown ? nlohmann::ordered_json()
                                                       : nlohmann::ordered_json(solution.move_count)},
        {"line", format_points(solution.line, game->get_board_size())},
        {"nodes", solution.node_count},
        {"time_ms", std::chrono::duration_cast<Milliseconds>(Clock::now() - start_time).count()}};
    fmt::print("{}\n", report.dump());
}

void add_solve_command(CLI::App& app) {
    auto [command, options] =
        add_command(app, "solve", "Prove a forced win or loss for the side to move", run_solve_command);
    command.add_option("POS", options.position, "The moves so far, such as h8i9g7")->required();
    command.add_option("--size", options.board_size, "Board size")
        ->check(CLI::Range(min_board_size, max_board_size));
    command.add_option("--time-ms", options.time_ms, "The time limit, in milliseconds")
        ->check(CLI::Range(1, 1'000'000'000));
    command.add_flag("--json", options.use_json, "Print JSON, whose result is win, loss or unknown");
}

void add_benchmark_commands(CLI::App& app) {
    app.add_subcommand("bench", "Time Master's search on fixed positions")->callback(run_search_benchmark);
    auto [command, options] = add_command(
        app, "bench-levels", "Play the levels against each other, and time Hard", run_level_benchmark);
    command.add_option("--games", options.game_count, "Games in each match")->check(CLI::Range(1, 1'000'000));
    command.add_option("--seed", options.seed, "The same seed plays the same games");
}

struct OpeningsOptions {
    int opening_count = 100;
    int board_size = default_board_size;
    std::uint64_t seed = 1;
};

void print_openings(const OpeningsOptions& options) {
    Random random(options.seed);
    Searcher searcher(megabyte);
    for (int i = 0; i < options.opening_count; ++i) {
        const Game opening = generate_balanced_opening(options.board_size, random, searcher, 20'000, 80);
        fmt::print("{}\n", to_pos_text(opening));
    }
}

void add_openings_command(CLI::App& app) {
    auto [command, options] =
        add_command(app, "openings", "Print balanced openings for engine matches", print_openings);
    command.add_option("--count", options.opening_count, "The number of openings")
        ->check(CLI::Range(1, 1'000'000));
    command.add_option("--size", options.board_size, "Board size")
        ->check(CLI::Range(min_training_board_size, max_board_size));
    command.add_option("--seed", options.seed, "The same seed gives the same openings");
}

struct SelfPlayOptions {
    std::string output_path;
    int game_count = 1000;
    int board_size = default_board_size;
    std::uint64_t node_count = 5000;
    std::uint64_t seed = 1;
};

/// Appends games to `output_path` until it holds `game_count`, so that a killed run can be resumed.
void run_self_play(const SelfPlayOptions& options) {
    std::ifstream existing_file(options.output_path);
    const auto existing_games = read_training_games(existing_file);
    if (!existing_games) {
        throw std::runtime_error(fmt::format("{}, {}", options.output_path, existing_games.error()));
    }
    const int initial_count = static_cast<int>(existing_games->size());
    std::ofstream file(options.output_path, std::ios::app);
    file << '\n';  // Terminates a truncated last line.
    const Time start_time = Clock::now();
    Searcher searcher(megabyte);
    for (int game_index = initial_count; game_index < options.game_count && file; ++game_index) {
        Random random((options.seed << 32) + game_index);
        const TrainingGame game =
            play_training_game(options.board_size, options.node_count, random, searcher);
        file << serialize_training_game(game) << std::flush;
        if ((game_index + 1) % 100 == 0) {
            const auto remaining_time = (Clock::now() - start_time) / (game_index + 1 - initial_count) *
                                        (options.game_count - game_index - 1);
            fmt::print(stderr, "{} of {} games, {} s left\n", game_index + 1, options.game_count,
                       std::chrono::duration_cast<std::chrono::seconds>(remaining_time).count());
        }
    }
    if (!file.flush()) {
        throw std::runtime_error(
            fmt::format("cannot write {}: {}", options.output_path, std::generic_category().message(errno)));
    }
}

void add_self_play_command(CLI::App& app) {
    auto [command, options] =
        add_command(app, "self-play", "Generate training games by self-play", run_self_play);
    command.add_option("FILE", options.output_path, "The games are appended to this file")->required();
    command.add_option("--games", options.game_count, "Stop when the file has this number of games")
        ->check(CLI::Range(1, 100'000'000));
    command.add_option("--size", options.board_size, "Board size")
        ->check(CLI::Range(min_training_board_size, max_board_size));
    command.add_option("--nodes", options.node_count, "The soft node limit per move")
        ->check(CLI::Range(500, 1'000'000'000));
    command.add_option("--seed", options.seed, "The random seed. Use a different one for each file");
}

}  // namespace

void add_engine_commands(CLI::App& app) {
    add_solve_command(app);
    add_benchmark_commands(app);
    add_openings_command(app);
    add_self_play_command(app);
}

}  // namespace fivefold::cli
