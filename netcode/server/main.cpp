#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "game/base/program.hpp"
#include "netcode/server/admin.hpp"
#include "netcode/server/process.hpp"
#include "netcode/server/server.hpp"
#include "netcode/transport/system.hpp"

namespace fivefold::net {
namespace {

void run_foreground_server(const ServerOptions& options) {
    const std::stop_token stop_token = install_stop_handler();
    raise_socket_limit();
    // Asynchronous, so that a slow terminal delays no match.
    const auto logger = spdlog::create_async_nb<spdlog::sinks::stdout_sink_mt>("server");
    logger->set_pattern("%Y-%m-%d %T.%e %v");
    bool has_logged_address = false;
    const auto log_address = [&](const ServerStatus& status) {
        if (!std::exchange(has_logged_address, true)) {
            logger->info("Listening on {}:{} (UDP), with data in {}", options.bind_address.host, status.port,
                         options.data_directory.string());
            logger->info("Key fingerprint: {}", status.fingerprint);
        }
    };
    run_server(
        options, stop_token, [&](const std::string& line) { logger->info("{}", line); }, log_address);
    spdlog::shutdown();
}

}  // namespace
}  // namespace fivefold::net

int main(int argc, char** argv) {
    using namespace fivefold::net;
    return fivefold::run_program("fivefold-server", [&](CLI::App& app) {
        app.description("Fivefold's match server. With no subcommand it serves until it is stopped.");
        ServerOptions options;
        options.bind_address.host = "0.0.0.0";
        std::string data_directory = get_default_data_directory().string();
        std::string command_argument;
        app.footer("Example: fivefold-server --port 4000 --data /var/lib/fivefold");
        app.fallthrough()->require_subcommand(0, 1)->option_defaults()->always_capture_default();
        app.add_option("--bind", options.bind_address.host, "IPv4 address to listen on");
        app.add_option("--port", options.bind_address.port, "UDP port; 0 picks a free one")
            ->check(CLI::Range(0, 65535));
        app.add_option("--data", data_directory, "Directory for the database, created if missing")
            ->type_name("DIR")
            ->required(data_directory.empty());
        app.add_option("--max-players", options.limits.max_players, "Players online at once")
            ->check(CLI::Range(1, 200'000));
        app.add_option("--max-per-address", options.limits.max_per_address,
                       "Players online from one address; the other limits on an address scale with it")
            ->check(CLI::Range(1, 1'000'000));
        CLI::App* const backup_command =
            app.add_subcommand("backup", "Copy all data and the key to a new file, even while serving");
        backup_command->add_option("FILE", command_argument)->required();
        CLI::App* const restore_command =
            app.add_subcommand("restore", "Restore a backup into a new or damaged data directory");
        restore_command->add_option("FILE", command_argument)->required();
        CLI::App* const ban_command =
            app.add_subcommand("ban", "Keep a player out and off the leaderboard, even while serving");
        ban_command->add_option("NICKNAME", command_argument)->required();
        app.parse(argc, argv);
        options.data_directory = data_directory;
        if (backup_command->parsed()) {
            create_backup(options.data_directory, command_argument);
            fmt::print("Backed up {} to {}. It holds the server's key: keep it private.\n", data_directory,
                       command_argument);
        } else if (restore_command->parsed()) {
            if (const auto damaged_directory = restore_backup(command_argument, options.data_directory)) {
                fmt::print("Moved the damaged database to {}.\n", damaged_directory->string());
            }
            fmt::print("Restored {} to {}.\n", command_argument, data_directory);
        } else if (ban_command->parsed()) {
            fmt::print("Banned “{}”.\n", ban_player(options.data_directory, command_argument));
        } else {
            run_foreground_server(options);
        }
    });
}
