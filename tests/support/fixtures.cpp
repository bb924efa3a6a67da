#include "tests/support/fixtures.hpp"

#include <fstream>
#include <iterator>

namespace fivefold {

std::filesystem::path get_fixture_path(const std::filesystem::path& relative_path) {
    return FIVEFOLD_FIXTURE_DIRECTORY / relative_path;
}

std::string read_fixture(const std::filesystem::path& relative_path) {
    std::ifstream file;
    file.exceptions(std::ios::failbit);
    file.open(get_fixture_path(relative_path), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace fivefold
