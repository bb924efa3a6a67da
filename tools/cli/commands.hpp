#pragma once

#include <CLI/CLI.hpp>

// Each subcommand runs as its CLI11 callback. On invalid input it throws `std::runtime_error`, whose message
// `run_program` prints to standard error before it exits with status 1.

namespace fivefold::cli {

void add_coach_commands(CLI::App& app);
void add_engine_commands(CLI::App& app);
void add_online_commands(CLI::App& app);

}  // namespace fivefold::cli
