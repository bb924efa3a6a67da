#include "render/platform/audio_player.hpp"

#include <memory>
#include <utility>

#include <SDL.h>

namespace fivefold::render {
namespace {

constexpr std::chrono::seconds idle_timeout{4};

class AudioDevice {
public:
    AudioDevice() {
        const SDL_AudioSpec format{
            .freq = sample_rate, .format = AUDIO_F32SYS, .channels = 1, .samples = 1024};
        id_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
        SDL_PauseAudioDevice(id_, 0);
    }
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;
    ~AudioDevice() { SDL_CloseAudioDevice(id_); }

    /// Discards the queued audio, so that sounds never lag behind the board.
    void queue_sounds(const std::vector<Sound>& sounds) const {
        SDL_ClearQueuedAudio(id_);
        for (const Sound sound : sounds) {
            const std::vector<float> samples = synthesize_sound(sound);
            SDL_QueueAudio(id_, samples.data(), samples.size() * sizeof(float));
        }
    }

private:
    SDL_AudioDeviceID id_;
};

}  // namespace

AudioPlayer::AudioPlayer() {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(0) != 0) {
        thread_ = std::jthread([this](const std::stop_token& stop) { run_playback(stop); });
    }
}

void AudioPlayer::play_sound(Sound sound) {
    if (thread_.joinable()) {
        const std::scoped_lock lock(mutex_);
        queued_sounds_.push_back(sound);
        queue_changed_.notify_one();
    }
}

std::vector<Sound> AudioPlayer::wait_for_sounds(const std::stop_token& stop, std::chrono::seconds timeout) {
    std::unique_lock lock(mutex_);
    queue_changed_.wait_for(lock, stop, timeout, [this] { return !queued_sounds_.empty(); });
    return std::exchange(queued_sounds_, {});
}

void AudioPlayer::run_playback(const std::stop_token& stop) {
    std::unique_ptr<AudioDevice> device;
    while (!stop.stop_requested()) {
        const std::vector<Sound> sounds =
            wait_for_sounds(stop, device ? idle_timeout : std::chrono::hours(1));
        if (sounds.empty()) {
            device.reset();
            continue;
        }
        if (!device) {
            device = std::make_unique<AudioDevice>();
        }
        device->queue_sounds(sounds);
    }
}

}  // namespace fivefold::render
