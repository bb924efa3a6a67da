#include <algorithm>
#include <random>
#include <set>

#include <sys/stat.h>

#include "game/storage/record_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold {
namespace {

using namespace std::string_literals;

std::string format_english(const auto& value) {
    return describe(value).format_english();
}

ImportedRecord require_record(std::string_view text) {
    const auto result = parse_record(text);
    INFO(text.substr(0, 200));
    REQUIRE((result ? "" : format_english(result.error())) == ""s);
    return *result;
}

std::string get_pos_text(std::string_view text) {
    const Game game = require_record(text).record.game;
    return to_pos_text(game.get_moves(), game.get_board_size());
}

std::string get_error_text(std::string_view text) {
    const auto result = parse_record(text);
    return result ? "no error" : format_english(result.error());
}

Game make_random_game(std::mt19937& random) {
    Game game(GameConfig{std::uniform_int_distribution(min_board_size, max_board_size)(random)});
    std::vector<Point> points = game.get_board().get_points();
    std::shuffle(points.begin(), points.end(), random);
    const int length = 1 + static_cast<int>(random() % 400);
    while (!game.is_over() && game.get_move_count() < length) {
        game.make_move(points[game.get_move_count()]);
    }
    return game;
}

std::string replace_all(std::string text, char from, const std::string& to) {
    for (std::size_t offset = 0; (offset = text.find(from, offset)) != std::string::npos;
         offset += to.size()) {
        text.replace(offset, 1, to);
    }
    return text;
}

TEST_CASE("random games round-trip through all three formats") {
    std::mt19937 random(5);
    for (int round = 0; round < 200; ++round) {
        const Game game = make_random_game(random);
        const GameRecord record{.game = game, .result = get_board_result(game)};
        for (const auto format : {RecordFormat::Sgf, RecordFormat::Psq, RecordFormat::Pos}) {
            const int default_size = format == RecordFormat::Pos ? game.get_board_size() : default_board_size;
            const ImportedRecord reparsed =
                parse_record(serialize_record(record, format), default_size).value();
            CHECK(reparsed.record == record);
            CHECK(reparsed.notices.empty());
        }
    }
}

TEST_CASE("player names that contain format syntax round-trip") {
    const std::string name =
        GENERATE("a];B[aa]C[", "back\\", "(;W[hh])", "8,8,120", "-1", "2,League", "bot.zip", "李\\]雷",
                 "Zoë: 100%", "", "1", "2", "homo-1", "homo-ludens");
    const auto format = GENERATE(RecordFormat::Sgf, RecordFormat::Psq);
    const GameRecord record{.game = parse_game("h8 i9"), .player_names = {{name, "Bo"}}};
    CHECK(require_record(serialize_record(record, format)).record == record);
}

TEST_CASE("a psq export marks both players as humans for Piskvork") {
    GameRecord record{.game = parse_game("h8 i9")};
    CHECK(serialize_record(record, RecordFormat::Psq) ==
          "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\n-1\r\n");
    record.player_names[Color::Black] = "You";
    CHECK(serialize_record(record, RecordFormat::Psq) ==
          "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\nhomo-You\r\nhomo-2\r\n-1\r\n");
}

TEST_CASE("Piskvork's placeholder for a human parses as an empty name") {
    CHECK(require_record("Piskvorky 15x15, 7:0, 0\n8,8,0\npbrain-one.exe\nhomo-2\n0\n").record.player_names ==
          PerColor<std::string>{{"pbrain-one", ""}});
}

TEST_CASE("a psq exported by version 0.1.0 keeps its moves and names") {
    const GameRecord record = require_record(read_fixture("v1/records/named_players.psq")).record;
    CHECK(record.game == parse_game("h8 i9 g7"));
    CHECK(record.player_names == PerColor<std::string>{{"homo-ludens", "bot.zip"}});
}

TEST_CASE("a line break in a name cannot add a move") {
    const GameRecord record{.game = parse_game("h8"), .player_names = {{"Ann\n1,1,0", "Bo"}}};
    const GameRecord reparsed = require_record(serialize_record(record, RecordFormat::Psq)).record;
    CHECK(reparsed.game == record.game);
    CHECK(reparsed.player_names[Color::Black] == "Ann 1,1,0");
}

TEST_CASE("SGF round-trips the date and the result") {
    const MatchResult result = GENERATE(
        MatchResult{EndReason::Resignation, Color::White}, MatchResult{EndReason::Timeout, Color::Black},
        MatchResult{EndReason::Forfeit, Color::Black}, MatchResult{EndReason::Declared, {}});
    const Date date(std::chrono::seconds(1'800'000'000));
    const GameRecord reparsed =
        require_record(
            serialize_record({.game = parse_game("h8"), .date = date, .result = result}, RecordFormat::Sgf))
            .record;
    CHECK(reparsed.result == result);
    CHECK(format_date(reparsed.date.value_or(Date())) == format_date(date));
}

TEST_CASE("a result message names the winner and the move count") {
    const PerColor<std::string> names{{"Solid", "Ring"}};
    CHECK(describe(MatchResult{EndReason::WinningLine, Color::Black}, 25, names).format_english() ==
          "Solid won in 25 moves");
    CHECK(describe(MatchResult{EndReason::Timeout, Color::White}, 1, names).format_english() ==
          "Ring won on time after 1 move");
    CHECK(describe(MatchResult{EndReason::FullBoard, {}}, 225, names).format_english() ==
          "Drawn after 225 moves");
    CHECK(describe(MatchResult{EndReason::Aborted}, 1, names).format_english() == "Unfinished after 1 move");
    CHECK(describe(std::nullopt, 4, names).format_english() == "Unfinished after 4 moves");
}

TEST_CASE("encoding, line endings and blank lines do not affect parsing") {
    const std::string original = GENERATE("(;GM[4]SZ[15]\n;B[hh]\n;W[ig]\n;B[gi])\n", "h8\ni9\ng7\n",
                                          "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,4\n7,9,12\n-1\n");
    std::string utf16 = "\xFF\xFE";
    for (const char character : original) {
        utf16 += {character, '\0'};
    }
    for (const std::string& text :
         {original, "\xEF\xBB\xBF" + original, utf16, replace_all(original, '\n', "\r\n"),
          replace_all(original, '\n', "\r"), "\n \n" + replace_all(original, '\n', " \n\n"),
          original.substr(0, original.size() - 1)}) {
        CHECK(get_pos_text(text) == "h8i9g7");
        CHECK(require_record(text).notices.empty());
    }
}

TEST_CASE("pos text accepts move numbers and separators, and locates errors") {
    CHECK(get_pos_text("1. H8 I9\n2. G7") == "h8i9g7");
    CHECK(get_pos_text("1) h8, 2) i9;\xC2\xA0g7") == "h8i9g7");
    CHECK(parse_record("t20a1", 20).value().record.game.get_moves() == std::vector<Point>{{19, 0}, {0, 19}});
    CHECK_THAT(get_error_text("h8 i9 g"), contains_text("Move 3 is not a point such as h8 (at character 7)"));
    CHECK_THAT(get_error_text("h8 t20 g7"), contains_text("Move 2 is off the 15×15 board"));
    CHECK_THAT(get_error_text("x86"), contains_text("Move 1 is off"));
    CHECK(get_error_text("Dear Ann,") == "It does not start like a game in SGF, psq or pos text.");
    CHECK(get_error_text(" \n") == "There is no game in it.");
}

TEST_CASE("SGF accepts unknown properties, variations and setup stones") {
    CHECK(get_pos_text("(;GM[1]KM[0.0]HA[0];B[hh];;W[ig]LB[aa:x]XY[p][q];)") == "h8i9");
    CHECK(get_pos_text("From a friend (enjoy):\n( ;GM[5];B [hh]C[a \\] ;W[aa) ]; White[ig])") == "h8i9");
    CHECK(get_pos_text("(;SZ[19:19];B[jj](;W[ji](;)(;B[aa]))(;W[bb];W[]))(;B[cc])") == "j10j11");
    CHECK(get_pos_text("(;SZ[20];B[tt])") == "t1");
    CHECK(get_pos_text("(;AB[hh:ih]AW[aa];W[bb];B[cc])") == "h8a15i8b14c13");
    CHECK(format_date(require_record("(;DT[2024年04月25日];B[hh])").record.date.value_or(Date())) ==
          "2024-04-25");
}

TEST_CASE("SGF in a legacy or unknown character set is imported") {
    CHECK(get_pos_text("(;CA[UTF-8]C[\xB0\x5D\xB0\xA1];B[hh]C[\xB0\x5C];W[ig]C[\xB0\x5D];B[gi])") ==
          "h8i9g7");
    CHECK(get_pos_text("(;CA[none such]PB[\xFF];B[hh])") == "h8");
    CHECK(require_record("(;CA[gb2312]PB[\xC0\xEE]PW[雷];B[hh])").record.player_names ==
          PerColor<std::string>{{"李", "雷"}});
    CHECK(require_record("(;PB[Zo\xEB];B[hh])").record.player_names[Color::Black] == "Zoë");
}

TEST_CASE("a game that White starts is imported with the colours swapped") {
    const ImportedRecord game = require_record("(;PB[Ann]PW[Bo]RE[W+R];W[hh];B[ig])");
    CHECK(game.record.player_names[Color::Black] == "Bo");
    CHECK(game.record.result == MatchResult{EndReason::Resignation, Color::Black});
    CHECK_THAT(format_english(game.notices.at(0)), contains_text("swapped"));
}

TEST_CASE("an invalid record is rejected with its cause and location") {
    CHECK(get_error_text("(;GM[4]\nKM[6.5];B[hh])") ==
          "This is a game of Go, since it has komi. See line 2, column 3.");
    CHECK_THAT(get_error_text("(;HA[2]AB[dd][pp]SZ[19];W[hh])"), contains_text("it has a handicap"));
    CHECK_THAT(get_error_text("(;B[hh];W[];B[ii])"), contains_text("move 2 is a pass"));
    CHECK_THAT(get_error_text("(;SZ[19];B[hh];W[tt])"), contains_text("move 2 is a pass"));
    CHECK_THAT(get_error_text("(;B[hh];W[ig];B[ig];W[aa])"),
               contains_text("Go, since move 3 plays I9 again"));
    CHECK_THAT(get_error_text("(;SZ[21];B[hh])"), contains_text("from 5 to 20, not 21"));
    CHECK_THAT(get_error_text("(;SZ[15:19])"), contains_text("square"));
    CHECK_THAT(get_error_text("(;B[hh];B[ii])"), contains_text("move 2 is Black's, out of turn"));
    CHECK_THAT(get_error_text("(;AB[aa][bb][cc]AW[dd])"), contains_text("3 black and 1 white"));
    CHECK_THAT(get_error_text("(;B[hh];AE[hh];W[ii])"), contains_text("taken off"));
    CHECK_THAT(get_error_text("(;B[hh];W[h8])"), contains_text("Move 2 is not a point"));
    CHECK_THAT(get_error_text("Piskvorky 30x30, 1:1, 0\n1,1,0\n-1\n"), contains_text("not 30"));
    CHECK_THAT(get_error_text("Piskvorky 15x20, 1:1, 0\n"), contains_text("not square"));
    CHECK_THAT(get_error_text("Piskvorky 15x15\n8,8,0\n\n9;9\n7,7,0\n-1\n"),
               contains_text("Line 4 is not a move"));
    CHECK_THAT(
        get_error_text("a1a2 b1b2 c1c2 e1e3 f1f2 d1 h8"),
        contains_text(
            "at move 11, so the game was played under another rule. Six in a row, horizontal, A1 to F1."));
}

TEST_CASE("an illegal last move is imported as a forfeit") {
    const std::string last = GENERATE("8,8,5", "-1,0,5", "-1,0", "16,1,0");
    const ImportedRecord game = require_record("Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n" + last +
                                               "\r\nONE.zip\r\ntwo.EXE\r\n-1\r\n1,League\r\n");
    CHECK(game.record.game == parse_game("h8"));
    CHECK(game.record.player_names == PerColor<std::string>{{"ONE", "two"}});
    CHECK(game.record.result == MatchResult{EndReason::Forfeit, Color::Black});
    CHECK_THAT(format_english(game.notices.at(0)), contains_text("Move 2 is"));
}

TEST_CASE("psq moves after an illegal move are omitted") {
    const ImportedRecord game = require_record("Piskvorky 15x15, 11:11, 0\n8,8,0\n-1,0,6\n9,9,2\n-1\n");
    CHECK(game.record.game == parse_game("h8"));
    CHECK(game.notices.size() == 2);
}

TEST_CASE("truncation within the moves is always reported") {
    const GameRecord record{.game = parse_game("h8 i9 l3 m2")};
    const std::string sgf = serialize_record(record, RecordFormat::Sgf);
    for (std::size_t length = 2; length <= sgf.rfind(')'); ++length) {
        CHECK_THAT(get_error_text(sgf.substr(0, length)), contains_text("cut off"));
    }
    const std::string psq = serialize_record(record, RecordFormat::Psq);
    for (std::size_t length = psq.find(','); length <= psq.rfind('-'); ++length) {
        const auto truncated = parse_record(psq.substr(0, length));
        CHECK_THAT(truncated ? format_english(truncated->notices.at(0)) : format_english(truncated.error()),
                   contains_text("cut off"));
    }
}

TEST_CASE("size and nesting are limited") {
    const auto make_nested_sgf = [](int depth) {
        return replace_all(std::string(depth, '('), '(', "(;") + std::string(depth, ')');
    };
    CHECK(get_pos_text(make_nested_sgf(max_sgf_nesting)).empty());
    CHECK_THAT(get_error_text(make_nested_sgf(max_sgf_nesting + 1)),
               contains_text("nested more than 10000 deep"));
    CHECK_THAT(get_error_text(std::string(max_record_bytes + 1, ' ')), contains_text("16 MiB"));
    CHECK_THAT(get_error_text(replace_all(std::string(500, 'a'), 'a', "a1")),
               contains_text("more moves than any board"));
}

TEST_CASE("an export overwrites only with OverwritePolicy::Replace") {
    const TemporaryDirectory directory;
    const auto path = directory.get_path() / "my game.SGF";
    const GameRecord record{.game = parse_game("h8 i9")};
    directory.write_file("my game.SGF", "original");
    CHECK(get_format_from_extension(path) == RecordFormat::Sgf);
    CHECK(write_record_file(record, RecordFormat::Sgf, path, OverwritePolicy::KeepExisting) ==
          ExportStatus::AlreadyExists);
    CHECK(directory.read_file("my game.SGF") == "original");

    constexpr auto shared_with_group = std::filesystem::perms(0664);
    std::filesystem::permissions(path, shared_with_group);
    CHECK(write_record_file(record, RecordFormat::Sgf, path, OverwritePolicy::Replace) ==
          ExportStatus::Written);
    CHECK(read_regular_record_file(path).value().record == record);
    CHECK(std::filesystem::status(path).permissions() == shared_with_group);
    CHECK_THAT(
        format_english(write_record_file(record, RecordFormat::Sgf, directory.get_path() / "no/such.sgf",
                                         OverwritePolicy::KeepExisting)
                           .error()),
        contains_text("No such file"));
}

TEST_CASE("an import error names the file and the cause") {
    const TemporaryDirectory directory;
    const auto path = directory.get_path() / "game.sgf";
    const auto get_import_error_text = [&] { return format_english(read_regular_record_file(path).error()); };
    const std::string prefix = "Cannot open " + path.string();
    CHECK(get_import_error_text() == prefix + ": No such file or directory.");
    REQUIRE(::mkfifo(path.c_str(), S_IRUSR) == 0);
    CHECK(get_import_error_text() == prefix + ". It is not a plain file.");
    std::filesystem::remove(path);
    directory.write_file("game.sgf", std::string(max_record_bytes + 1, ' '));
    CHECK(get_import_error_text() == prefix + ". The text is over the limit of 16 MiB.");
}

TEST_CASE("each kind of record error has a distinct, whole sentence") {
    std::set<std::string> texts;
    for (int index = 0; index <= static_cast<int>(RecordError::Kind::SgfSetupUnbalanced); ++index) {
        const std::string text = format_english(RecordError{static_cast<RecordError::Kind>(index)});
        CAPTURE(text);
        CHECK(text.ends_with('.'));
        CHECK(texts.insert(text).second);
    }
}

TEST_CASE("a suggested file name is sanitized, and pos text supports only 15×15") {
    CHECK(suggest_file_name({.player_names = {{"../a", "b:\n*"}}}, RecordFormat::Psq) ==
          "Gomoku .._a vs b_ _.psq");
    const auto get_name_at_minute = [](int minute) {
        return suggest_file_name({.date = Date(std::chrono::minutes(minute))}, RecordFormat::Sgf);
    };
    CHECK(get_name_at_minute(1) != get_name_at_minute(2));
    CHECK(get_supported_formats(15).size() == 3);
    CHECK(get_supported_formats(19) == std::vector{RecordFormat::Sgf, RecordFormat::Psq});
}

}  // namespace
}  // namespace fivefold
