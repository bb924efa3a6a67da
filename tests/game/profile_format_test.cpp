// tests/fixtures/v1/profile/ was written by the first release. It must never be regenerated.

#include <nlohmann/json.hpp>

#include "engine/coach/puzzle_book.hpp"
#include "netcode/client/online_profile.hpp"
#include "tests/game/full_disk.hpp"
#include "tests/game/game_instance.hpp"
#include "tests/game/storage_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold {
namespace {

/// A loaded copy of the fixture.
struct Version1ProfileFixture {
    static std::filesystem::path copy_fixture(const TemporaryDirectory& destination) {
        std::filesystem::copy(get_fixture_path("v1/profile"), destination.get_path());
        return destination.get_path();
    }

    TemporaryDirectory directory;
    GameInstance instance{copy_fixture(directory)};
    Profile& profile = instance.profile;
};

/// Deletes the file first, so that all of its new content comes from the value in memory.
template <class T>
void check_rewritten_file(const std::string& file_name) {
    CAPTURE(file_name);
    const TemporaryDirectory directory;
    const std::string released_text = read_fixture("v1/profile/" + file_name);
    directory.write_file(file_name, released_text);
    DiskWriter writer;
    PersistentValue<T> saved(writer, directory.get_path() / file_name);
    std::filesystem::remove(directory.get_path() / file_name);
    saved.modify([](T& /*value*/) {});
    writer.flush();

    const auto released = nlohmann::json::parse(released_text);
    const auto written = nlohmann::json::parse(directory.read_file(file_name));
    for (const auto& member : released.items()) {
        CHECK(written.at(member.key()).dump() == member.value().dump());
    }
}

TEST_CASE_METHOD(Version1ProfileFixture, "version 1 settings, wins and unfinished game load completely") {
    CHECK(*profile.settings == Settings{.opponent = Opponent::Friend,
                                        .board_size = 19,
                                        .level = Level::Master,
                                        .master_strength = 3,
                                        .color = Color::White,
                                        .theme = ThemeName::Classic,
                                        .is_sound_enabled = false,
                                        .is_motion_reduced = true,
                                        .should_confirm_moves = true,
                                        .is_full_screen = true,
                                        .should_show_threats = true});

    CHECK(profile.wins->by_category.size() == 4);
    CHECK(profile.wins->get_record({Level::Easy, 5}, 15) == WinRecord{1, 9});
    CHECK(profile.wins->get_record({Level::Medium, 5}, 19) == WinRecord{1, 10});
    CHECK(profile.wins->get_record({Level::Hard, 5}, 13) == WinRecord{2, 9});
    CHECK(profile.wins->get_record({Level::Master, 2}, 15) == WinRecord{1, 10});

    CHECK(instance.session.get_match() ==
          LocalMatch{.id = "00000000000000a1",
                     .start_time = Date(std::chrono::seconds(1'800'000'900)),
                     .computer = Difficulty{Level::Master, 3},
                     .state = MatchState(parse_game("g7g8h7", 13), computer_player),
                     .was_assisted = true});
    CHECK(profile.writer.take_notices().empty());
}

TEST_CASE_METHOD(Version1ProfileFixture,
                 "version 1 games load completely, and are written as the same lines") {
    const auto make_date = [](int offset) { return Date(std::chrono::seconds(1'800'000'000 + offset)); };
    const std::deque<StoredGame> expected{
        {"declared", make_date(600), {{"Ann \"A\"", "Bo"}}, 15, "h8h9i9", MatchResult{EndReason::Declared}},
        {"forfeit",
         make_date(500),
         {{"Bo", "Ann"}},
         15,
         "h8h9",
         MatchResult{EndReason::Forfeit, Color::White}},
        {"timeout", make_date(400), {{"Ann", "Bo"}}, 15, "h8", MatchResult{EndReason::Timeout, Color::Black}},
        {"resignation",
         make_date(300),
         {{"Zoë", "小林"}},
         19,
         "j10k11",
         MatchResult{EndReason::Resignation, Color::White}},
        {"full_board",
         make_date(200),
         {},
         5,
         "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5",
         MatchResult{EndReason::FullBoard}},
        {"line",
         make_date(100),
         {{"You", "Computer (Hard)"}},
         13,
         "a1a2b1b2c1c2d1d2e1",
         MatchResult{EndReason::WinningLine, Color::Black}},
        {"unfinished", make_date(0), {}, 15, "h8i9g7", std::nullopt}};
    instance.library.wait_until_loaded();
    CHECK(instance.library.get_games() == expected);
    CHECK(profile.writer.take_notices().empty());

    const TemporaryDirectory output_directory;
    GameLibrary output(profile.writer, output_directory.get_path());
    output.wait_until_loaded();
    std::for_each(expected.rbegin(), expected.rend(),
                  [&](const StoredGame& game) { output.put_game(game.id, game.to_record().value()); });
    output.put_game("deleted", {parse_game("a1"), make_date(700)});
    output.remove_game("deleted");
    profile.writer.flush();
    CHECK(output_directory.read_file("games.jsonl") == read_fixture("v1/profile/games.jsonl"));
}

TEST_CASE_METHOD(Version1ProfileFixture,
                 "version 1 puzzle progress loads completely, under the same puzzle keys") {
    const PersistentValue<coach::PuzzleProgress> progress(profile.writer,
                                                          directory.get_path() / "puzzles.json");
    const auto get_status = [&](std::string_view pos) {
        return progress->statuses.at(coach::get_puzzle_key(parse_game(pos)));
    };
    CHECK(progress->statuses.size() == 3);
    CHECK(get_status("h9l6h3m5l5m4h2m6k7m7m8") == coach::PuzzleStatus::Solved);
    CHECK(get_status("e9e7c5i10d9c9b6d8h9b10a11") == coach::PuzzleStatus::Assisted);
    CHECK(get_status("k6h7m7k7m8m6l5j7k4i7g7") == coach::PuzzleStatus::Unsolved);
    CHECK(coach::PuzzleBook(profile.writer, directory.get_path()).get_grades().front().solved_count == 2);
}

TEST_CASE_METHOD(Version1ProfileFixture, "the version 1 online profile and identity load completely") {
    const net::OnlineProfileStore online(profile.writer, directory.get_path());
    CHECK(online->nickname == "Zoë");
    CHECK(online->servers == std::vector<net::Address>{{"192.0.2.7", 4000}, {"club.example", 15515}});
    CHECK(online.make_target({"club.example", 15515}).fingerprint == std::string(64, 'a'));
    CHECK(online.make_target({"192.0.2.7", 4000}).fingerprint == std::string(64, 'b'));
    CHECK(
        online->running_match ==
        net::RunningMatch{{{"127.0.0.1", 4001}, std::string(64, 'c'), net::Address{"127.0.0.2", 4002}}, 42});
    CHECK(net::load_secret(directory.get_path(), profile.writer) ==
          "7e577e577e577e577e577e577e577e577e577e577e577e577e577e577e577e57");
}

TEST_CASE("each JSON file is still written with its version 1 keys and values") {
    check_rewritten_file<Settings>("settings.json");
    check_rewritten_file<WinRecords>("wins.json");
    check_rewritten_file<UnfinishedMatch>("unfinished.json");
    check_rewritten_file<coach::PuzzleProgress>("puzzles.json");
    check_rewritten_file<net::OnlineProfile>("online.json");
}

TEST_CASE("an identity that could not be saved is retried, and written with its version 1 keys") {
    const TemporaryDirectory directory;
    DiskWriter writer;
    std::string error;
    {
        const FullDisk full_disk;
        CHECK_FALSE(net::load_secret(directory.get_path(), writer));
        writer.flush();
        error = get_save_error_text(writer);
    }
    CHECK(error == "Fivefold cannot save identity.json: File too large.");
    writer.flush();
    const auto written = nlohmann::json::parse(directory.read_file("identity.json"));
    CHECK(written.at("version").get<int>() == 1);
    CHECK(net::load_secret(directory.get_path(), writer) == written.at("secret").get<std::string>());
}

}  // namespace
}  // namespace fivefold
