#pragma once

#include "game/session/local_match.hpp"
#include "game/session/settings.hpp"
#include "render/controllers/controller.hpp"
#include "render/platform/desktop.hpp"

// The text that several controllers show. Each `std::string` is translated.

namespace fivefold::render {

/// What `theme` calls the colours, such as "Solid" and "Ring".
PerColor<std::string> get_color_names(ThemeName theme);
/// The names in a record, for display. A missing name is replaced by its colour's.
PerColor<std::string> get_display_names(const PerColor<std::string>& player_names, ThemeName theme);
/// Gives user-supplied `text` its own base direction, so that it cannot reorder the text around it.
/// Left-to-right text is returned unchanged. The result is for display only.
std::string isolate_text(std::string_view text);

/// Such as "Hard" or "Master 3".
Message describe(Difficulty difficulty);
/// Such as "Computer, Hard, move 14".
Message describe(const LocalMatch& match);
Message describe(const FileDialogError& error);

std::string format_board_size(int board_size);
std::string format_your_move(Color color, ThemeName theme);
std::string format_last_move(const Game& game, ThemeName theme);

/// The level, and the strength if the level has one.
std::vector<Choice> make_difficulty_choices(Difficulty difficulty, ControllerCommand<int> select_level,
                                            ControllerCommand<int> select_strength);
Choice make_board_size_choice(int board_size, ControllerCommand<int> select);
Choice make_color_choice(Color color, ThemeName theme, ControllerCommand<int> select);

}  // namespace fivefold::render
