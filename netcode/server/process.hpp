#pragma once

#include <filesystem>
#include <stop_token>

// Process-level services for `fivefold-server`. Each system has its own source file.

namespace fivefold::net {

/// Empty if the user has no home directory.
std::filesystem::path get_default_data_directory();

/// The token is signalled on SIGTERM or Ctrl+C. Call once, before any thread starts.
std::stop_token install_stop_handler();

}  // namespace fivefold::net
