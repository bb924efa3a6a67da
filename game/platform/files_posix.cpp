#include <array>
#include <cerrno>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "game/base/time.hpp"
#include "game/platform/file_descriptor_posix.hpp"
#include "game/platform/files.hpp"

namespace fivefold {
namespace {

auto make_errno_error(int error_number = errno) {
    return make_error(std::error_code(error_number, std::generic_category()));
}

FileResult<> sync_parent_directory(const std::filesystem::path& path) {
    const std::filesystem::path parent = path.has_parent_path() ? path.parent_path() : ".";
    const FileDescriptor directory(::open(parent.c_str(), O_RDONLY | O_CLOEXEC));
    // EINVAL: the file system does not support syncing a directory.
    return directory && (::fsync(directory.get()) == 0 || errno == EINVAL) ? FileResult<>()
                                                                           : make_errno_error();
}

FileResult<> write_and_sync(const FileDescriptor& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
        if (written < 0) {
            return make_errno_error();
        }
        bytes.remove_prefix(written);
    }
    return ::fsync(file.get()) == 0 ? FileResult<>() : make_errno_error();
}

/// An existing directory keeps its mode.
FileResult<> create_private_directories(const std::filesystem::path& directory) {
    std::filesystem::path prefix;
    for (const std::filesystem::path& component : directory) {
        prefix /= component;
        if (::access(prefix.c_str(), F_OK) == 0) {
            continue;
        }
        if (::mkdir(prefix.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
            return make_errno_error();
        }
        std::ignore = sync_parent_directory(prefix);
    }
    return {};
}

}  // namespace

FileResult<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) {
        return make_errno_error();
    }
    std::string bytes;
    std::array<char, 65536> chunk{};
    while (const ssize_t count = ::read(file.get(), chunk.data(), chunk.size())) {
        if (count < 0 || bytes.size() + count > max_bytes) {
            return make_errno_error(count < 0 ? errno : EFBIG);
        }
        bytes.append(chunk.data(), count);
    }
    return bytes;
}

FileResult<> write_new_file(const std::filesystem::path& path, std::string_view bytes) {
    const FileDescriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file) {
        return make_errno_error();
    }
    return write_and_sync(file, bytes).or_else([&](std::error_code /*error*/) { ::unlink(path.c_str()); });
}

FileResult<> write_file_atomically(const std::filesystem::path& path, std::string_view bytes) {
    std::string temporary_path = path.native() + ".XXXXXX";
    const FileDescriptor file(::mkostemp(temporary_path.data(), O_CLOEXEC));
    if (!file) {
        return make_errno_error();
    }
    FileResult<> result = write_and_sync(file, bytes);
    if (result && ::rename(temporary_path.c_str(), path.c_str()) != 0) {
        result = make_errno_error();
    }
    if (result) {
        // The new content is already visible, so reporting a failure would make the caller repeat its edit.
        std::ignore = sync_parent_directory(path);
    } else {
        ::unlink(temporary_path.c_str());
    }
    return result;
}

FileResult<> append_to_file(const std::filesystem::path& path, std::string_view bytes) {
    const FileDescriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
    const off_t original_size = file ? ::lseek(file.get(), 0, SEEK_END) : -1;
    if (original_size < 0) {
        return make_errno_error();
    }
    FileResult<> result = write_and_sync(file, bytes);
    if (!result) {
        std::ignore = ::ftruncate(file.get(), original_size);
    } else if (original_size == 0) {  // The directory entry may be new.
        std::ignore = sync_parent_directory(path);
    }
    return result;
}

FileResult<> rename_and_sync(const std::filesystem::path& source, const std::filesystem::path& target) {
    return ::rename(source.c_str(), target.c_str()) == 0 ? sync_parent_directory(target) : make_errno_error();
}

struct FileHandle::Native : FileDescriptor {
    using FileDescriptor::FileDescriptor;
};

FileResult<FileHandle> FileHandle::open_read_only(const std::filesystem::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return make_errno_error();
    }
    return FileHandle(std::make_unique<Native>(descriptor));
}

FileHandle::FileHandle(std::unique_ptr<Native> native) : native_(std::move(native)) {}
FileHandle::FileHandle(FileHandle&& source) noexcept = default;
FileHandle::~FileHandle() = default;

void FileHandle::lock() {
    if (::flock(native_->get(), LOCK_EX) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot lock the file");
    }
}

bool FileHandle::try_lock() {
    return ::flock(native_->get(), LOCK_EX | LOCK_NB) == 0;
}

void FileHandle::unlock() {
    ::flock(native_->get(), LOCK_UN);
}

FileResult<> FileHandle::sync_data() const {
    return ::fdatasync(native_->get()) == 0 ? FileResult<>() : make_errno_error();
}

FileResult<FileHandle> lock_directory(const std::filesystem::path& directory, Milliseconds timeout) {
    // The trailing "." fails with ENOTDIR for a file, and stands for an empty `directory`.
    auto handle = create_private_directories(directory).and_then(
        [&] { return FileHandle::open_read_only(directory / "."); });
    const Time deadline = Clock::now() + timeout;
    while (handle && !handle->try_lock()) {
        if (errno != EWOULDBLOCK || Clock::now() >= deadline) {
            return make_errno_error(errno == EWOULDBLOCK ? ETIMEDOUT : errno);
        }
        std::this_thread::sleep_for(Milliseconds(2));
    }
    return handle;
}

}  // namespace fivefold
