#include "game/storage/record_files.hpp"

#include <fmt/chrono.h>

#include "game/base/unicode.hpp"
#include "game/platform/files.hpp"
#include "game/records/text.hpp"

namespace fivefold {
namespace {

std::string sanitize_file_name(std::string_view player_name) {
    constexpr std::size_t max_bytes = 60;
    std::string name = text::sanitize_name(truncate_utf8(player_name, max_bytes));
    for (char& character : name) {
        character = std::string_view("/\\:*?\"<>|").find(character) == text::npos ? character : '_';
    }
    return name;
}

}  // namespace

Result<ImportedRecord, ImportError> read_record_file(const std::filesystem::path& path, int default_size) {
    const auto bytes = read_file(path, max_record_bytes);
    if (!bytes) {
        return make_error(bytes.error() == std::errc::file_too_large
                              ? ImportError{path, RecordError{RecordError::Kind::TooLarge}}
                              : ImportError{path, bytes.error()});
    }
    return parse_record(*bytes, default_size).map_error([&](const RecordError& cause) {
        return ImportError{path, cause};
    });
}

Result<ImportedRecord, ImportError> read_regular_record_file(const std::filesystem::path& path) {
    if (std::error_code ignored; std::filesystem::is_other(path, ignored)) {
        return make_error(ImportError{path, RecordError{RecordError::Kind::NotRegularFile}});
    }
    return read_record_file(path);
}

Result<ExportStatus, ExportError> write_record_file(const GameRecord& record, RecordFormat format,
                                                    const std::filesystem::path& path,
                                                    OverwritePolicy overwrite_policy) {
    const std::string bytes = serialize_record(record, format);
    FileResult<> result = write_new_file(path, bytes);
    if (!result && result.error() == std::errc::file_exists) {
        if (overwrite_policy == OverwritePolicy::KeepExisting) {
            return ExportStatus::AlreadyExists;
        }
        std::error_code ignored;  // Some file systems have no permissions.
        const auto permissions = std::filesystem::status(path, ignored).permissions();
        result = write_file_atomically(path, bytes);
        if (result && permissions != std::filesystem::perms::unknown) {
            std::filesystem::permissions(path, permissions, ignored);
        }
    }
    if (!result) {
        return make_error(ExportError{path, result.error()});
    }
    return ExportStatus::Written;
}

std::string suggest_file_name(const GameRecord& record, RecordFormat format) {
    std::string name = record.date ? fmt::format("{:%Y-%m-%d %H.%M}", to_local_time(*record.date)) : "Gomoku";
    const std::string black_name = sanitize_file_name(record.player_names[Color::Black]);
    const std::string white_name = sanitize_file_name(record.player_names[Color::White]);
    if (!black_name.empty() && !white_name.empty()) {
        name += fmt::format(" {} vs {}", black_name, white_name);
    }
    return fmt::format("{}.{}", name, get_enum_name(format));
}

std::optional<RecordFormat> get_format_from_extension(const std::filesystem::path& path) {
    const std::string extension = text::to_ascii_lower(path.extension().string());
    return extension.empty() ? std::nullopt : parse_enum<RecordFormat>(extension.substr(1));
}

}  // namespace fivefold
