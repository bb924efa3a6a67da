#pragma once

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <CLI/CLI.hpp>

// Included only by the file that holds a program's `main`, since CLI11 is slow to compile.

namespace fivefold {

/// Calls `run(app)`, which adds its options to `app`, calls `app.parse` and does the program's work. Returns
/// the exit status. An exception, or a failed write to standard output, is reported on standard error.
template <class Run>
int run_program(const char* name, const Run& run) {
    int exit_status = 0;
    try {
        CLI::App app("", name);
        app.set_version_flag("--version", app.get_name() + " " FIVEFOLD_VERSION);
        try {
            run(app);
        } catch (const CLI::ParseError& error) {
            exit_status = app.exit(error);
        }
        // Also covers `std::cout` while that is synchronised with stdio.
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", name, error.what());
        return 1;
    }
    return exit_status;
}

}  // namespace fivefold
