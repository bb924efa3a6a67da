#include "netcode/server/database.hpp"

#include <future>
#include <mutex>
#include <thread>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include "netcode/server/admin.hpp"
#include "netcode/server/store.hpp"
#include "tests/netcode/test_server.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

namespace fs = std::filesystem;

constexpr WalLimits small_wal_limits{.checkpoint_page_count = 50, .max_page_count = 200};

struct DataDirectory {
    TemporaryDirectory directory;
    fs::path file = get_database_path(directory.get_path());
    fs::path backup_file = directory.get_path() / "backup.db";
    int player_count = 0;

    /// One transaction each.
    void add_players(Store& store, int count) {
        for (const int end = player_count + count; player_count < end; ++player_count) {
            store.insert_player(fmt::format("{:064}", player_count), fmt::format("Player {}", player_count),
                                false);
            store.commit();
        }
    }

    std::uintmax_t get_wal_kib() const { return fs::file_size(get_wal_path(file)) / 1024; }

    int count_stored_players() const {
        return open_database(file).execAndGet("SELECT count(*) FROM players").getInt();
    }
};

// The tests below detect a checkpoint by the growth of the database file.

TEST_CASE_METHOD(DataDirectory, "ban and backup never checkpoint the server's WAL") {
    Store store(file);
    const auto initial_size = fs::file_size(file);
    add_players(store, 500);
    REQUIRE(get_wal_kib() > 1000);  // SQLite's default threshold for a checkpoint on commit.
    ban_player(directory.get_path(), "Player 1");
    create_backup(directory.get_path(), backup_file);
    CHECK(fs::file_size(file) == initial_size);
    CHECK(store.load_ban_requests() == std::vector<PlayerId>{2});
}

TEST_CASE_METHOD(DataDirectory, "the WAL lock makes a checkpoint and a ban mutually exclusive", "[threads]") {
    Store store(file, small_wal_limits);
    const auto initial_size = fs::file_size(file);
    FileHandle wal_file = open_wal_file(file);
    std::future<std::string> banned_nickname;
    {
        const std::scoped_lock lock(wal_file);
        add_players(store, 30);
        REQUIRE(get_wal_kib() > small_wal_limits.checkpoint_page_count);
        CHECK(fs::file_size(file) == initial_size);
        banned_nickname = std::async(std::launch::async, ban_player, directory.get_path(), "Player 1");
        CHECK(banned_nickname.wait_for(Milliseconds(200)) == std::future_status::timeout);
    }
    CHECK(banned_nickname.get() == "Player 1");
    add_players(store, 1);
    CHECK(fs::file_size(file) > initial_size);
}

TEST_CASE_METHOD(DataDirectory, "the background thread checkpoints before the writer has to", "[threads]") {
    Store store(file, {.checkpoint_page_count = 400});
    const auto initial_size = fs::file_size(file);
    while (get_wal_kib() < 350) {
        add_players(store, 1);
    }
    wait_until([&] { return fs::file_size(file) > initial_size; });
    CHECK(count_stored_players() == player_count);
}

TEST_CASE_METHOD(DataDirectory, "no commit is lost while checkpoints and bans overlap with writes",
                 "[threads]") {
    {
        Store store(file, {.checkpoint_page_count = 4000});
        add_players(store, 10);
        for (int ban_index = 0; ban_index < 10; ++ban_index) {
            auto ban = std::async(std::launch::async, ban_player, directory.get_path(),
                                  fmt::format("Player {}", ban_index));
            // Paced, so that the background checkpoint runs before the WAL reaches the writer's limit.
            for (int index = 0; index < 250; ++index) {
                add_players(store, 1);
                std::this_thread::sleep_for(Milliseconds(1));
            }
            ban.get();
        }
        CHECK(store.load_ban_requests().size() == 10);
    }
    SQLite::Database database = open_database(file);
    CHECK_NOTHROW(check_integrity(database, file));
    CHECK(count_stored_players() == player_count);
}

TEST_CASE_METHOD(DataDirectory, "pending migrations are applied in order, once, and atomically") {
    {
        Store store(file);
        add_players(store, 3);
    }
    SQLite::Database database = open_database(file);
    const auto read_version = [&] { return database.execAndGet("PRAGMA user_version").getUInt(); };
    const std::size_t current_version = get_migrations().size();
    REQUIRE(read_version() == current_version);
    std::vector migrations(get_migrations().begin(), get_migrations().end());
    migrations.push_back("ALTER TABLE players ADD rating INTEGER DEFAULT 1000");

    SECTION("all succeed") {
        migrations.push_back("UPDATE players SET rating = rating + id");
        migrate_database(database, migrations);
        migrate_database(database, migrations);
        CHECK(read_version() == current_version + 2);
        CHECK(database.execAndGet("SELECT sum(rating) FROM players").getInt() == 3006);
        CHECK_THROWS_WITH(Store(file), contains_text("from a newer Fivefold"));
    }
    SECTION("the last fails") {
        migrations.push_back("UPDATE missing_table SET rating = 0");
        CHECK_THROWS(migrate_database(database, migrations));
        CHECK(read_version() == current_version);
        CHECK_THROWS(database.exec("SELECT rating FROM players"));
        CHECK(count_stored_players() == 3);
    }
}

TEST_CASE_METHOD(DataDirectory, "the WAL is bounded, even while a reader blocks checkpoints") {
    {
        Store store(file, small_wal_limits);
        add_players(store, 300);
        CHECK(get_wal_kib() < 70);
        {
            SQLite::Database reader = open_database(file);
            reader.exec("BEGIN; SELECT * FROM server");
            CHECK_THROWS_WITH(add_players(store, 300), contains_text("limit of 200 KiB"));
            store.roll_back();
            CHECK_THROWS_WITH(store.probe_disk_space(), contains_text("limit of 200 KiB"));
            store.roll_back();
            CHECK(get_wal_kib() < 220);
        }
        add_players(store, 1);
        CHECK(get_wal_kib() < 70);
    }
    CHECK_FALSE(fs::exists(get_wal_path(file)));
    CHECK(count_stored_players() == player_count);
}

TEST_CASE_METHOD(DataDirectory, "damage is reported at start and at backup, and restore replaces it") {
    std::string secret;
    std::string wal_bytes;
    {
        Store store(file);
        add_players(store, 100);
        secret = store.load_secret();
        wal_bytes = directory.read_file("server.db-wal");
    }
    create_backup(directory.get_path(), backup_file);
    std::string bytes = directory.read_file("server.db");
    SECTION("a zeroed page") {
        const int page_index = GENERATE(0, 1, 2, 15);
        directory.write_file("server.db", bytes.replace(page_index * 1024, 1024, 1024, '\0'));
        wal_bytes.clear();
    }
    SECTION("a damaged key") {
        directory.write_file("server.db", bytes.replace(bytes.find(secret), 1, "?"));
        wal_bytes.clear();
    }
    SECTION("an empty file") {
        wal_bytes.resize(GENERATE(0, 5000));
        directory.write_file("server.db", bytes = "");
    }
    SECTION("a WAL without its database") {
        fs::remove(file);
        bytes.clear();
    }
    directory.write_file("server.db-wal", wal_bytes);

    const auto reports_damage = contains_text("server.db is damaged");
    CHECK_THAT(describe(require_value(TestServer(directory.get_path()).get_status().error)).format_english(),
               reports_damage && contains_text("fivefold-server restore"));
    CHECK_THROWS_WITH(create_backup(directory.get_path(), directory.get_path() / "second.db"),
                      reports_damage);
    CHECK_FALSE(fs::exists(directory.get_path() / "second.db"));
    CHECK_FALSE(fs::exists(directory.get_path() / "second.db.partial"));

    CHECK(restore_backup(backup_file, directory.get_path()) == directory.get_path() / "server.db.damaged");
    CHECK(directory.read_file("server.db.damaged/server.db-wal") == wal_bytes);
    if (!bytes.empty()) {
        CHECK(directory.read_file("server.db.damaged/server.db") == bytes);
    }
    CHECK(ban_player(directory.get_path(), "Player 1") == "Player 1");
    Store store(file);
    CHECK(store.load_secret() == secret);
    CHECK(store.load_ban_requests() == std::vector<PlayerId>{2});
    CHECK(count_stored_players() == 100);
}

TEST_CASE_METHOD(DataDirectory, "a running server stops when it reads damage") {
    TestServer server(directory.get_path());
    open_database(file).exec("INSERT INTO ban_requests VALUES (99)");
    wait_until([&] { return server.get_status().phase == EmbeddedServerStatus::Phase::Failed; });
    CHECK_THAT(describe(require_value(server.get_status().error)).format_english(),
               contains_text("server.db is damaged") && contains_text("a row is missing"));
}

TEST_CASE_METHOD(DataDirectory, "the error for a stored match with an illegal move names that move") {
    Store store(file);
    add_players(store, 2);
    open_database(file).exec(R"(
        INSERT INTO matches (id, first, second, size, timed, ranked, moves, turn_started_ms)
        VALUES (7, 1, 2, 15, 1, 1, 'h8h8', 0))");
    CHECK_THROWS_WITH(store.load_running_matches(), contains_text("match 7") && contains_text("H8"));
}

TEST_CASE_METHOD(DataDirectory, "a backup into a missing directory reports that it cannot be written") {
    const Store store(file);
    CHECK_THROWS_WITH(create_backup(directory.get_path(), directory.get_path() / "missing/backup.db"),
                      contains_text("backup.db cannot be written"));
}

TEST_CASE_METHOD(DataDirectory, "a new data directory is private") {
    const FileHandle lock = lock_data_directory(directory.get_path() / "data");
    CHECK(fs::status(directory.get_path() / "data").permissions() == fs::perms::owner_all);
}

}  // namespace
}  // namespace fivefold::net
