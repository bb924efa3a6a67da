#pragma once

#include <functional>
#include <span>

#include "game/platform/files.hpp"
#include "netcode/server/server_error.hpp"

namespace SQLite {
class Database;
class Exception;
}  // namespace SQLite

// The server's database file, which also holds its key. Failures throw `ServerException` or
// `SQLite::Exception`.

namespace fivefold::net {

/// Sizes of the write-ahead log (WAL), in pages of 1 KiB.
struct WalLimits {
    /// The writer waits for a checkpoint at this size. The background checkpoint starts at three quarters of
    /// it, which is about every 5 s at 5,000 moves a second.
    int checkpoint_page_count = 32 << 10;
    /// Reached only while another process blocks checkpoints, as a read transaction does.
    int max_page_count = 256 << 10;
};

inline std::filesystem::path get_database_path(const std::filesystem::path& data_directory) {
    return data_directory / "server.db";
}

inline std::filesystem::path get_wal_path(const std::filesystem::path& file) {
    return std::filesystem::path(file) += "-wal";
}

/// Whether `file` or its WAL exists.
bool has_database_files(const std::filesystem::path& file);

bool is_database_damage(const SQLite::Exception& error);
/// Classifies `error` as `DatabaseDamaged` or `DatabaseUnusable`.
ServerException make_database_exception(const SQLite::Exception& error, const std::filesystem::path& file);

/// Has `write_content` fill a temporary database with mode 0600, then renames it to `file` durably.
void write_database_atomically(const std::filesystem::path& file,
                               const std::function<void(SQLite::Database&)>& write_content);

/// The SQL script at index N migrates format version N to N + 1. Version 0 is an empty database.
std::span<const char* const> get_migrations();
/// Applies, in one transaction, those of `migrations` that `database` lacks.
void migrate_database(SQLite::Database& database, std::span<const char* const> migrations = get_migrations());

/// Rejects a file that is missing, is not a Fivefold server's, or has a newer format version. Does not
/// migrate. The connection never checkpoints, even on close: see `Checkpointer`.
SQLite::Database open_database(const std::filesystem::path& file, bool is_read_only = false);
/// Creates the database and the server's key if they are missing, checks integrity, migrates, and enables
/// WAL.
SQLite::Database open_database_for_serving(const std::filesystem::path& file);

/// Reads all of `database`. Reports damage for `source_file`: its own file, or the one that it was copied
/// from.
void check_integrity(SQLite::Database& database, const std::filesystem::path& source_file);

/// Switches `database` to WAL mode, and ensures that the WAL file exists.
void enable_wal(SQLite::Database& database);
/// Opens the WAL of `file`, which needs an open connection in WAL mode. SQLite never locks the WAL file
/// itself, so the handle's lock is free to exclude checkpoints from other processes' writes.
FileHandle open_wal_file(const std::filesystem::path& file);

}  // namespace fivefold::net
