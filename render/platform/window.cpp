#include "render/platform/window.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace fivefold::assets {
std::string_view icon();
}

namespace fivefold::render {
namespace {

constexpr SDL_Point default_size{1280, 800};
constexpr SDL_Point min_size{480, 560};

/// The size in `geometry`, or else the default size, which is larger on a 4K screen. Never larger than the
/// screen, unless the minimum size is.
SDL_Point get_initial_size(WindowGeometry geometry) {
    SDL_Rect screen{0, 0, default_size.x, default_size.y};
    SDL_GetDisplayUsableBounds(0, &screen);
    const int zoom = std::max(1, screen.h / 1000);
    const SDL_Point size = geometry.width > 0 && geometry.height > 0
                               ? SDL_Point{geometry.width, geometry.height}
                               : SDL_Point{default_size.x * zoom, default_size.y * zoom};
    return {std::max(min_size.x, std::min(size.x, screen.w)),
            std::max(min_size.y, std::min(size.y, screen.h))};
}

}  // namespace

Window::Sdl::Sdl() {
    SDL_SetHint(SDL_HINT_APP_NAME, "Fivefold");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    // By default SDL polls an open gamepad every millisecond. The loop polls less often.
    SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0");

    // With no display SDL falls back to a headless driver, which is accepted only if requested.
    const bool is_initialized = SDL_Init(SDL_INIT_VIDEO) == 0;
    const std::string_view driver = is_initialized ? SDL_GetCurrentVideoDriver() : "";
    const bool is_headless = driver == "offscreen" || driver == "dummy";
    if (!is_initialized || (is_headless && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr)) {
        SDL_Quit();
        throw std::runtime_error("there is no display to open a window on. Start the game from a desktop.");
    }
    if (driver == "x11" || is_headless) {  // These have a native framebuffer, so OpenGL is not loaded.
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    SDL_StopTextInput();
}

Window::Window(bool is_full_screen, WindowGeometry geometry)
    : is_full_screen_(is_full_screen), geometry_(geometry), normal_size_(get_initial_size(geometry)) {
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                         (is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) |
                         (geometry.is_maximized ? SDL_WINDOW_MAXIMIZED : 0);
    window_.reset(
        require_non_null(SDL_CreateWindow("Fivefold", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          normal_size_.x, normal_size_.y, flags),
                         "open a window"));
    SDL_SetWindowMinimumSize(get_handle(), min_size.x, min_size.y);
    const std::string_view icon = assets::icon();
    SDL_SetWindowIcon(
        get_handle(),
        Surface(SDL_LoadBMP_RW(SDL_RWFromConstMem(icon.data(), static_cast<int>(icon.size())), 1)).get());
}

SDL_Surface& Window::get_surface() const {
    return *require_non_null(SDL_GetWindowSurface(get_handle()), "draw in the window");
}

Vec Window::get_pixel_size() const {
    return {static_cast<float>(get_surface().w), static_cast<float>(get_surface().h)};
}

Vec Window::to_pixels(int x, int y) const {
    int width = 1;
    SDL_GetWindowSize(get_handle(), &width, nullptr);
    const float ratio = get_pixel_size().x / static_cast<float>(width);
    return {static_cast<float>(x) * ratio, static_cast<float>(y) * ratio};
}

void Window::update_geometry() {
    const Uint32 flags = SDL_GetWindowFlags(get_handle());
    if ((flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MINIMIZED)) != 0) {
        return;
    }
    geometry_.is_maximized = (flags & SDL_WINDOW_MAXIMIZED) != 0;
    SDL_Point size{};
    SDL_GetWindowSize(get_handle(), &size.x, &size.y);
    if (!geometry_.is_maximized && (size.x != normal_size_.x || size.y != normal_size_.y)) {
        normal_size_ = size;
        geometry_ = {size.x, size.y};
    }
}

void Window::present_areas(std::span<const SDL_Rect> areas) const {
    if (!areas.empty()) {
        SDL_UpdateWindowSurfaceRects(get_handle(), areas.data(), static_cast<int>(areas.size()));
    }
}

void Window::set_title(const std::string& title) const {
    if (title != SDL_GetWindowTitle(get_handle())) {
        SDL_SetWindowTitle(get_handle(), title.c_str());
    }
}

void Window::set_full_screen(bool is_full_screen) {
    if (std::exchange(is_full_screen_, is_full_screen) != is_full_screen) {
        SDL_SetWindowFullscreen(get_handle(), is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

void Window::flash_window() const {
    if ((SDL_GetWindowFlags(get_handle()) & SDL_WINDOW_INPUT_FOCUS) == 0) {
        SDL_FlashWindow(get_handle(), SDL_FLASH_UNTIL_FOCUSED);
    }
}

}  // namespace fivefold::render
