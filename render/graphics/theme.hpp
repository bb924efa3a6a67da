#pragma once

#include "game/session/settings.hpp"
#include "render/graphics/painter.hpp"

namespace fivefold::render {

namespace palette {
inline constexpr Rgba window = Rgba::from_rgb(0x0e1b1f);
inline constexpr Rgba card = Rgba::from_rgb(0x16282d);
inline constexpr Rgba button = Rgba::from_rgb(0x21393f);
inline constexpr Rgba selection = Rgba::from_rgb(0x276663);
inline constexpr Rgba text = Rgba::from_rgb(0xeef6f6);
inline constexpr Rgba muted_text = Rgba::from_rgb(0x9db5b8);
inline constexpr Rgba disabled = Rgba::from_rgb(0x648085);
inline constexpr Rgba sky = Rgba::from_rgb(0x8ad8ff);
inline constexpr Rgba amber = Rgba::from_rgb(0xfcc33c);
inline constexpr Rgba lime = Rgba::from_rgb(0xbef264);
inline constexpr Rgba good = Rgba::from_rgb(0x4ade80);
inline constexpr Rgba bad = Rgba::from_rgb(0xfb8b8b);
}  // namespace palette

namespace typography {
inline constexpr TextStyle title{34, FontWeight::Bold, palette::text};
inline constexpr TextStyle heading{25, FontWeight::Bold, palette::text};
inline constexpr TextStyle name{21, FontWeight::Semibold, palette::text};
inline constexpr TextStyle label{17, FontWeight::Semibold, palette::text};
inline constexpr TextStyle body{16, FontWeight::Regular, palette::text};
inline constexpr TextStyle note{15, FontWeight::Regular, palette::muted_text};
}  // namespace typography

namespace metrics {
inline constexpr float gap = 12;
inline constexpr float padding = 24;
inline constexpr float button_height = 52;
inline constexpr float card_radius = 14;
inline constexpr float button_radius = 11;
}  // namespace metrics

/// The colors of the board.
struct Theme {
    ThemeName name;
    Rgba board;
    Rgba grid;
    Rgba coordinates;
    Rgba cursor;
    Rgba winning;
    Rgba warning;

    static Theme from_name(ThemeName name) {
        if (name == ThemeName::Classic) {
            return {name,
                    Rgba::from_rgb(0xdfb873),
                    Rgba::from_rgb(0x7d5f2c),
                    Rgba::from_rgb(0x3d2b0c),
                    Rgba::from_rgb(0x10303a),
                    Rgba::from_rgb(0x0d9448),
                    Rgba::from_rgb(0xc81e1e)};
        }
        return {name,
                palette::selection,
                Rgba::from_rgb(0x5b9893),
                Rgba::from_rgb(0xd3ebe8),
                palette::text,
                palette::good,
                palette::bad};
    }
};

}  // namespace fivefold::render
