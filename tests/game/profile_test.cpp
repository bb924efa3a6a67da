#include "game/session/profile.hpp"

#include "tests/game/full_disk.hpp"
#include "tests/game/storage_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold {
namespace {

void add_win(Profile& profile, int move_count = 21) {
    profile.wins.modify([move_count](WinRecords& records) { records.add_win({}, 15, move_count); });
}

TEST_CASE("settings persist in a private directory that is created on demand", "[threads]") {
    const TemporaryDirectory directory;
    const auto path = directory.get_path() / "not yet" / "made";
    Profile(path).set_setting(&Settings::theme, ThemeName::Classic);
    CHECK(*Profile(path).settings == Settings{.theme = ThemeName::Classic});
    CHECK(std::filesystem::status(path).permissions() == std::filesystem::perms::owner_all);
    CHECK(std::filesystem::status(path.parent_path()).permissions() == std::filesystem::perms::owner_all);
}

TEST_CASE("a byte order mark and CR LF do not affect parsing", "[threads]") {
    const TemporaryDirectory directory;
    directory.write_file("settings.json", "\xEF\xBB\xBF{\r\n\"version\": 1,\r\n\"size\": 13\r\n}\r\n");
    CHECK(*Profile(directory.get_path()).settings == Settings{.board_size = 13});
}

TEST_CASE("a corrupt file is renamed to an unused path, with a notice", "[threads]") {
    const std::string corrupt_text = GENERATE(
        as<std::string>{}, "", R"({"version": 1, "rec)", "[]", R"({"records": []})",
        R"({"version": 1, "records": 3})",
        R"({"version": 1, "records": [{"level": "easy", "strength": 5, "size": 99, "wins": 1, "fewest_moves": 9}]})");
    const TemporaryDirectory directory;
    directory.write_file("wins.json.damaged", "an earlier one");
    directory.write_file("wins.json", corrupt_text);
    Profile profile(directory.get_path());
    add_win(profile);
    CHECK_THAT(take_notice_text(profile.writer), contains_text("wins.json was damaged"));
    CHECK(directory.read_file("wins.json.damaged") == "an earlier one");
    CHECK(directory.read_file("wins.json.damaged-2") == corrupt_text);
    CHECK(Profile(directory.get_path()).wins->get_record({}, 15).win_count == 1);
}

TEST_CASE("a file nested more than 32 deep is corrupt, and brackets in a string do not count", "[threads]") {
    const std::size_t array_count = GENERATE(31, 32, 1'000'000);
    const TemporaryDirectory directory;
    directory.write_file("settings.json", R"({"version": 1, "size": 13, "text": "\"[[\\", "nested": )" +
                                              std::string(array_count, '[') + std::string(array_count, ']') +
                                              '}');
    const bool is_damaged = array_count > 31;
    CHECK(Profile(directory.get_path()).settings->board_size == (is_damaged ? 15 : 13));
    CHECK(std::filesystem::exists(directory.get_path() / "settings.json.damaged") == is_damaged);
}

TEST_CASE("an unfinished game with an illegal move is corrupt", "[threads]") {
    const TemporaryDirectory directory;
    directory.write_file("unfinished.json", R"({"version": 1, "match": {"id": "a", "started": 0, "size": 15,
        "moves": "h8h8", "helped": false, "computer": null}})");
    Profile profile(directory.get_path());
    CHECK_FALSE(profile.unfinished->match);
    CHECK_THAT(take_notice_text(profile.writer), contains_text("unfinished.json was damaged"));
}

TEST_CASE("a file from a newer version is not overwritten", "[threads]") {
    const TemporaryDirectory directory;
    const std::string newer = R"({"version": 2, "trophies": []})";
    directory.write_file("wins.json", newer);
    Profile profile(directory.get_path());
    add_win(profile);
    CHECK_THAT(take_notice_text(profile.writer), contains_text("newer Fivefold"));
    CHECK(get_save_error_text(profile.writer) ==
          "Fivefold cannot save wins.json: it is from a newer Fivefold.");
    CHECK(directory.read_file("wins.json") == newer);
    CHECK(profile.wins->get_record({}, 15).win_count == 1);
}

TEST_CASE("a file over the size limit is not overwritten, and both errors name the limit", "[threads]") {
    const TemporaryDirectory directory;
    directory.write_file("wins.json", std::string(max_json_file_bytes + 1, ' '));
    Profile profile(directory.get_path());
    add_win(profile);
    CHECK_THAT(take_notice_text(profile.writer),
               contains_text("wins.json: the file is over the limit of 4 MiB. It is left alone"));
    CHECK(get_save_error_text(profile.writer) ==
          "Fivefold cannot save wins.json: the file is over the limit of 4 MiB.");
    CHECK(std::filesystem::file_size(directory.get_path() / "wins.json") == max_json_file_bytes + 1);
}

TEST_CASE("a win on a full disk reports an error, preserves the file, and is saved later", "[threads]") {
    const TemporaryDirectory directory;
    Profile profile(directory.get_path());
    add_win(profile);
    profile.writer.flush();
    std::string error;
    int stored_win_count = 0;
    {
        const FullDisk full_disk;
        add_win(profile);
        profile.writer.flush();
        error = get_save_error_text(profile.writer);
        stored_win_count = Profile(directory.get_path()).wins->get_record({}, 15).win_count;
    }
    CHECK_THAT(error, contains_text("cannot save"));
    CHECK_THAT(error, !contains_text("MiB"));  // The write failed with EFBIG, but not at Fivefold's limit.
    CHECK(stored_win_count == 1);

    add_win(profile);
    profile.writer.flush();
    CHECK(Profile(directory.get_path()).wins->get_record({}, 15).win_count == 3);
}

TEST_CASE("two concurrent instances lose no win", "[threads]") {
    const TemporaryDirectory directory;
    {
        Profile first(directory.get_path());
        Profile second(directory.get_path());
        for (int i = 0; i < 10; ++i) {
            add_win(first, 30);
            add_win(second, 11);
        }
    }
    CHECK(Profile(directory.get_path()).wins->get_record({}, 15) == WinRecord{20, 11});
}

}  // namespace
}  // namespace fivefold
