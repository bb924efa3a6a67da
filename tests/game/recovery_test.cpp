#include <semaphore>

#include "tests/game/full_disk.hpp"
#include "tests/game/game_instance.hpp"
#include "tests/game/storage_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold {
namespace {

using GameList = std::multiset<std::string>;

/// A profile whose unfinished game against the computer is won by e1.
struct OneMoveFromWinFixture {
    OneMoveFromWinFixture() {
        GameInstance instance(directory.get_path());
        instance.session.start_match({.id = "shared", .computer = Difficulty{}});
        instance.play_moves("a1a2b1b2c1c2d1d2");
    }

    GameList list_games_after_restart() const { return GameInstance(directory.get_path()).list_games(); }
    int get_win_count_after_restart() const { return GameInstance(directory.get_path()).get_win_count(); }

    TemporaryDirectory directory;
};

TEST_CASE_METHOD(OneMoveFromWinFixture, "a win is preserved when another instance abandons the same game",
                 "[threads]") {
    GameInstance winner(directory.get_path());
    GameInstance abandoner(directory.get_path());
    const bool is_abandoned_first = GENERATE(false, true);
    if (!is_abandoned_first) {
        winner.play_moves("e1");
    }
    abandoner.session.start_match({.id = "next"});
    abandoner.profile.writer.flush();
    if (is_abandoned_first) {
        winner.play_moves("e1");
    }
    CHECK(list_games_after_restart() == GameList{"line a1a2b1b2c1c2d1d2e1"});
    CHECK(get_win_count_after_restart() == 1);
}

TEST_CASE_METHOD(OneMoveFromWinFixture, "two instances that continue one game differently keep both",
                 "[threads]") {
    GameInstance first(directory.get_path());
    GameInstance second(directory.get_path());
    SECTION("finished") {
        first.play_moves("e1");
        second.play_moves("h8e2");
        CHECK(list_games_after_restart() == GameList{"line a1a2b1b2c1c2d1d2e1", "line a1a2b1b2c1c2d1d2h8e2"});
    }
    SECTION("unfinished, where one's text is a prefix of the other's") {
        first.play_moves("h1");
        second.play_moves("h10");
        second.session.start_match({.id = "next"});
        first.session.start_match({.id = "another"});
        first.profile.writer.flush();
        CHECK(second.list_games() ==
              GameList{"unfinished a1a2b1b2c1c2d1d2h1", "unfinished a1a2b1b2c1c2d1d2h10"});
    }
}

TEST_CASE("two instances that each play a game keep both, once each", "[threads]") {
    const TemporaryDirectory directory;
    {
        GameInstance first(directory.get_path());
        GameInstance second(directory.get_path());
        first.session.start_match({.id = "first"});
        second.session.start_match({.id = "second"});
        first.play_moves("h8");
        second.play_moves("a1");
        first.play_moves("h9h10");
        first.session.undo_turn();
        first.profile.writer.flush();
        second.play_moves("a2");
    }
    CHECK(GameInstance(directory.get_path()).list_games() == GameList{"continue a1a2", "unfinished h8h9"});
    CHECK(GameInstance(directory.get_path()).list_games() == GameList{"continue a1a2", "unfinished h8h9"});
}

TEST_CASE_METHOD(OneMoveFromWinFixture, "a win on a full disk is saved at exit", "[threads]") {
    {
        GameInstance instance(directory.get_path());
        const FullDisk full_disk;
        instance.play_moves("e1");
    }
    CHECK(list_games_after_restart() == GameList{"line a1a2b1b2c1c2d1d2e1"});
    CHECK(get_win_count_after_restart() == 1);
}

TEST_CASE_METHOD(OneMoveFromWinFixture,
                 "a finish that reached only some files is completed once at the next start", "[threads]") {
    const std::filesystem::path blocked_path = directory.get_path() / GENERATE("games.jsonl", "wins.json");
    std::filesystem::create_directory(blocked_path);
    GameInstance(directory.get_path()).play_moves("e1");
    std::filesystem::remove(blocked_path);

    CHECK(list_games_after_restart() == GameList{"line a1a2b1b2c1c2d1d2e1"});
    CHECK(get_win_count_after_restart() == 1);
    CHECK(Profile(directory.get_path()).unfinished->unarchived.empty());
}

TEST_CASE("each time the disk fills, the save error lasts until a timed retry succeeds", "[threads]") {
    const TemporaryDirectory directory;
    std::counting_semaphore<> status_changes(0);
    Profile profile(directory.get_path());
    profile.writer.set_status_callback([&] { status_changes.release(); });
    for (const int size : {13, 19}) {
        std::string error;
        {
            const FullDisk full_disk;
            profile.set_setting(&Settings::board_size, size);
            profile.writer.flush();
            error = get_save_error_text(profile.writer);
        }
        CHECK(error == "Fivefold cannot save settings.json: File too large.");
        REQUIRE(status_changes.try_acquire());
        REQUIRE(status_changes.try_acquire_for(std::chrono::minutes(1)));
        CHECK_FALSE(profile.writer.get_save_error());
        CHECK(Profile(directory.get_path()).settings->board_size == size);
    }
}

TEST_CASE("a partial append is rolled back", "[threads]") {
    const TemporaryDirectory directory;
    GameInstance instance(directory.get_path());
    instance.library.wait_until_loaded();
    {
        const FullDisk full_disk;
        instance.library.put_game("game", {parse_game("h8")});
        instance.profile.writer.flush();
    }
    instance.profile.writer.flush();
    CHECK(instance.list_games() == GameList{"unfinished h8"});
    CHECK(instance.profile.writer.take_notices().empty());
}

}  // namespace
}  // namespace fivefold
