#include "render/graphics/sprite_cache.hpp"

namespace fivefold::render {
namespace {

constexpr int max_unused_bytes = 3 << 20;

}  // namespace

Surface make_blank_sprite(int width, int height) {
    return Surface(require_non_null(SDL_CreateRGBSurfaceWithFormat(0, std::max(width, 1), std::max(height, 1),
                                                                   32, SDL_PIXELFORMAT_ARGB8888),
                                    "allocate a sprite"));
}

void SpriteCache::evict_unused_sprites() {
    std::int64_t unused_bytes = 0;
    for (const auto& [key, entry] : entries_) {
        unused_bytes += entry.is_used ? 0 : entry.sprite->pitch * entry.sprite->h;
    }
    if (unused_bytes > max_unused_bytes) {
        std::erase_if(entries_, [](const auto& item) { return !item.second.is_used; });
    }
    for (auto& [key, entry] : entries_) {
        entry.is_used = false;
    }
}

}  // namespace fivefold::render
