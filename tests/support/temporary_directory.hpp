#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fivefold {

/// A new empty directory, removed recursively by the destructor.
class TemporaryDirectory {
public:
    TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory();

    const std::filesystem::path& get_path() const { return path_; }
    void write_file(const std::filesystem::path& name, std::string_view bytes) const;
    std::string read_file(const std::filesystem::path& name) const;

private:
    std::filesystem::path path_;
};

}  // namespace fivefold
