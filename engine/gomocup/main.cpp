#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <random>

#include "engine/gomocup/gomocup_config.hpp"
#include "engine/gomocup/gomocup_session.hpp"
#include "engine/search/search_resources.hpp"
#include "game/base/program.hpp"
#include "game/platform/resources.hpp"

namespace fivefold::engine {
namespace {

void run_session(Difficulty difficulty, std::uint64_t seed) {
    // Gives `std::cin` a buffer that the reader can inspect, and stops its thread from flushing `std::cout`.
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    // `GomocupConfig` budgets for these sizes.
    use_single_malloc_arena();
    set_thread_stack_bytes(reader_stack_bytes);
    CommandReader reader(std::cin);
    set_thread_stack_bytes(search_stack_bytes);
    try {
        run_gomocup_session(reader, std::cout, difficulty, seed);
    } catch (const std::exception& error) {
        std::cout << "ERROR " << error.what() << std::endl;
        std::fprintf(stderr, "pbrain-fivefold: %s\n", error.what());
        std::_Exit(1);  // Unwinding would join the reader thread, which may be blocked on standard input.
    }
}

}  // namespace
}  // namespace fivefold::engine

int main(int argc, char** argv) {
    using namespace fivefold;
    return run_program("pbrain-fivefold", [&](CLI::App& app) {
        app.description("Fivefold's engine, speaking the Gomocup protocol on standard input and output.");
        constexpr auto levels = get_enum_names(Level{});
        std::string level(get_enum_name(Level::Master));
        int strength = max_strength;
        std::uint64_t seed = std::random_device()();
        app.footer(R"(Example: printf 'START 15\nBEGIN\n' | pbrain-fivefold --level hard)");
        app.add_option("--level", level, "The difficulty level")
            ->capture_default_str()
            ->transform(
                CLI::IsMember(std::vector<std::string>(levels.begin(), levels.end()), CLI::ignore_case));
        app.add_option("--strength", strength, "Master's strength")
            ->capture_default_str()
            ->check(CLI::Range(1, max_strength));
        app.add_option("--seed", seed, "The random seed for choices between near-equal moves");
        app.parse(argc, argv);
        engine::run_session({parse_enum<Level>(level).value(), strength}, seed);
    });
}
