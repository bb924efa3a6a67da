#pragma once

#include <cstdint>
#include <vector>

namespace fivefold::render {

enum class Sound : std::uint8_t { Stone, Win, Loss, Draw, Alert };

inline constexpr int sample_rate = 48000;

/// Mono samples, well below full volume.
std::vector<float> synthesize_sound(Sound sound);

}  // namespace fivefold::render
