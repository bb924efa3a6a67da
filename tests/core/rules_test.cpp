#include "game/rules/game.hpp"
#include "tests/support/catch.hpp"

namespace fivefold {
namespace {

std::string format_winning_lines(const Game& game) {
    return describe_winning_lines(game).format_english();
}

TEST_CASE("five in a row wins at every position and in every move order") {
    for (int size = min_board_size; size <= max_board_size; ++size) {
        int mismatch_count = 0;
        for (const Point first : Board(size).get_points()) {
            for (const Point direction : line_directions) {
                const Line line{first, direction, winning_length};
                if (!is_on_board(line.get_last_point(), size)) {
                    continue;
                }
                Board board(size);
                for (const Point point : line.get_points()) {
                    mismatch_count +=
                        static_cast<int>(point != line.get_last_point() &&
                                         !board.find_winning_lines(point, Color::Black).empty());
                    board.place_stone(point, Color::Black);
                }
                for (const Point point : line.get_points()) {
                    mismatch_count +=
                        static_cast<int>(board.find_winning_lines(point, Color::Black) != std::vector{line});
                }
            }
        }
        CAPTURE(size);
        CHECK(mismatch_count == 0);
    }
}

TEST_CASE("no line wraps around an edge") {
    for (int size = min_board_size; size <= max_board_size; ++size) {
        int wrapped_line_count = 0;
        for (const Point first : Board(size).get_points()) {
            for (const int stride : {1, size - 1, size + 1}) {
                const int begin = first.y * size + first.x;
                const int end = begin + 4 * stride;
                if (end >= size * size || std::abs(end % size - first.x) == 4) {
                    continue;
                }
                Board board(size);
                for (int cell = begin; cell <= end; cell += stride) {
                    board.place_stone({cell % size, cell / size}, Color::Black);
                }
                wrapped_line_count += static_cast<int>(board.find_winning_lines(first, Color::Black).size());
            }
        }
        CAPTURE(size);
        CHECK(wrapped_line_count == 0);
    }
}

TEST_CASE("a stone that joins two runs wins with the whole line") {
    const Game six = parse_game("a13 a1 b13 c1 c13 e1 e13 g1 f13 i1 d13");
    CHECK(six.get_winner() == Color::Black);
    CHECK(format_winning_lines(six) == "Six in a row, horizontal, A13 to F13.");
    CHECK(format_winning_lines(parse_game("i1 a1 i2 c1 i3 e1 i5 g1 i6 k1 i7 m1 i4")) ==
          "Seven in a row, vertical, I1 to I7.");
}

TEST_CASE("a stone that completes two lines reports both") {
    const Game game = parse_game("d8 a1 e8 c1 f8 e1 g8 g1 d12 i1 e11 k1 f10 m1 g9 o1 h8");
    CHECK(format_winning_lines(game) ==
          "Five in a row, horizontal, D8 to H8. Five in a row, diagonal, D12 to H8.");
}

TEST_CASE("a win ends the game, and undo_move resumes it") {
    Game game = parse_game("a1 a2 b1 b2 c1 c2 d1 d2 o15 e2");
    CHECK(game.get_winner() == Color::White);
    CHECK_FALSE(game.is_legal_move(parse_point("e1")));
    game.undo_move();
    CHECK(game.get_color_to_move() == Color::White);
    CHECK(game.is_legal_move(parse_point("e2")));
}

TEST_CASE("a full board without a line is drawn") {
    const Game game = parse_game("a1c1b1d1e1a2 c2b2d2e2 a3c3b3d3e3a4 c4b4d4e4 a5c5b5d5e5", 5);
    CHECK(game.is_over());
    CHECK_FALSE(game.get_winner());
}

TEST_CASE("replay rejects invalid input with the cause") {
    const auto format_error = [](std::string_view pos, int board_size = default_board_size) {
        const auto game = Game::replay({board_size}, parse_pos_moves(pos, default_board_size).value());
        return describe(game.error()).format_english();
    };
    CHECK(format_error("h8 h8") == "Move 2 is on a stone, at H8.");
    CHECK(format_error("h8 p8") == "Move 2 is off the 15×15 board.");
    CHECK(format_error("h8", 21) == "The board size must be from 5 to 20, not 21.");
    CHECK(format_error("a1a2b1b2c1c2d1d2e1e2") == "Play goes on after a winning line at move 9.");
}

}  // namespace
}  // namespace fivefold
