#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "game/base/result.hpp"

// Durable writes and file locks, which the standard library lacks. Each system has its own source file.

namespace fivefold {

template <class T = void>
using FileResult = Result<T, std::error_code>;

/// Fails with `std::errc::file_too_large` if the file has more than `max_bytes`.
FileResult<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Uses the default permissions. Fails with `std::errc::file_exists`, atomically, if `path` exists.
FileResult<> write_new_file(const std::filesystem::path& path, std::string_view bytes);

/// The new file is readable only by its owner. After a crash `path` has either the old or the new content.
FileResult<> write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

/// Appends and syncs `bytes`. A new file is readable only by its owner. A failed write is rolled back by
/// truncation, so the caller must hold a lock that excludes other writers.
FileResult<> append_to_file(const std::filesystem::path& path, std::string_view bytes);

/// Renames `source` to `target`, then syncs the directory of `target`.
FileResult<> rename_and_sync(const std::filesystem::path& source, const std::filesystem::path& target);

/// Returns the first unused path of `path`.damaged, `path`.damaged-2, and so on.
inline std::filesystem::path make_corrupt_file_path(const std::filesystem::path& path) {
    std::filesystem::path candidate = std::filesystem::path(path) += ".damaged";
    std::error_code ignored;
    for (int suffix = 2; std::filesystem::exists(candidate, ignored); ++suffix) {
        candidate.replace_extension(".damaged-" + std::to_string(suffix));
    }
    return candidate;
}

/// An open file or directory. It is a Lockable: its advisory lock excludes every other `FileHandle` of that
/// file, in any process, and is released when the handle closes or the process dies.
class FileHandle {
public:
    static FileResult<FileHandle> open_read_only(const std::filesystem::path& path);

    FileHandle(FileHandle&& source) noexcept;
    ~FileHandle();

    /// Throws `std::system_error` on failure.
    void lock();
    bool try_lock();
    void unlock();

    /// Flushes the file's data, whichever handle wrote it. Thread-safe.
    FileResult<> sync_data() const;

private:
    struct Native;

    explicit FileHandle(std::unique_ptr<Native> native);

    std::unique_ptr<Native> native_;
};

/// Creates `directory` and its missing parents, accessible only to their owner, and returns it locked.
/// Retries the lock until `timeout` expires, then fails with `std::errc::timed_out`.
FileResult<FileHandle> lock_directory(const std::filesystem::path& directory,
                                      std::chrono::milliseconds timeout);

}  // namespace fivefold
