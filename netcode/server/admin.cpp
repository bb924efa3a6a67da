#include "netcode/server/admin.hpp"

#include <mutex>

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "netcode/protocol/nickname.hpp"
#include "netcode/server/database.hpp"

namespace fivefold::net {
namespace {

namespace fs = std::filesystem;

/// Checks `copy` rather than `source`, since a read transaction on `source` blocks the server's checkpoints.
void copy_pages(SQLite::Database& source, SQLite::Database& copy) try {
    // A single step copies a consistent snapshot.
    if (SQLite::Backup(copy, source).executeStep() != SQLITE_DONE) {
        throw SQLite::Exception("the database is busy");
    }
    copy.exec("PRAGMA journal_mode = DELETE");
    check_integrity(copy, source.getFilename());
} catch (const SQLite::Exception& error) {
    if (is_database_damage(error)) {
        throw make_database_exception(error, source.getFilename());
    }
    throw;  // Such as a full disk, which concerns `copy`.
}

SQLite::Database open_existing_database(const fs::path& data_directory) {
    if (!has_database_files(get_database_path(data_directory))) {
        throw std::runtime_error(fmt::format("No server has kept its data in {}.", data_directory.string()));
    }
    return open_database(get_database_path(data_directory));
}

bool is_damaged(const fs::path& file) try {
    SQLite::Database database = open_database(file, true);
    check_integrity(database, file);
    return false;
} catch (const ServerException& exception) {
    if (exception.error.kind != ServerError::Kind::DatabaseDamaged) {
        throw;
    }
    return true;
}

/// Moves the journals too, because SQLite would replay them into a new database.
fs::path quarantine_database(const fs::path& file) {
    fs::path destination = make_corrupt_file_path(file);
    fs::create_directory(destination);
    for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
        if (const fs::path source_file = fs::path(file) += suffix; fs::exists(source_file)) {
            rename_and_sync(source_file, destination / source_file.filename())
                .or_else([&](std::error_code error) {
                    throw fs::filesystem_error("cannot move", source_file, error);
                });
        }
    }
    return destination;
}

}  // namespace

FileHandle lock_data_directory(const fs::path& data_directory) {
    // The timeout allows for a killed server whose lock is not yet released.
    auto lock = lock_directory(data_directory, std::chrono::milliseconds(500));
    if (!lock) {
        using enum ServerError::Kind;
        throw ServerException({lock.error() == std::errc::timed_out ? DirectoryInUse : DirectoryUnusable,
                               data_directory, lock.error().message()});
    }
    return std::move(*lock);
}

void create_backup(const fs::path& data_directory, const fs::path& backup_file) {
    SQLite::Database database = open_existing_database(data_directory);
    if (fs::exists(backup_file)) {
        throw std::runtime_error(
            fmt::format("{} exists. Move it away, or choose another path.", backup_file.string()));
    }
    write_database_atomically(backup_file, [&](SQLite::Database& copy) { copy_pages(database, copy); });
}

std::optional<fs::path> restore_backup(const fs::path& backup_file, const fs::path& data_directory) {
    if (is_damaged(backup_file)) {
        throw std::runtime_error(
            fmt::format("The backup {} is damaged. Restore another.", backup_file.string()));
    }
    SQLite::Database source = open_database(backup_file, true);
    const FileHandle lock = lock_data_directory(data_directory);
    const fs::path file = get_database_path(data_directory);
    const bool has_old_database = has_database_files(file);
    if (has_old_database && !is_damaged(file)) {
        throw std::runtime_error(
            fmt::format("{} holds a server's data. Move the directory away, or choose another.",
                        data_directory.string()));
    }
    std::optional<fs::path> damaged_directory;
    write_database_atomically(file, [&](SQLite::Database& copy) {
        copy_pages(source, copy);
        if (has_old_database) {
            damaged_directory = quarantine_database(file);
        }
    });
    return damaged_directory;
}

std::string ban_player(const fs::path& data_directory, std::string_view nickname) try {
    SQLite::Database database = open_existing_database(data_directory);
    enable_wal(database);
    SQLite::Statement select_statement(database, "SELECT id, nickname FROM players WHERE nickname_key = ?");
    select_statement.bind(1, get_nickname_key(normalize_nickname(nickname).value_or(std::string(nickname))));
    if (!select_statement.executeStep()) {
        throw std::runtime_error(fmt::format("No player is called “{}”.", nickname));
    }
    SQLite::Statement insert_statement(database, "INSERT OR IGNORE INTO ban_requests VALUES (?)");
    insert_statement.bind(1, select_statement.getColumn(0).getInt64());
    std::string stored_nickname = select_statement.getColumn(1).getString();
    select_statement.reset();
    FileHandle wal_file = open_wal_file(get_database_path(data_directory));
    const std::scoped_lock checkpoint_lock(wal_file);
    insert_statement.exec();
    return stored_nickname;
} catch (const SQLite::Exception& error) {
    throw make_database_exception(error, get_database_path(data_directory));
}

}  // namespace fivefold::net
