#pragma once

#include <optional>

#include "game/platform/files.hpp"

// Administration of a data directory. Each function throws `std::runtime_error` on failure, and overwrites no
// file.

namespace fivefold::net {

/// Creates `data_directory` if it is missing, and excludes every other server from it.
FileHandle lock_data_directory(const std::filesystem::path& data_directory);

/// Copies all data, the key included. The server may be running. Rejects a damaged database.
void create_backup(const std::filesystem::path& data_directory, const std::filesystem::path& backup_file);

/// Fails on an intact database. Moves a damaged one into a new directory, and returns that directory.
std::optional<std::filesystem::path> restore_backup(const std::filesystem::path& backup_file,
                                                    const std::filesystem::path& data_directory);

/// A running server applies the ban within 1 s, a stopped one at its start. Returns the stored nickname.
std::string ban_player(const std::filesystem::path& data_directory, std::string_view nickname);

}  // namespace fivefold::net
