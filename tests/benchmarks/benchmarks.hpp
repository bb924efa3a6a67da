#pragma once

#include "game/base/time.hpp"

// These run the real game on the current display, and print what they measure.

namespace fivefold::render {

/// Whole frames, from an event to its pixels.
void measure_frame_times(int width, int height);

/// What a player waits for, from the press to the frame with the answer.
void measure_latencies();

void measure_idle_cpu();

inline double get_elapsed_milliseconds(Time start_time) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_time).count();
}

}  // namespace fivefold::render
