#include "render/controllers/messages.hpp"

#include <set>

#include <fribidi.h>

#include "game/base/unicode.hpp"

namespace fivefold::render {
namespace {

Message get_level_name(Level level) {
    return std::array{Message("Easy"), Message("Medium"), Message("Hard"),
                      Message("Master")}[static_cast<std::size_t>(level)];
}

std::string get_playing_style(Difficulty difficulty) {
    switch (difficulty.level) {
        case Level::Easy: return tr("Blocks a five, and otherwise plays anywhere nearby.");
        case Level::Medium: return tr("Knows the shapes, but does not look ahead.");
        case Level::Hard: return tr("Plans three moves ahead, and can be outplayed.");
        case Level::Master: break;
    }
    if (difficulty.strength == max_strength) {
        return tr("The tournament engine, holding nothing back.");
    }
    return difficulty.strength == 1 ? tr("The next step up from Hard.")
                                    : tr("Sees further with each strength.");
}

/// `LocalMatch::to_record` stores its player names in English.
std::string translate_player_name(const std::string& name) {
    for (const Level level : {Level::Easy, Level::Medium, Level::Hard, Level::Master}) {
        for (int strength = 1; strength <= max_strength && name.starts_with("Computer ("); ++strength) {
            const auto message =
                Message("Computer ({level})", {{"level", describe(Difficulty{level, strength})}});
            if (message.format_english() == name) {
                return message.translate();
            }
        }
    }
    return name == "You" ? tr("You") : isolate_text(name);
}

}  // namespace

PerColor<std::string> get_color_names(ThemeName theme) {
    if (theme == ThemeName::Classic) {
        return {tr("Black"), tr("White")};
    }
    // TRANSLATORS: The names of the two sides, whose stones are filled discs and rings.
    return {tr("Solid"), tr("Ring")};
}

PerColor<std::string> get_display_names(const PerColor<std::string>& player_names, ThemeName theme) {
    PerColor<std::string> names = get_color_names(theme);
    for (const Color color : all_colors) {
        names[color] =
            player_names[color].empty() ? names[color] : translate_player_name(player_names[color]);
    }
    return names;
}

std::string isolate_text(std::string_view text) {
    const bool is_bidirectional = std::ranges::any_of(split_graphemes(text), [](const Grapheme& grapheme) {
        const FriBidiCharType type = fribidi_get_bidi_type(grapheme.first_code_point);
        return FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type);
    });
    // U+2068 is FIRST STRONG ISOLATE and U+2069 is POP DIRECTIONAL ISOLATE.
    return is_bidirectional ? "\u2068" + std::string(text) + "\u2069" : std::string(text);
}

Message describe(Difficulty difficulty) {
    return difficulty.level == Level::Master
               ? Message("Master {strength}", {{"strength", difficulty.strength}})
               : get_level_name(difficulty.level);
}

Message describe(const LocalMatch& match) {
    const MessageArgument number{"number", match.get_game().get_move_count()};
    return match.computer
               ? Message("Computer, {level}, move {number}", {{"level", describe(*match.computer)}, number})
               : Message("Friend, move {number}", {number});
}

Message describe(const FileDialogError& error) {
    if (error.start_error) {
        return error.start_error == std::errc::no_such_file_or_directory
                   ? Message("The file dialog needs the program zenity, which is not installed.")
                   : Message("The file dialog failed: cannot start zenity: {reason}.",
                             {{"reason", error.start_error.message()}});
    }
    const Message summary = error.exit_code
                                ? Message("The file dialog failed: zenity exited with status {status}.",
                                          {{"status", *error.exit_code}})
                                : Message("The file dialog failed: zenity was terminated by a signal.");
    return error.last_output_line.empty()
               ? summary
               : Message("{error} {output}", {{"error", summary}, {"output", error.last_output_line}});
}

std::string format_board_size(int board_size) {
    return tr("{size} × {size}", {{"size", board_size}});
}

std::string format_your_move(Color color, ThemeName theme) {
    if (theme == ThemeName::Classic) {
        return color == Color::Black ? tr("Your move (black)") : tr("Your move (white)");
    }
    return color == Color::Black ? tr("Your move (solid)") : tr("Your move (ring)");
}

std::string format_last_move(const Game& game, ThemeName theme) {
    const auto move = game.get_last_move();
    return move ? tr("{color} played {point}. Five or more in a row wins.",
                     {{"color", get_color_names(theme)[get_opponent(game.get_color_to_move())]},
                      {"point", format_point(*move, game.get_board_size())}})
                : tr("Five or more in a row wins.");
}

std::vector<Choice> make_difficulty_choices(Difficulty difficulty, ControllerCommand<int> select_level,
                                            ControllerCommand<int> select_strength) {
    std::vector<Choice> choices{{"level", tr("Level"), select_level, static_cast<int>(difficulty.level)}};
    for (const Level level : {Level::Easy, Level::Medium, Level::Hard, Level::Master}) {
        choices.back().options.push_back({static_cast<int>(level), get_level_name(level).translate()});
    }
    if (difficulty.level == Level::Master) {
        choices.push_back({"strength", tr("Strength"), select_strength, difficulty.strength, {}, {}, true});
        for (int strength = 1; strength <= max_strength; ++strength) {
            choices.back().options.push_back({strength, std::to_string(strength)});
        }
    }
    choices.back().note = get_playing_style(difficulty);
    return choices;
}

Choice make_board_size_choice(int board_size, ControllerCommand<int> select) {
    Choice choice{"board_size", tr("Board"), select, board_size};
    for (const int size : std::set{13, 15, 19, board_size}) {  // `--size` allows other sizes.
        choice.options.push_back({size, format_board_size(size)});
    }
    return choice;
}

Choice make_color_choice(Color color, ThemeName theme, ControllerCommand<int> select) {
    const PerColor<std::string> names = get_color_names(theme);
    return {"color",
            tr("You play"),
            select,
            static_cast<int>(color),
            {{static_cast<int>(Color::Black), tr("{color} (first)", {{"color", names[Color::Black]}})},
             {static_cast<int>(Color::White), tr("{color} (second)", {{"color", names[Color::White]}})}}};
}

}  // namespace fivefold::render
