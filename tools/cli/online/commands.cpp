#include "tools/cli/commands.hpp"

#include "tools/cli/online/leaderboard_bench.hpp"
#include "tools/cli/online/load.hpp"

namespace fivefold::cli {
namespace {

void add_load_command(CLI::App& app) {
    const auto options = std::make_shared<LoadOptions>();
    CLI::App* const command =
        app.add_subcommand("load", "Measure a server that nobody is using, with many real clients");
    command->footer(
        "Example: fivefold-tool load --server localhost --players 50 --think-ms 100 --seconds 10");
    command->add_option("--server", options->server, "The server, with its port unless that is the default")
        ->type_name("HOST:PORT")
        ->required();
    command->option_defaults()->always_capture_default();
    command
        ->add_option("--players", options->player_count,
                     "Clients; above 64, raise the server's --max-per-address")
        ->check(CLI::Range(2, 200'000));
    command->add_option("--think-ms", options->think_ms, "Wait before each move")
        ->check(CLI::Range(0, 80'000));
    command->add_option("--seconds", options->seconds, "Play for so long, once all are connected")
        ->check(CLI::Range(1, 86'400));
    command->add_flag("--json", options->should_print_json, "Print the figures as JSON");
    command->callback([options] { run_load_test(*options); });
}

void add_leaderboard_bench_command(CLI::App& app) {
    const auto player_count = std::make_shared<int>(1'000'000);
    CLI::App* const command =
        app.add_subcommand("leaderboard-bench", "Time the server's ranking on a generated database");
    command->add_option("--players", *player_count, "Players to store")
        ->capture_default_str()
        ->check(CLI::Range(1, 100'000'000));
    command->callback([player_count] { run_leaderboard_benchmark(*player_count); });
}

}  // namespace

void add_online_commands(CLI::App& app) {
    add_load_command(app);
    add_leaderboard_bench_command(app);
}

}  // namespace fivefold::cli
