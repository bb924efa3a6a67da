#include "render/graphics/software_renderer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string_view>
#include <utility>

namespace fivefold::render {
namespace {

constexpr int band_height = 64;
/// Each damaged area iterates over all shapes, so beyond this count a full repaint is faster.
constexpr std::size_t max_damaged_area_count = 40;
/// How many inserted shapes the comparison of two frames can skip.
constexpr std::ptrdiff_t max_lookahead = 48;

/// The first pixel whose center is at or after `coordinate`: the top-left fill rule.
int get_first_pixel(float coordinate) {
    return static_cast<int>(std::ceil(coordinate - 0.5F));
}

SDL_Rect get_covered_pixels(ImVec2 min, ImVec2 max) {
    const int x = get_first_pixel(min.x);
    const int y = get_first_pixel(min.y);
    return {x, y, get_first_pixel(max.x) - x, get_first_pixel(max.y) - y};
}

float get_alpha(const ImDrawVert& vertex) {
    return static_cast<float>(vertex.col >> IM_COL32_A_SHIFT);
}

/// `alpha` is in [0, 255]. Red and blue share one multiplication.
std::uint32_t blend_pixel(std::uint32_t background, std::uint32_t color, std::uint32_t alpha) {
    const std::uint32_t weight = alpha + (alpha >> 7);
    const auto blend_channels = [&](std::uint32_t mask) {
        return ((color & mask) * weight + (background & mask) * (256 - weight)) >> 8 & mask;
    };
    return blend_channels(0xff00ff) | blend_channels(0x00ff00);
}

/// Draws the part inside `clip`. Row 0 of `buffer` is row `buffer_y` of the frame.
void rasterize_triangle(std::array<ImDrawVert, 3> vertices, const SDL_Rect& clip, SDL_Surface& buffer,
                        int buffer_y) {
    std::ranges::sort(vertices, {}, [](const ImDrawVert& vertex) { return vertex.pos.y; });
    const auto& [top, middle, bottom] = vertices;
    const ImVec2 u{middle.pos.x - top.pos.x, middle.pos.y - top.pos.y};
    const ImVec2 v{bottom.pos.x - top.pos.x, bottom.pos.y - top.pos.y};
    const float determinant = u.x * v.y - v.x * u.y;
    if (determinant == 0) {
        return;
    }
    const float alpha = get_alpha(top);
    const ImVec2 gradient{
        ((get_alpha(middle) - alpha) * v.y - (get_alpha(bottom) - alpha) * u.y) / determinant,
        ((get_alpha(bottom) - alpha) * u.x - (get_alpha(middle) - alpha) * v.x) / determinant};
    const std::uint32_t color = (top.col & 0xff) << 16 | (top.col & 0xff00) | (top.col >> 16 & 0xff);

    const int end_y = std::min(get_first_pixel(bottom.pos.y), clip.y + clip.h);
    for (int y = std::max(get_first_pixel(top.pos.y), clip.y); y < end_y; ++y) {
        const float center_y = static_cast<float>(y) + 0.5F;
        // Triangles that share an edge compute the same x for it, so they leave no seam.
        const auto intersect_edge = [&](ImVec2 from, ImVec2 to) {
            const float x = from.x + (to.x - from.x) * (center_y - from.y) / (to.y - from.y);
            return std::clamp(get_first_pixel(x), clip.x, clip.x + clip.w);
        };
        const auto [begin_x, end_x] =
            std::minmax({intersect_edge(top.pos, bottom.pos), center_y < middle.pos.y
                                                                  ? intersect_edge(top.pos, middle.pos)
                                                                  : intersect_edge(middle.pos, bottom.pos)});
        std::uint32_t* row = static_cast<std::uint32_t*>(buffer.pixels) + (y - buffer_y) * buffer.w;
        const float row_alpha = alpha + gradient.y * (center_y - top.pos.y) + 0.5F;
        if (gradient.x != 0) {
            for (int x = begin_x; x < end_x; ++x) {
                const float pixel_alpha = row_alpha + gradient.x * (static_cast<float>(x) + 0.5F - top.pos.x);
                row[x] = blend_pixel(row[x], color, std::clamp(static_cast<int>(pixel_alpha), 0, 255));
            }
        } else if (const int span_alpha = std::max(static_cast<int>(row_alpha), 0); span_alpha < 255) {
            std::transform(row + begin_x, row + end_x, row + begin_x,
                           [&](std::uint32_t pixel) { return blend_pixel(pixel, color, span_alpha); });
        } else {
            std::fill(row + begin_x, row + end_x, color);
        }
    }
}

/// Merges `area` with those that it overlaps, so that no pixel is repainted twice.
void add_damaged_area(std::vector<SDL_Rect>& areas, SDL_Rect area) {
    const auto is_overlapping = [&](const SDL_Rect& other) {
        return SDL_HasIntersection(&other, &area) == SDL_TRUE;
    };
    for (auto other = areas.end(); (other = std::ranges::find_if(areas, is_overlapping)) != areas.end();) {
        SDL_UnionRect(&area, &*other, &area);
        areas.erase(other);
    }
    areas.push_back(area);
}

}  // namespace

std::vector<SDL_Rect> SoftwareRenderer::render_frame(const ImDrawData& draw_data, SDL_Surface& target) {
    const std::vector<Shape> previous_shapes = std::exchange(shapes_, {});
    for (int index = 0; index < draw_data.CmdListsCount; ++index) {
        for (const ImDrawCmd& command : draw_data.CmdLists[index]->CmdBuffer) {
            append_shapes(*draw_data.CmdLists[index], command, target.clip_rect);
        }
    }
    std::vector<SDL_Rect> areas = find_damage(previous_shapes);
    if (areas.size() > max_damaged_area_count) {
        areas = {target.clip_rect};
    }
    if (!band_buffer_ || band_buffer_->w != target.w) {
        band_buffer_.reset(require_non_null(
            SDL_CreateRGBSurfaceWithFormat(0, target.w, band_height, 32, SDL_PIXELFORMAT_XRGB8888),
            "allocate the band buffer"));
    }
    for (const SDL_Rect& area : areas) {
        for (int row = 0; row < area.h; row += band_height) {
            render_band({area.x, area.y + row, area.w, std::min(band_height, area.h - row)}, target);
        }
    }
    return areas;
}

void SoftwareRenderer::append_shapes(const ImDrawList& list, const ImDrawCmd& command,
                                     const SDL_Rect& viewport) {
    const auto& [left, top, right, bottom] = command.ClipRect;
    SDL_Rect clip = get_covered_pixels({left, top}, {right, bottom});
    SDL_IntersectRect(&clip, &viewport, &clip);
    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    for (std::span<const ImDrawIdx> indices(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
         !indices.empty();) {
        auto [first, last] = std::ranges::minmax(indices.first(3));
        std::size_t count = 3;
        for (; count < indices.size() && std::ranges::min(indices.subspan(count, 3)) <= last; count += 3) {
            last = std::max(last, std::ranges::max(indices.subspan(count, 3)));
        }
        const std::span shape_vertices(vertices + first, vertices + last + 1);
        ImVec2 min = vertices[first].pos;
        ImVec2 max = min;
        for (const ImDrawVert& vertex : shape_vertices) {
            min = {std::min(min.x, vertex.pos.x), std::min(min.y, vertex.pos.y)};
            max = {std::max(max.x, vertex.pos.x), std::max(max.y, vertex.pos.y)};
        }
        Shape shape{std::hash<std::string_view>()(
                        {reinterpret_cast<const char*>(shape_vertices.data()), shape_vertices.size_bytes()}),
                    get_covered_pixels(min, max), std::bit_cast<SDL_Surface*>(command.GetTexID()), vertices,
                    indices.first(count)};
        if (SDL_IntersectRect(&shape.bounds, &clip, &shape.bounds) == SDL_TRUE) {
            shapes_.push_back(shape);
        }
        indices = indices.subspan(count);
    }
}

/// Matches equal shapes in order. Outside the unmatched ones, both frames have the same pixels.
std::vector<SDL_Rect> SoftwareRenderer::find_damage(const std::vector<Shape>& previous_shapes) const {
    std::vector<SDL_Rect> areas;
    const auto add_shape = [&](const Shape& shape) { add_damaged_area(areas, shape.bounds); };
    auto next = shapes_.begin();
    for (const Shape& previous : previous_shapes) {
        const auto limit = next + std::min(max_lookahead, shapes_.end() - next);
        const auto match = std::find_if(next, limit, [&](const Shape& shape) {
            return shape.hash == previous.hash && shape.texture == previous.texture &&
                   SDL_RectEquals(&shape.bounds, &previous.bounds) == SDL_TRUE;
        });
        if (match == limit) {
            add_shape(previous);
        } else {
            std::for_each(next, match, add_shape);
            next = match + 1;
        }
    }
    std::for_each(next, shapes_.end(), add_shape);
    return areas;
}

void SoftwareRenderer::render_band(SDL_Rect band, SDL_Surface& target) {
    for (const auto& [hash, bounds, texture, vertices, indices] : shapes_) {
        SDL_Rect clip{};
        if (SDL_IntersectRect(&bounds, &band, &clip) == SDL_FALSE) {
            continue;
        }
        if (texture != nullptr) {
            const ImDrawVert& top_left = vertices[indices.front()];
            const SDL_Rect source{clip.x - get_first_pixel(top_left.pos.x),
                                  clip.y - get_first_pixel(top_left.pos.y), clip.w, clip.h};
            clip.y -= band.y;
            SDL_SetSurfaceAlphaMod(texture, top_left.col >> IM_COL32_A_SHIFT);
            SDL_BlitSurface(texture, &source, band_buffer_.get(), &clip);
            continue;
        }
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            rasterize_triangle({vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]},
                               clip, *band_buffer_, band.y);
        }
    }
    const SDL_Rect source{band.x, 0, band.w, band.h};
    SDL_BlitSurface(band_buffer_.get(), &source, &target, &band);
}

}  // namespace fivefold::render
