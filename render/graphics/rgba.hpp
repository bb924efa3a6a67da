#pragma once

#include <algorithm>
#include <cstdint>

namespace fivefold::render {

/// Not premultiplied.
struct Rgba {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    static constexpr Rgba from_rgb(std::uint32_t hex) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex), 255};
    }

    constexpr std::uint32_t to_argb() const { return std::uint32_t{a} << 24 | r << 16 | g << 8 | b; }

    /// `opacity` and `fraction` are clamped to [0, 1].
    constexpr Rgba with_opacity(float opacity) const { return {r, g, b, interpolate(0, a, opacity)}; }
    constexpr Rgba mix_with(Rgba other, float fraction) const {
        return {interpolate(r, other.r, fraction), interpolate(g, other.g, fraction),
                interpolate(b, other.b, fraction), interpolate(a, other.a, fraction)};
    }

    bool operator==(const Rgba&) const = default;

private:
    static constexpr std::uint8_t interpolate(float from, float to, float fraction) {
        return static_cast<std::uint8_t>(from + (to - from) * std::clamp(fraction, 0.0F, 1.0F));
    }
};

}  // namespace fivefold::render
