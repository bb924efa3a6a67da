#include "netcode/server/database.hpp"

#include <array>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "netcode/transport/signing_key.hpp"

namespace fivefold::net {
namespace {

namespace fs = std::filesystem;
using enum ServerError::Kind;

constexpr int application_id = 0x46697665;   // "Five"
constexpr std::uintmax_t page_bytes = 1024;  // Small, because each move rewrites a page.
constexpr int busy_timeout_ms = 5000;

// Times are `Uptime`. `first` and `second` are Black and White.
constexpr const char* migration_to_version_1 = R"(
    CREATE TABLE server (
        secret TEXT NOT NULL,
        clock_ms INTEGER NOT NULL DEFAULT 0,
        ballast BLOB);
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        public_key TEXT NOT NULL UNIQUE,
        nickname TEXT NOT NULL,
        nickname_key TEXT NOT NULL UNIQUE,
        bot INTEGER NOT NULL DEFAULT 0,
        banned INTEGER NOT NULL DEFAULT 0,
        streak INTEGER NOT NULL DEFAULT 0,
        best_streak INTEGER NOT NULL DEFAULT 0,
        wins INTEGER NOT NULL DEFAULT 0,
        losses INTEGER NOT NULL DEFAULT 0,
        draws INTEGER NOT NULL DEFAULT 0);
    CREATE INDEX ranking ON players (bot, best_streak DESC, wins DESC, losses)
        WHERE NOT banned AND wins + losses + draws > 0;
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        first INTEGER NOT NULL REFERENCES players,
        second INTEGER NOT NULL REFERENCES players,
        size INTEGER NOT NULL,
        timed INTEGER NOT NULL,
        ranked INTEGER NOT NULL,
        moves TEXT NOT NULL DEFAULT '',
        turn_started_ms INTEGER NOT NULL,
        first_saw INTEGER NOT NULL DEFAULT 0,
        second_saw INTEGER NOT NULL DEFAULT 0,
        ending TEXT,
        winner TEXT);
    CREATE INDEX running ON matches (id) WHERE ending IS NULL;
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY,
        owner INTEGER NOT NULL REFERENCES players,
        size INTEGER NOT NULL,
        timed INTEGER NOT NULL);
    CREATE TABLE ban_requests (player INTEGER PRIMARY KEY REFERENCES players);
)";

std::size_t read_format_version(SQLite::Database& database) {
    return database.execAndGet("PRAGMA user_version").getUInt();
}

void initialize_database(SQLite::Database& database) {
    database.exec(
        fmt::format("PRAGMA page_size = {}; PRAGMA application_id = {}", page_bytes, application_id));
    migrate_database(database);
    SQLite::Statement insert_statement(database, "INSERT INTO server (secret) VALUES (?)");
    insert_statement.bind(1, generate_secret());
    insert_statement.exec();
}

}  // namespace

std::span<const char* const> get_migrations() {
    static constexpr std::array migrations{migration_to_version_1};  // Append only.
    return migrations;
}

void migrate_database(SQLite::Database& database, std::span<const char* const> migrations) {
    SQLite::Transaction transaction(database);
    for (std::size_t version = read_format_version(database); version < migrations.size(); ++version) {
        database.exec(fmt::format("{}; PRAGMA user_version = {}", migrations[version], version + 1));
    }
    transaction.commit();
}

bool has_database_files(const fs::path& file) {
    return fs::exists(file) || fs::exists(get_wal_path(file));
}

bool is_database_damage(const SQLite::Exception& error) {
    return error.getErrorCode() == SQLITE_CORRUPT || error.getErrorCode() == SQLITE_NOTADB;
}

ServerException make_database_exception(const SQLite::Exception& error, const fs::path& file) {
    return ServerException(
        {is_database_damage(error) ? DatabaseDamaged : DatabaseUnusable, file, error.what()});
}

void write_database_atomically(const fs::path& file,
                               const std::function<void(SQLite::Database&)>& write_content) {
    const fs::path temporary_file = fs::path(file) += ".partial";
    const auto throw_error = [&](std::error_code error) {
        throw ServerException({DatabaseUnwritable, file, error.message()});
    };
    try {
        // SQLite would create it world-readable. Its auxiliary files inherit the permissions of this one.
        write_file_atomically(temporary_file, "").or_else(throw_error);
        try {
            SQLite::Database database(temporary_file.string(), SQLite::OPEN_READWRITE);
            write_content(database);
        } catch (const SQLite::Exception& error) {
            throw ServerException({DatabaseUnwritable, file, error.what()});
        }
        rename_and_sync(temporary_file, file).or_else(throw_error);
    } catch (...) {
        std::error_code ignored;
        fs::remove(temporary_file, ignored);
        throw;
    }
}

SQLite::Database open_database(const fs::path& file, bool is_read_only) try {
    // SQLite would treat an empty file as a new database, and delete its WAL.
    if (fs::is_regular_file(file) && fs::file_size(file) < page_bytes) {
        throw ServerException(
            {DatabaseDamaged, file, fmt::format("it has only {} bytes", fs::file_size(file))});
    }
    if (!fs::exists(file) && has_database_files(file)) {
        throw ServerException({DatabaseDamaged, file, "only its write-ahead log exists"});
    }
    SQLite::Database database(file.string(), is_read_only ? SQLite::OPEN_READONLY : SQLite::OPEN_READWRITE,
                              busy_timeout_ms);
    sqlite3_wal_autocheckpoint(database.getHandle(), 0);
    sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    if (database.execAndGet("PRAGMA application_id").getInt() != application_id) {
        throw ServerException({DatabaseForeign, file});
    }
    if (read_format_version(database) > get_migrations().size()) {
        throw ServerException({DatabaseTooNew, file});
    }
    return database;
} catch (const SQLite::Exception& error) {
    throw make_database_exception(error, file);
}

SQLite::Database open_database_for_serving(const fs::path& file) {
    if (!has_database_files(file)) {
        write_database_atomically(file, initialize_database);
    }
    SQLite::Database database = open_database(file);
    database.exec("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32768");
    check_integrity(database, file);
    migrate_database(database);
    enable_wal(database);
    return database;
}

void check_integrity(SQLite::Database& database, const fs::path& source_file) try {
    if (database.execAndGet("PRAGMA integrity_check(1)").getString() != "ok") {
        throw ServerException({DatabaseDamaged, source_file, "it fails SQLite's integrity check"});
    }
    if (!is_valid_secret(database.execAndGet("SELECT max(secret) FROM server").getString())) {
        throw ServerException({DatabaseDamaged, source_file, "the server's key is invalid"});
    }
} catch (const SQLite::Exception& error) {
    throw make_database_exception(error, source_file);
}

void enable_wal(SQLite::Database& database) {
    // The first read creates the file.
    database.exec("PRAGMA journal_mode = WAL; PRAGMA schema_version");
}

FileHandle open_wal_file(const fs::path& file) {
    // SQLite puts the WAL beside the target of a symbolic link.
    auto handle = FileHandle::open_read_only(get_wal_path(fs::canonical(file)));
    if (!handle) {
        throw ServerException({DatabaseUnusable, file, handle.error().message()});
    }
    return std::move(*handle);
}

}  // namespace fivefold::net
