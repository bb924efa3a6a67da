#pragma once

#include <filesystem>
#include <string>

namespace fivefold {

/// `relative_path` is below tests/fixtures/. Tests must copy a fixture before they modify it.
std::filesystem::path get_fixture_path(const std::filesystem::path& relative_path);

/// Throws if the file cannot be opened.
std::string read_fixture(const std::filesystem::path& relative_path);

}  // namespace fivefold
