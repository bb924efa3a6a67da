#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "render/platform/sounds.hpp"

namespace fivefold::render {

/// Does nothing if there is no audio device. A device is slow to open and uses CPU time while open, so a
/// thread opens it on demand and closes it after an idle timeout.
class AudioPlayer {
public:
    AudioPlayer();

    void play_sound(Sound sound);

private:
    std::vector<Sound> wait_for_sounds(const std::stop_token& stop, std::chrono::seconds timeout);
    void run_playback(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any queue_changed_;
    std::vector<Sound> queued_sounds_;
    std::jthread thread_;
};

}  // namespace fivefold::render
