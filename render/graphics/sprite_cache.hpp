#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>

#include "render/graphics/rgba.hpp"
#include "render/platform/sdl.hpp"

namespace fivefold::render {

/// Transparent ARGB pixels.
Surface make_blank_sprite(int width, int height);

/// A sprite whose color at each pixel's center is `shade(x, y)`.
template <class Shade>
Surface make_shaded_sprite(int width, int height, const Shade& shade) {
    Surface sprite = make_blank_sprite(width, height);
    auto* pixel = static_cast<std::uint32_t*>(sprite->pixels);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            *pixel++ = shade(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F).to_argb();
        }
    }
    return sprite;
}

/// Antialiasing coverage of a pixel whose center is `depth` pixels inside a shape's edge.
inline float get_coverage(float depth) {
    return std::clamp(depth + 0.5F, 0.0F, 1.0F);
}

/// Sprites are generated at their size on screen, so they are never scaled.
class SpriteCache {
public:
    /// `key` must identify all inputs of `make()`. The sprite survives the next eviction.
    template <class Make>
    SDL_Surface* get_sprite(const std::string& key, const Make& make) {
        Entry& entry = entries_[key];
        if (!entry.sprite) {
            entry.sprite = make();
        }
        entry.is_used = true;
        return entry.sprite.get();
    }

    /// Frees the sprites unused since the previous call, if they exceed a size limit.
    void evict_unused_sprites();

private:
    struct Entry {
        Surface sprite;
        bool is_used = false;
    };

    std::unordered_map<std::string, Entry> entries_;
};

}  // namespace fivefold::render
