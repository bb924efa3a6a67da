#include "tests/support/temporary_directory.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace fivefold {

TemporaryDirectory::TemporaryDirectory() {
    do {
        path_ =
            std::filesystem::temp_directory_path() / ("fivefold-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path_));
}

TemporaryDirectory::~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void TemporaryDirectory::write_file(const std::filesystem::path& name, std::string_view bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
}

std::string TemporaryDirectory::read_file(const std::filesystem::path& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return bytes.str();
}

}  // namespace fivefold
