#pragma once

#include <string>

namespace fivefold::cli {

struct LoadOptions {
    std::string server;
    int player_count = 50;
    int think_ms = 1000;
    int seconds = 10;
    bool should_print_json = false;
};

/// Prints the latency from a move's send to the opponent's receipt. Throws `std::runtime_error` if the server
/// is unreachable or has any other client.
void run_load_test(const LoadOptions& options);

}  // namespace fivefold::cli
