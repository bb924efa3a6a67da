#include "tools/cli/commands.hpp"

#include <cmath>
#include <random>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/coach/messages.hpp"
#include "game/records/pos_text.hpp"
#include "game/storage/game_library.hpp"
#include "game/storage/record_files.hpp"

namespace fivefold::cli {
namespace {

struct CoachOptions {
    std::string file;
    int board_size = 0;  ///< 0 if not given.
    std::string format;
    bool use_json = false;
    int puzzle_count = 340;
    std::uint64_t seed = 1;
    int game_count = 10'000;
};

GameRecord read_record(const CoachOptions& options) {
    const int size = options.board_size;
    const auto imported = read_record_file(options.file, size != 0 ? size : default_board_size);
    if (!imported) {
        throw std::runtime_error(describe(imported.error()).format_english());
    }
    for (const ImportNotice& notice : imported->notices) {
        fmt::print(stderr, "{}\n", describe(notice).format_english());
    }
    if (const int file_size = imported->record.game.get_board_size(); size != 0 && size != file_size) {
        fmt::print(stderr, "The file says {0}×{0}, so --size is not used.\n", file_size);
    }
    return imported->record;
}

void print_review_text(const coach::Review& review, const std::string& result,
                       const coach::Notation& notation) {
    constexpr std::size_t moves_per_row = 10;
    const int size = notation.board_size;
    fmt::print("{0}, on {1}×{1}.\n", result, size);
    for (const coach::CriticalMove& move : review.critical_moves) {
        fmt::print("\n{} ({})\n  {}\n  The line: {}\n  Better: {}\n",
                   describe_title(move, notation).format_english(), notation.color_names[move.color],
                   describe(move, notation).format_english(),
                   coach::format_line(move.get_evidence_line(), size),
                   format_point(move.get_better_move(), size));
    }
    if (review.critical_moves.empty()) {
        fmt::print("\nNo single move stands out in this game.\n");
    }
    fmt::print("\nBlack's winning chances after each move:");
    for (std::size_t ply = 1; ply < review.win_probabilities.size(); ++ply) {
        fmt::print("{}{:4}%", ply % moves_per_row == 1 ? fmt::format("\n{:5}.", ply) : "",
                   std::lround(review.win_probabilities[ply].value_or(0.5) * 100));
    }
    fmt::print("\n");
}

void print_review(const GameRecord& record, bool use_json) {
    const int size = record.game.get_board_size();
    const coach::Notation notation{{{"Black", "White"}}, size};
    const coach::Review review = coach::review_game(record.game);
    const auto result =
        describe(record.result, record.game.get_move_count(), notation.color_names).format_english();
    if (!use_json) {
        return print_review_text(review, result, notation);
    }
    using Json = nlohmann::ordered_json;
    Json json{
        {"size", size}, {"moves", to_pos_text(record.game)}, {"result", result}, {"moments", Json::array()}};
    for (const coach::CriticalMove& move : review.critical_moves) {
        json["moments"].push_back({{"kind", get_enum_name(move.kind)},
                                   {"move", move.move_number},
                                   {"side", get_enum_name(move.color)},
                                   {"played", to_pos_text(std::array{move.played_move}, size)},
                                   {"title", describe_title(move, notation).format_english()},
                                   {"sentence", describe(move, notation).format_english()},
                                   {"line", to_pos_text(move.get_evidence_line(), size)},
                                   {"better", to_pos_text(std::array{move.get_better_move()}, size)}});
    }
    for (const std::optional<double>& probability : review.win_probabilities) {
        json["chances"].push_back(std::round(probability.value_or(0.5) * 100) / 100);
    }
    fmt::print("{}\n", json.dump());
}

void print_puzzles(int count, std::uint64_t seed) {
    const auto print_progress = [](int puzzle_count, int game_count) {
        fmt::print(stderr, "{} puzzles from {} games\n", puzzle_count, game_count);
    };
    fmt::print("{}", coach::serialize_puzzles(coach::generate_puzzles(count, seed, print_progress)));
}

GameRecord make_random_record(std::mt19937& random, int index) {
    constexpr int move_count = 60;
    GameRecord record{.date = Date(std::chrono::hours(490'000 + index)),
                      .player_names = {{"You", "Master 3"}}};
    std::vector<Point> points = record.game.get_board().get_points();
    std::shuffle(points.begin(), points.end(), random);
    while (record.game.get_move_count() < move_count && !record.game.is_over()) {
        record.game.make_move(points[record.game.get_move_count()]);
    }
    record.result = MatchResult{EndReason::Resignation, Color::Black};
    return record;
}

void print_timing(std::string_view label, const auto& operation) {
    std::array<double, 21> times{};
    for (double& time : times) {
        const Time start = Clock::now();
        operation();
        time = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    }
    std::sort(times.begin(), times.end());
    fmt::print("{:<44} median {:7.2f} ms, longest {:7.2f} ms\n", label, times[times.size() / 2],
               times.back());
}

/// Times adding to a `GameLibrary` and loading it, empty and with `game_count` games.
void benchmark_library(int game_count) {
    const auto directory =
        std::filesystem::temp_directory_path() / fmt::format("fivefold-bench-{:x}", std::random_device()());
    std::mt19937 random(1);
    DiskWriter writer;
    GameLibrary library(writer, directory);
    library.wait_until_loaded();
    int stored_count = 0;
    const auto add_game = [&] {
        library.put_game(fmt::format("{:016x}", random()), make_random_record(random, ++stored_count));
        writer.flush();
    };
    print_timing("Add a game, with none stored", add_game);
    while (stored_count < game_count) {
        add_game();
    }
    print_timing(fmt::format("Open the list of {} games from disk", stored_count),
                 [&] { GameLibrary(writer, directory).wait_until_loaded(); });
    print_timing(fmt::format("Add a game, with {} stored", stored_count), add_game);
    std::filesystem::remove_all(directory);
    if (const auto error = writer.get_save_error()) {
        throw std::runtime_error(describe(*error).format_english());
    }
    for (const StorageNotice& notice : writer.take_notices()) {
        throw std::runtime_error(describe(notice).format_english());
    }
}

}  // namespace

void add_coach_commands(CLI::App& app) {
    const auto options = std::make_shared<CoachOptions>();
    CLI::App* convert = app.add_subcommand("convert", "Write a game record in another format");
    CLI::App* review = app.add_subcommand("review", "Find the key moments of a game");
    for (CLI::App* command : {convert, review}) {
        command->add_option("FILE", options->file, "An SGF, psq or pos file")->required();
        command
            ->add_option("--size", options->board_size,
                         "The board size of a file that gives none, such as pos text (15)")
            ->check(CLI::Range(min_board_size, max_board_size));
    }
    constexpr auto formats = get_enum_names(RecordFormat{});
    convert->add_option("--to", options->format, "The format. pos text does not hold the board size")
        ->required()
        ->transform(
            CLI::IsMember(std::vector<std::string>(formats.begin(), formats.end()), CLI::ignore_case));
    convert->callback([options] {
        const RecordFormat format = parse_enum<RecordFormat>(options->format).value_or(RecordFormat::Sgf);
        fmt::print("{}", serialize_record(read_record(*options), format));
    });
    review->add_flag("--json", options->use_json, "Print JSON");
    review->callback([options] { print_review(read_record(*options), options->use_json); });

    CLI::App* puzzles =
        app.add_subcommand("make-puzzles", "Print proved puzzles from the engine's own games");
    puzzles->add_option("--count", options->puzzle_count, "The maximum number of puzzles")
        ->capture_default_str()
        ->check(CLI::Range(1, 100'000));
    puzzles->add_option("--seed", options->seed, "The random seed of the games")->capture_default_str();
    puzzles->callback([options] { print_puzzles(options->puzzle_count, options->seed); });

    CLI::App* bench = app.add_subcommand("bench-library", "Time My games in a temporary directory");
    bench->add_option("--games", options->game_count, "The number of games to store")
        ->capture_default_str()
        ->check(CLI::Range(1, 1'000'000));
    bench->callback([options] { benchmark_library(options->game_count); });
}

}  // namespace fivefold::cli
