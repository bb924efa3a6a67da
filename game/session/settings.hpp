#pragma once

#include <nlohmann/json_fwd.hpp>

#include "game/rules/color.hpp"
#include "game/rules/point.hpp"
#include "game/session/level.hpp"

namespace fivefold {

enum class Opponent : std::uint8_t { Computer, Friend, Online };

constexpr auto get_enum_names(Opponent /*tag*/) {
    return std::to_array<std::string_view>({"computer", "friend", "online"});
}

enum class ThemeName : std::uint8_t { Teal, Classic };

constexpr auto get_enum_names(ThemeName /*tag*/) {
    return std::to_array<std::string_view>({"teal", "classic"});
}

/// The size of the window when it is neither maximized nor full screen, in screen coordinates.
struct WindowGeometry {
    int width = 0;  ///< 0 selects the default size, as does a `height` of 0.
    int height = 0;
    bool is_maximized = false;

    bool operator==(const WindowGeometry&) const = default;
};

/// The content of settings.json.
struct Settings {
    static constexpr int format_version = 1;

    Opponent opponent = Opponent::Computer;
    int board_size = default_board_size;
    Level level = Level::Medium;
    int master_strength = 1;
    Color color = Color::Black;  ///< The human's, against the computer.
    ThemeName theme = ThemeName::Teal;
    bool is_sound_enabled = true;
    bool is_motion_reduced = false;
    bool should_confirm_moves = false;  ///< A move takes two presses on its point.
    bool is_full_screen = false;
    bool should_show_threats = false;
    WindowGeometry window;

    Difficulty get_difficulty() const {
        return {level, level == Level::Master ? master_strength : max_strength};
    }
    bool operator==(const Settings&) const = default;
};

void to_json(nlohmann::json& json, const Settings& settings);
void from_json(const nlohmann::json& json, Settings& settings);

}  // namespace fivefold
