#pragma once

#include <utility>

#include <unistd.h>

namespace fivefold {

/// Owns a file descriptor, which is negative if opening failed. Only for *_posix.cpp and *_linux.cpp files.
class FileDescriptor {
public:
    explicit FileDescriptor(int descriptor) : descriptor_(descriptor) {}
    FileDescriptor(FileDescriptor&& source) noexcept : descriptor_(std::exchange(source.descriptor_, -1)) {}
    ~FileDescriptor() {
        if (*this) {
            ::close(descriptor_);
        }
    }

    int get() const { return descriptor_; }
    explicit operator bool() const { return descriptor_ >= 0; }

private:
    int descriptor_;
};

}  // namespace fivefold
