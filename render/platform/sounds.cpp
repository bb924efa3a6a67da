#include "render/platform/sounds.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fivefold::render {
namespace {

/// A sine wave with exponential decay. Times are in seconds.
struct Partial {
    float start;
    float frequency;
    float volume;
    float decay;
};

/// Notes `spacing` seconds apart, each with a quiet second harmonic.
std::vector<Partial> make_chime(std::initializer_list<float> pitches, float spacing) {
    std::vector<Partial> partials;
    float start = 0;
    for (const float frequency : pitches) {
        partials.push_back({start, frequency, 0.09F, 0.16F});
        partials.push_back({start, 2 * frequency, 0.02F, 0.07F});
        start += spacing;
    }
    return partials;
}

std::vector<Partial> get_partials(Sound sound) {
    switch (sound) {
        case Sound::Stone:  // Short inharmonic partials, which sound like wood.
            return {{0, 310, 0.1F, 0.02F},
                    {0, 840, 0.1F, 0.012F},
                    {0, 1930, 0.06F, 0.006F},
                    {0, 3370, 0.03F, 0.003F}};
        case Sound::Win: return make_chime({523.3F, 659.3F, 784, 1046.5F}, 0.1F);
        case Sound::Loss: return make_chime({440, 349.2F, 293.7F}, 0.16F);
        case Sound::Draw: return make_chime({440, 440}, 0.18F);
        case Sound::Alert: return make_chime({659.3F, 880}, 0.11F);
    }
    return {};
}

}  // namespace

std::vector<float> synthesize_sound(Sound sound) {
    constexpr float attack = 0.001F;          // Starting at full volume would click.
    constexpr float time_constant_count = 7;  // Down by 60 dB.
    std::vector<float> samples;
    for (const Partial& partial : get_partials(sound)) {
        const auto first = static_cast<std::size_t>(partial.start * sample_rate);
        const auto count = static_cast<std::size_t>(partial.decay * time_constant_count * sample_rate);
        samples.resize(std::max(samples.size(), first + count));
        for (std::size_t i = 0; i < count; ++i) {
            const float time = static_cast<float>(i) / sample_rate;
            samples[first + i] += partial.volume * std::min(time / attack, 1.0F) *
                                  std::exp(-time / partial.decay) *
                                  std::sin(2 * std::numbers::pi_v<float> * partial.frequency * time);
        }
    }
    return samples;
}

}  // namespace fivefold::render
