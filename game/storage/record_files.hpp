#pragma once

#include <filesystem>
#include <variant>

#include "game/records/formats.hpp"

// Reading and writing block, so the game runs them on a `TaskRunner`.

namespace fivefold {

struct ImportError {
    std::filesystem::path path;
    std::variant<std::error_code, RecordError> cause;
};

struct ExportError {
    std::filesystem::path path;
    std::error_code cause;
};

Message describe(const ImportError& error);
Message describe(const ExportError& error);

Result<ImportedRecord, ImportError> read_record_file(const std::filesystem::path& path,
                                                     int default_size = default_board_size);
/// Rejects a pipe or a device, which could block the calling thread indefinitely.
Result<ImportedRecord, ImportError> read_regular_record_file(const std::filesystem::path& path);

enum class OverwritePolicy : std::uint8_t { KeepExisting, Replace };
enum class ExportStatus : std::uint8_t { Written, AlreadyExists };

/// A replaced file keeps its permissions.
Result<ExportStatus, ExportError> write_record_file(const GameRecord& record, RecordFormat format,
                                                    const std::filesystem::path& path,
                                                    OverwritePolicy overwrite_policy);

/// Such as "2027-01-04 21.30 Ann vs Bo.sgf". Valid on every system, whatever the player names contain.
std::string suggest_file_name(const GameRecord& record, RecordFormat format);
/// Case-insensitive.
std::optional<RecordFormat> get_format_from_extension(const std::filesystem::path& path);

}  // namespace fivefold
