#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <imgui.h>

#include "render/platform/sdl.hpp"

namespace fivefold::render {

/// Dear ImGui's renderer back end. It rasterizes on the CPU, and only where a frame differs from the last.
///
/// A texture id is an `SDL_Surface*`, drawn unscaled as an axis-aligned rectangle. Triangles have a null
/// texture, and their vertices differ only in alpha, as in ImGui's antialiased shapes.
class SoftwareRenderer {
public:
    /// Returns the repainted areas of `target`, which must still hold the previous frame.
    std::vector<SDL_Rect> render_frame(const ImDrawData& draw_data, SDL_Surface& target);
    /// Call when the target has lost its pixels.
    void invalidate_framebuffer() { shapes_.clear(); }

private:
    /// Consecutive triangles that share vertices: the unit of comparison between frames.
    struct Shape {
        std::size_t hash = 0;
        SDL_Rect bounds{};  ///< Clipped.
        SDL_Surface* texture = nullptr;
        // These point into the draw data, so they are valid only during `render_frame`.
        const ImDrawVert* vertices = nullptr;
        std::span<const ImDrawIdx> indices;
    };

    void append_shapes(const ImDrawList& list, const ImDrawCmd& command, const SDL_Rect& viewport);
    std::vector<SDL_Rect> find_damage(const std::vector<Shape>& previous_shapes) const;
    void render_band(SDL_Rect band, SDL_Surface& target);

    std::vector<Shape> shapes_;
    Surface band_buffer_;  ///< A few rows of XRGB pixels, so that overdraw stays in the CPU's cache.
};

}  // namespace fivefold::render
