#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <system_error>
#include <vector>

#include <tl/expected.hpp>

namespace fivefold::render {

struct ProcessResult {
    std::optional<int> exit_code;  ///< Empty if a signal terminated the process.
    std::string standard_output;
    std::string standard_error;
};

/// Runs `command` without a shell and blocks until it exits; `stop` terminates it. The `NAME=value` entries
/// of `environment_overrides` replace inherited variables. Fails only if the process cannot be started.
tl::expected<ProcessResult, std::error_code> run_process(std::vector<std::string> command,
                                                         std::vector<std::string> environment_overrides,
                                                         const std::stop_token& stop);

}  // namespace fivefold::render
