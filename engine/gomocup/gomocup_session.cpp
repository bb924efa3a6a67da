#include "engine/gomocup/gomocup_session.hpp"

#include <cerrno>
#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "engine/gomocup/gomocup_config.hpp"
#include "engine/levels/engine.hpp"

namespace fivefold::engine {
namespace {

/// The protocol has no colours, and freestyle rules are symmetric.
constexpr Color engine_color = Color::Black;
constexpr Color opponent_color = Color::White;

/// Parses exactly `count` comma-separated integers.
template <std::size_t count>
Result<std::array<int, count>> parse_numbers(const std::string& text, std::string_view expected_format) {
    std::istringstream input(text);
    std::array<int, count> numbers{};
    char separator = ',';
    for (std::size_t i = 0; i < count; ++i) {
        if ((i > 0 && !(input >> separator)) || separator != ',' || !(input >> numbers[i])) {
            input.setstate(std::ios::failbit);
        }
    }
    if (!input || input >> separator) {
        return make_error(fmt::format("expected {}, not \"{}\"", expected_format, text));
    }
    return numbers;
}

std::string format_coordinates(Point point) {
    return fmt::format("{},{}", point.x, point.y);
}

Result<> place_stone(Board& board, Point point, Color color) {
    if (!board.contains(point)) {
        return make_error(
            fmt::format("{0} is off the {1}x{1} board", format_coordinates(point), board.size()));
    }
    if (!board.is_free(point)) {
        return make_error(fmt::format("{} already has a stone", format_coordinates(point)));
    }
    board.place_stone(point, color);
    return {};
}

std::string format_search_message(const SearchResult& result) {
    const Score score = result.get_score();
    std::string text = fmt::format(
        "MESSAGE depth {} score {} nodes {} line", result.depth,
        is_mate_score(score) ? fmt::format("{}M{}", is_win(score) ? '+' : '-', get_mate_distance(score))
                             : std::to_string(score),
        result.node_count);
    for (const Point move : result.variations.front().moves) {
        text += ' ' + format_coordinates(move);
    }
    return text + '\n';
}

class GomocupSession {
public:
    GomocupSession(CommandReader& reader, Difficulty difficulty, std::uint64_t seed)
        : reader_(reader), difficulty_(difficulty), random_(seed) {}

    /// Returns the reply, which is empty if the command has none. A failed command changes no state.
    Result<std::string> handle_command(const GomocupCommand& command) {
        const auto& [name, arguments] = command;
        if (name == "info") {
            const GomocupCommand setting = parse_command(arguments).value_or(GomocupCommand{});
            config_.set_value(setting.name, setting.arguments);
            return "";
        }
        if (name == "about") {
            return R"(name="Fivefold", version=")" FIVEFOLD_VERSION R"(", author="The Fivefold project")";
        }
        if (name == "start") {
            return parse_numbers<1>(arguments, "a board size").and_then([&](auto size) {
                return start_game(size[0]);
            });
        }
        if (name == "rectstart") {
            return parse_numbers<2>(arguments, "width,height").and_then([&](auto dimensions) {
                return dimensions[0] == dimensions[1] ? start_game(dimensions[0])
                                                      : make_error("the board must be square");
            });
        }
        if (name == "board") {
            return read_board().and_then([&](const Board& board) { return play_engine_move(board); });
        }
        if (name != "restart" && name != "begin" && name != "turn" && name != "takeback") {
            return fmt::format("UNKNOWN command \"{}\"", name);
        }
        if (!board_) {
            return make_error("START must come first");
        }
        if (name == "restart") {
            return start_game(board_->size());
        }
        if (name == "begin") {
            return play_engine_move(*board_);
        }
        return parse_numbers<2>(arguments, "x,y").and_then([&](auto xy) {
            return command.name == "turn" ? handle_turn({xy[0], xy[1]}) : handle_takeback({xy[0], xy[1]});
        });
    }

private:
    Result<std::string> start_game(int size) {
        if (!is_valid_board_size(size)) {
            return make_error(fmt::format("the board size must be from {} to {}, not {}", min_board_size,
                                          max_board_size, size));
        }
        board_.emplace(size);
        engine_.reset();
        config_.reset_match_clock();
        return "OK";
    }

    /// Reads up to DONE even after an invalid line, so that the remaining lines are not parsed as commands.
    Result<Board> read_board() {
        Result<Board> board =
            board_ ? Result<Board>(Board(board_->size())) : make_error("START must come first");
        while (const auto line = reader_.take_command()) {
            if (line->name == "done") {
                return board;
            }
            if (board) {
                if (const auto added = add_stone(*board, line->name + ' ' + line->arguments); !added) {
                    board = make_error(added.error());
                }
            }
        }
        return make_error("BOARD has no DONE");
    }

    static Result<> add_stone(Board& board, const std::string& line) {
        return parse_numbers<3>(line, "x,y,who").and_then([&](auto numbers) -> Result<> {
            const auto [x, y, owner] = numbers;
            if (owner != 1 && owner != 2) {
                return make_error(fmt::format("a stone belongs to 1 or 2, not {}", owner));
            }
            return place_stone(board, {x, y}, owner == 1 ? engine_color : opponent_color);
        });
    }

    Result<std::string> handle_turn(Point point) {
        Board board = *board_;
        return place_stone(board, point, opponent_color).and_then([&] { return play_engine_move(board); });
    }

    Result<std::string> handle_takeback(Point point) {
        if (!board_->at(point)) {
            return make_error(fmt::format("{} has no stone", format_coordinates(point)));
        }
        board_->remove_stone(point);
        return "OK";
    }

    Result<std::string> play_engine_move(const Board& board) {
        const Time start_time = Clock::now();
        if (const auto validation = config_.validate_values(); !validation) {
            return make_error(validation.error());
        }
        const Position position(board, engine_color);
        if (position.is_full()) {
            return make_error("the board is full");
        }
        if (!engine_ || table_bytes_ != config_.get_table_bytes()) {
            table_bytes_ = config_.get_table_bytes();
            engine_.emplace(table_bytes_);
        }
        SearchLimits limits = config_.get_search_limits();
        limits.stop_token = reader_.get_stop_token();
        const Point move = engine_->choose_move(position, difficulty_, random_, limits);
        board_ = board;
        board_->place_stone(move, engine_color);
        config_.add_elapsed_time(Clock::now() - start_time);
        return (engine_->get_last_result() ? format_search_message(*engine_->get_last_result()) : "") +
               format_coordinates(move);
    }

    CommandReader& reader_;
    Difficulty difficulty_;
    Random random_;
    GomocupConfig config_;
    std::optional<Board> board_;
    std::optional<Engine> engine_;
    std::size_t table_bytes_ = 0;
};

}  // namespace

void run_gomocup_session(CommandReader& commands, std::ostream& replies, Difficulty difficulty,
                         std::uint64_t seed) {
    GomocupSession session(commands, difficulty, seed);
    while (const auto command = commands.take_command()) {
        const auto reply = session.handle_command(*command);
        if (commands.get_stop_token().stop_requested()) {
            return;  // The protocol allows no output after END.
        }
        if (!reply) {
            replies << "ERROR " << reply.error() << std::endl;
        } else if (!reply->empty()) {
            replies << *reply << std::endl;
        }
        if (!replies) {
            throw std::system_error(errno, std::generic_category(), "cannot write a reply");
        }
    }
}

}  // namespace fivefold::engine
