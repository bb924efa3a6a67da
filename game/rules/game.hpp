#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/base/message.hpp"
#include "game/base/result.hpp"
#include "game/rules/board.hpp"

namespace fivefold {

/// Everything that is fixed before the first move and decides which moves are legal and which win.
struct GameConfig {
    int board_size = default_board_size;

    bool operator==(const GameConfig&) const = default;
};

enum class IllegalMoveReason : std::uint8_t { GameOver, OffBoard, Occupied, NotYourTurn };

/// Why `Game::replay` rejected its input.
struct ReplayError {
    int board_size = 0;
    std::optional<IllegalMoveReason> reason;  ///< Empty if `board_size` is out of range.
    int move_number = 0;                      ///< From 1.
    Point point;

    bool operator==(const ReplayError&) const = default;
};

/// A sequence of legal moves of freestyle Gomoku. Unoptimised, since it is the test oracle for the engine.
class Game {
public:
    Game() : Game(GameConfig{}) {}
    /// Requires `is_valid_board_size(config.board_size)`.
    explicit Game(GameConfig config) : config_(config), board_(config.board_size) {}

    /// Validates untrusted `config` and `moves`.
    static Result<Game, ReplayError> replay(GameConfig config, std::span<const Point> moves);

    GameConfig get_config() const { return config_; }
    int get_board_size() const { return config_.board_size; }
    const Board& get_board() const { return board_; }
    const std::vector<Point>& get_moves() const { return moves_; }
    int get_move_count() const { return static_cast<int>(moves_.size()); }
    std::optional<Point> get_last_move() const;
    Color get_color_to_move() const { return get_color_at_ply(moves_.size()); }

    /// Every line that the last move completed.
    const std::vector<Line>& get_winning_lines() const { return winning_lines_; }
    std::optional<Color> get_winner() const { return winner_; }
    bool is_over() const { return winner_ || get_move_count() == board_.size() * board_.size(); }

    Result<void, IllegalMoveReason> check_move(Point point) const;
    bool is_legal_move(Point point) const { return check_move(point).has_value(); }
    /// Requires `is_legal_move(point)`.
    void make_move(Point point);
    /// Requires at least one move.
    void undo_move();

    bool operator==(const Game& other) const { return config_ == other.config_ && moves_ == other.moves_; }

private:
    GameConfig config_;
    Board board_;
    std::vector<Point> moves_;
    std::vector<Line> winning_lines_;
    std::optional<Color> winner_;
};

Message describe(const ReplayError& error);
/// A sentence for each line, such as "Six in a row, horizontal, A13 to F13." Requires a winner.
Message describe_winning_lines(const Game& game);

}  // namespace fivefold
