#pragma once

#include <span>
#include <string>

#include "game/session/settings.hpp"
#include "render/platform/geometry.hpp"
#include "render/platform/sdl.hpp"

namespace fivefold::render {

/// The game's window. It initializes SDL and shuts it down.
class Window {
public:
    /// Throws if there is no display. The size in `geometry` is clamped to the display.
    explicit Window(bool is_full_screen, WindowGeometry geometry = {});

    SDL_Window* get_handle() const { return window_.get(); }
    Vec get_pixel_size() const;
    /// From the coordinates of mouse events, which differ from pixels on some scaled displays.
    Vec to_pixels(int x, int y) const;

    /// As passed to the constructor, until the window is resized or maximized.
    WindowGeometry get_geometry() const { return geometry_; }

    /// Call after each window event.
    void update_geometry();
    /// Valid until the window is resized.
    SDL_Surface& get_surface() const;
    /// Copies `areas` of the surface to the screen.
    void present_areas(std::span<const SDL_Rect> areas) const;

    void set_title(const std::string& title) const;
    void set_full_screen(bool is_full_screen);
    /// Flashes the window's entry in the task bar, unless it has the input focus.
    void flash_window() const;

private:
    struct Sdl {
        Sdl();
        Sdl(const Sdl&) = delete;
        Sdl& operator=(const Sdl&) = delete;
        ~Sdl() { SDL_Quit(); }
    };

    Sdl sdl_;
    Handle<SDL_Window, SDL_DestroyWindow> window_;
    bool is_full_screen_;
    WindowGeometry geometry_;
    SDL_Point normal_size_{};  ///< The latest size while neither maximized nor full screen.
};

}  // namespace fivefold::render
