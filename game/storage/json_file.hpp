#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include <nlohmann/json_fwd.hpp>

#include "game/base/message.hpp"
#include "game/base/result.hpp"

namespace fivefold {

/// A problem found while reading a file of the profile.
struct StorageNotice {
    enum class Kind : std::uint8_t {
        Unreadable,
        NewerVersion,
        Corrupt,
        LibraryUnreadable,
        LibraryNewerVersion,
        LibraryCorrupt,
    };

    Kind kind = Kind::Unreadable;
    std::filesystem::path path;
    std::error_code cause;              ///< Why reading failed, or why a corrupt file was not renamed.
    std::filesystem::path backup_path;  ///< Where the corrupt content is now.

    bool operator==(const StorageNotice&) const = default;
};

using StorageNotices = std::vector<StorageNotice>;

struct SaveError {
    std::filesystem::path path;
    std::optional<std::error_code> cause;  ///< Empty if the file has a newer format version.
    bool is_unreadable = false;            ///< `cause` is from reading the existing file, not from writing.

    bool operator==(const SaveError&) const = default;
};

using SaveResult = Result<void, SaveError>;

Message describe(const StorageNotice& notice);
Message describe(const SaveError& error);

inline constexpr std::chrono::seconds profile_lock_timeout{3};
inline constexpr std::size_t max_json_file_bytes = 4 << 20;
/// Stored JSON that is nested more deeply is corrupt. The limit bounds the JSON library's recursion.
inline constexpr int max_json_depth = 32;

/// A JSON object with a "version", shared between processes. A corrupt file is renamed, and a file with a
/// newer version is neither read nor written.
class JsonFile {
public:
    /// Called only if the file exists. Must throw, and modify nothing, if the content is invalid.
    using Reader = std::function<void(const nlohmann::json&)>;
    using Writer = std::function<void(nlohmann::json&)>;

    JsonFile(std::filesystem::path path, int version) : path_(std::move(path)), version_(version) {}

    void read(const Reader& reader, StorageNotices& notices) const;
    /// Read-modify-write under the directory lock.
    SaveResult update(const Reader& reader, const Writer& writer, StorageNotices& notices) const;

private:
    /// Fails if `path_` must not be overwritten.
    SaveResult load_if_present(const Reader& reader, StorageNotices& notices) const;
    SaveResult rename_corrupt_file(StorageNotices& notices) const;

    std::filesystem::path path_;
    int version_;
};

}  // namespace fivefold
