#include "render/app/options.hpp"

#include "game/base/program.hpp"

namespace fivefold::render {
namespace {

template <class Enum>
void add_enum_option(CLI::App& app, const std::string& flag, std::optional<Enum>& value,
                     const std::string& help) {
    constexpr auto names = get_enum_names(Enum{});
    app.add_option_function<std::string>(
           flag, [&value](const std::string& name) { value = parse_enum<Enum>(name); }, help)
        ->transform(CLI::IsMember(std::vector<std::string>(names.begin(), names.end()), CLI::ignore_case));
}

template <class T, class Error>
void add_parsed_option(CLI::App& app, const std::string& flag, std::optional<T>& value,
                       Result<T, Error> (*parse)(std::string_view), const std::string& help) {
    const auto parse_argument = [flag, &value, parse](const std::string& argument) {
        const auto parsed = parse(argument);
        value =
            parsed ? *parsed : throw CLI::ValidationError(flag, describe(parsed.error()).format_english());
    };
    app.add_option_function<std::string>(flag, parse_argument, help);
}

}  // namespace

int run_with_options(int argc, const char* const* argv,
                     const std::function<void(const LaunchOptions&)>& run) {
    return run_program("fivefold", [&](CLI::App& app) {
        app.description("Fivefold: five in a row. Choices made here are remembered, as in the menu.");
        LaunchOptions options{.profile_directory = get_default_profile_directory()};
        app.footer("Example: fivefold --opponent computer --level hard --side second");
        app.add_option("file", options.file, "A game to review: SGF, Piskvork or pos text")
            ->type_name("FILE");
        add_enum_option(app, "--opponent", options.opponent, "Skip the menu and start a game");
        app.add_option("--size", options.board_size, "Lines on the board; the menu offers 13, 15 and 19")
            ->check(CLI::Range(min_board_size, max_board_size));
        add_enum_option(app, "--level", options.level, "How well the computer plays");
        app.add_option("--strength", options.strength, "Master's strength")
            ->check(CLI::Range(1, max_strength));
        add_enum_option(app, "--side", options.color, "Your side against the computer");
        add_enum_option(app, "--theme", options.theme, "The look of the board");
        add_parsed_option(app, "--server", options.server, net::parse_address,
                          "Play online at HOST or HOST:PORT");
        add_parsed_option(app, "--nickname", options.nickname, net::normalize_nickname, "Your name online");
        app.add_option("--profile", options.profile_directory, "The directory where everything is saved")
            ->type_name("DIR");
        app.parse(argc, argv);
        if (options.server && options.opponent.value_or(Opponent::Online) != Opponent::Online) {
            throw CLI::ValidationError("--server", "goes only with --opponent online");
        }
        run(options);
    });
}

}  // namespace fivefold::render
