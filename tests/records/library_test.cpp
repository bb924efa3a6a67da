#include <semaphore>
#include <thread>

#include <sys/inotify.h>
#include <unistd.h>

#include "game/platform/file_descriptor_posix.hpp"
#include "game/storage/game_library.hpp"
#include "tests/game/storage_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold {
namespace {

/// The storage of one game process.
struct LibraryInstance {
    explicit LibraryInstance(const std::filesystem::path& profile) : library(writer, profile) {
        wait_until_idle();
    }

    void wait_until_idle() {
        writer.flush();
        library.wait_until_loaded();
    }

    std::string get_ids() const {
        std::string text;
        for (const StoredGame& game : library.get_games()) {
            text += game.id;
        }
        return text;
    }

    DiskWriter writer;
    GameLibrary library;
};

GameRecord make_record(int hour, std::string_view pos = "h8 i9") {
    return {parse_game(pos, 19),
            Date(std::chrono::hours(hour)),
            {{"Zoë \"Z\"\n", "Bo"}},
            MatchResult{EndReason::Timeout, Color::White}};
}

void store_three_games(const TemporaryDirectory& directory) {
    LibraryInstance instance(directory.get_path());
    instance.library.put_game("a", make_record(1));
    instance.library.put_game("b", make_record(2));
    instance.library.put_game("c", make_record(3));
}

TEST_CASE("games are listed newest first, replaced by id and deleted, now and after a restart", "[threads]") {
    const TemporaryDirectory directory;
    {
        LibraryInstance instance(directory.get_path());
        instance.library.put_game("b", make_record(2));
        instance.library.put_game("secret", make_record(5));
        instance.library.put_game("a", make_record(1));
        instance.library.put_game("c", make_record(3));
        instance.library.put_game("a", make_record(4, "h8 i9 j10"));
        instance.library.remove_game("secret");
        instance.library.remove_game("unknown");
        CHECK(instance.get_ids() == "acb");
    }
    LibraryInstance restarted(directory.get_path());
    CHECK(restarted.get_ids() == "acb");
    CHECK(restarted.library.get_games()[0].get_move_count() == 3);
    CHECK(restarted.library.get_games()[0].to_record() == make_record(4, "h8 i9 j10"));
    CHECK(restarted.writer.take_notices().empty());
    CHECK_THAT(directory.read_file("games.jsonl"), !contains_text("secret"));
}

TEST_CASE("loaded games with equal dates are replaced and deleted by id", "[threads]") {
    const TemporaryDirectory directory;
    for (const char* id : {"c", "a", "d", "b"}) {
        LibraryInstance(directory.get_path()).library.put_game(id, make_record(1));
    }
    LibraryInstance instance(directory.get_path());
    instance.library.put_game("b", make_record(2));
    instance.library.remove_game("c");
    CHECK(instance.get_ids() == "bda");
    instance.library.remove_game("b");
    instance.library.put_game("c", make_record(0));
    CHECK(instance.get_ids() == "dac");
}

TEST_CASE("changes made while the list loads are kept", "[threads]") {
    const TemporaryDirectory directory;
    store_three_games(directory);
    LibraryInstance instance(directory.get_path());
    instance.library.reload();
    instance.library.remove_game("b");
    instance.library.put_game("d", make_record(4));
    instance.wait_until_idle();
    CHECK(instance.get_ids() == "dca");
}

TEST_CASE("two instances that append and compact concurrently lose no game", "[threads]") {
    const TemporaryDirectory directory;
    const auto store_games = [&](const std::string& prefix) {
        LibraryInstance instance(directory.get_path());
        for (int game = 0; game < 20; ++game) {
            instance.library.put_game(prefix + std::to_string(game), make_record(game));
            instance.library.remove_game("gone");
            instance.library.reload();
            instance.library.wait_until_loaded();
        }
    };
    {
        const std::jthread first(store_games, "x");
        const std::jthread second(store_games, "y");
    }
    CHECK(LibraryInstance(directory.get_path()).library.get_games().size() == 40);
}

TEST_CASE("a torn or corrupt line loses one game, and the file is backed up", "[threads]") {
    const TemporaryDirectory directory;
    store_three_games(directory);
    LibraryInstance running(directory.get_path());
    std::string bytes = directory.read_file("games.jsonl");
    bytes[5] = '\0';
    bytes.resize(bytes.size() - 7);
    directory.write_file("games.jsonl", bytes);
    running.library.put_game("d", make_record(4));
    running.wait_until_idle();

    LibraryInstance restarted(directory.get_path());
    CHECK(restarted.get_ids() == "db");
    CHECK_THAT(take_notice_text(restarted.writer), contains_text("games.jsonl.damaged"));
    CHECK(directory.read_file("games.jsonl.damaged").starts_with(bytes));
    CHECK(LibraryInstance(directory.get_path()).writer.take_notices().empty());
}

TEST_CASE("a line nested more than 32 deep is corrupt", "[threads]") {
    const TemporaryDirectory directory;
    const auto make_line = [](const std::string& id, std::size_t array_count) {
        return R"({"version":1,"size":15,"moves":"h8","id":")" + id + R"(","nested":)" +
               std::string(array_count, '[') + std::string(array_count, ']') + "}\n";
    };
    directory.write_file("games.jsonl", make_line("a", 31) + make_line("b", 32) + make_line("c", 1'000'000));
    CHECK(LibraryInstance(directory.get_path()).get_ids() == "a");
    CHECK(std::filesystem::exists(directory.get_path() / "games.jsonl.damaged"));
}

TEST_CASE("a finished load calls the wake callback, and update applies it", "[threads]") {
    const TemporaryDirectory directory;
    store_three_games(directory);
    std::counting_semaphore<> wake_count(0);
    DiskWriter writer;
    GameLibrary library(writer, directory.get_path(), [&] { wake_count.release(); });
    REQUIRE(wake_count.try_acquire_for(std::chrono::minutes(1)));
    CHECK(library.get_games().empty());
    CHECK(library.update());
    CHECK(library.get_games().size() == 3);
    CHECK_FALSE(library.is_loading());
}

TEST_CASE("an aborted match is stored as unfinished", "[threads]") {
    const TemporaryDirectory directory;
    LibraryInstance instance(directory.get_path());
    instance.library.put_game("a", {.game = parse_game("h8"), .result = MatchResult{EndReason::Aborted}});
    instance.wait_until_idle();
    CHECK_FALSE(instance.library.get_games().at(0).result);
    CHECK_THAT(directory.read_file("games.jsonl"), contains_text(R"("finish":"unfinished")"));
}

TEST_CASE("an unfinished record never replaces a finished one", "[threads]") {
    const TemporaryDirectory directory;
    LibraryInstance instance(directory.get_path());
    instance.library.put_game("a", make_record(1));
    instance.library.put_game("a", {parse_game("h8")});
    instance.wait_until_idle();
    CHECK(instance.library.get_games().at(0).to_record() == make_record(1));
    CHECK(LibraryInstance(directory.get_path()).library.get_games().at(0).to_record() == make_record(1));
}

TEST_CASE("reloads during a load coalesce into one, which reads another instance's game", "[threads]") {
    const TemporaryDirectory directory;
    store_three_games(directory);
    LibraryInstance instance(directory.get_path());
    instance.library.reload();
    LibraryInstance(directory.get_path()).library.put_game("d", make_record(4));

    // Closes are watched too, because inotify merges identical consecutive events.
    const FileDescriptor watcher(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    REQUIRE(::inotify_add_watch(watcher.get(), (directory.get_path() / "games.jsonl").c_str(),
                                IN_OPEN | IN_CLOSE) >= 0);
    for (int index = 0; index < 12; ++index) {
        instance.library.reload();
    }
    instance.wait_until_idle();
    int open_count = 0;
    for (inotify_event event{}; ::read(watcher.get(), &event, sizeof event) > 0;) {
        open_count += (event.mask & IN_OPEN) != 0 ? 1 : 0;
    }
    CHECK(open_count <= 2);
    CHECK(instance.get_ids() == "dcba");
}

TEST_CASE("a cancelled load does not compact the part that it has read") {
    const TemporaryDirectory directory;
    store_three_games(directory);
    LibraryInstance(directory.get_path()).library.remove_game("a");
    const std::string bytes = directory.read_file("games.jsonl");
    std::stop_source cancellation;
    cancellation.request_stop();
    StorageNotices notices;
    CHECK(Journal(directory.get_path() / "games.jsonl")
              .read_games({}, notices, cancellation.get_token())
              .empty());
    CHECK(directory.read_file("games.jsonl") == bytes);
}

TEST_CASE("lines from a newer version are preserved", "[threads]") {
    const TemporaryDirectory directory;
    const std::string newer = R"({"version":2,"id":"n","board":{"size":[30,30]}})";
    directory.write_file("games.jsonl", newer);
    store_three_games(directory);
    LibraryInstance instance(directory.get_path());
    instance.library.remove_game("a");
    instance.library.reload();
    instance.wait_until_idle();
    CHECK(instance.get_ids() == "cb");
    CHECK_THAT(take_notice_text(instance.writer), contains_text("newer"));
    CHECK(directory.read_file("games.jsonl").starts_with(newer));
}

TEST_CASE("a game that could not be saved stays listed, and is saved with the next", "[threads]") {
    const TemporaryDirectory directory;
    directory.write_file("profile", "a file at the directory's path");
    LibraryInstance instance(directory.get_path() / "profile");
    instance.library.put_game("a", make_record(1));
    instance.library.reload();
    instance.wait_until_idle();
    CHECK(instance.get_ids() == "a");
    CHECK_THAT(get_save_error_text(instance.writer), contains_text("cannot save"));

    std::filesystem::remove(directory.get_path() / "profile");
    instance.library.put_game("b", make_record(2));
    instance.wait_until_idle();
    CHECK(LibraryInstance(directory.get_path() / "profile").get_ids() == "ba");
}

}  // namespace
}  // namespace fivefold
