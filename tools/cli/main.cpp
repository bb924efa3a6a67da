#include "game/base/program.hpp"
#include "tools/cli/commands.hpp"

int main(int argc, char** argv) {
    return fivefold::run_program("fivefold-tool", [&](CLI::App& app) {
        app.description("Fivefold's engine, game records and server, from the command line.");
        app.footer("Example: fivefold-tool solve h8i9g7i8g9i7");
        app.require_subcommand(1);
        fivefold::cli::add_engine_commands(app);
        fivefold::cli::add_coach_commands(app);
        fivefold::cli::add_online_commands(app);
        app.parse(argc, argv);
    });
}
