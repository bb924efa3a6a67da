#include "engine/training/self_play.hpp"

#include <iterator>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "game/records/pos_text.hpp"

namespace fivefold::engine {
namespace {

constexpr std::string_view training_format_version = "v1";
/// Longer games are adjudicated as draws: nearly all end drawn, and their late moves add no signal.
constexpr int max_training_game_length = 120;

Game generate_random_opening(int size, Random& random) {
    const int stone_count = 3 + get_random_below(random, 6);
    const int radius = 2 + get_random_below(random, 3);
    const Point center{2 + get_random_below(random, size - 4), 2 + get_random_below(random, size - 4)};
    Game game(GameConfig{size});
    while (game.get_move_count() < stone_count) {
        const Point point = center + Point{get_random_below(random, 2 * radius + 1) - radius,
                                           get_random_below(random, 2 * radius + 1) - radius};
        if (game.is_legal_move(point)) {
            game.make_move(point);
        }
    }
    return game;
}

Result<TrainingGame> parse_training_game(const std::string& line) {
    std::istringstream stream(line);
    std::string line_version;
    int size = 0;
    std::string moves;
    if (!(stream >> line_version >> size >> moves) || line_version != training_format_version ||
        !is_valid_board_size(size)) {
        return make_error(
            fmt::format("it does not start with {}, a board size and moves", training_format_version));
    }
    const std::vector<Score> scores(std::istream_iterator<Score>(stream), {});
    const auto game = parse_pos_game(moves, size);
    if (!game) {
        return make_error(describe(game.error()).format_english());
    }
    stream.clear();
    if (std::string terminator;
        !(stream >> terminator) || terminator != "." || std::ssize(scores) > game->get_move_count()) {
        return make_error("it does not end with at most one score per move and the terminator \".\"");
    }
    return TrainingGame{*game, scores};
}

}  // namespace

LevelMatchResult play_level_match(const LevelMatchConfig& config) {
    LevelMatchResult result;
    Random random(config.seed);
    for (int game_index = 0; game_index < config.game_count; ++game_index) {
        const Color player_color = get_color_at_ply(game_index);
        std::array<Engine, 2> engines;
        Game game(GameConfig{config.board_size});
        while (!game.is_over()) {
            const bool is_player_turn = game.get_color_to_move() == player_color;
            const Difficulty difficulty = is_player_turn ? config.player : config.opponent;
            const Time start_time = Clock::now();
            game.make_move(engines[is_player_turn ? 0 : 1].choose_move(Position(game), difficulty, random,
                                                                       config.limits));
            if (is_player_turn) {
                result.move_times.push_back(Clock::now() - start_time);
            }
        }
        ++(game.get_winner() == player_color ? result.win_count
           : game.get_winner()               ? result.loss_count
                                             : result.draw_count);
    }
    return result;
}

Game generate_balanced_opening(int size, Random& random, Searcher& searcher, std::uint64_t node_count,
                               Score max_score) {
    while (true) {
        Game game = generate_random_opening(size, random);
        const Position position(game);
        const auto is_balanced = [&](std::uint64_t search_node_count, Score score_limit) {
            const SearchResult result =
                searcher.search(position, {.soft_nodes_per_thread = search_node_count});
            return std::abs(result.get_score()) <= score_limit;
        };
        // A shallow search rejects most openings cheaply.
        if (is_balanced(node_count / 8, max_score + 50) && is_balanced(node_count, max_score)) {
            return game;
        }
    }
}

TrainingGame play_training_game(int size, std::uint64_t node_count, Random& random, Searcher& searcher) {
    TrainingGame record{generate_balanced_opening(size, random, searcher, node_count, 250)};
    Position position(record.game);
    while (!record.game.is_over() && record.game.get_move_count() < max_training_game_length) {
        const SearchResult result = searcher.search(position, {.soft_nodes_per_thread = node_count},
                                                    {.max_root_noise = 5, .seed = random()});
        record.scores.push_back(result.get_score());
        record.game.make_move(result.get_best_move());
        position.make_move(to_cell(result.get_best_move()));
    }
    return record;
}

std::string serialize_training_game(const TrainingGame& game) {
    return fmt::format("{} {} {} {} .\n", training_format_version, game.game.get_board_size(),
                       to_pos_text(game.game), fmt::join(game.scores, " "));
}

Result<std::vector<TrainingGame>> read_training_games(std::istream& lines) {
    std::vector<TrainingGame> games;
    int line_number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++line_number;
        if (line.find('.') == std::string::npos) {
            continue;
        }
        auto game = parse_training_game(line);
        if (!game) {
            return make_error(fmt::format("line {}: {}", line_number, game.error()));
        }
        games.push_back(std::move(*game));
    }
    return games;
}

}  // namespace fivefold::engine
