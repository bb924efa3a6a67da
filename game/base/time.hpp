#pragma once

#include <chrono>

namespace fivefold {

/// Logic takes the time as a parameter and never reads the clock, so tests control it.
using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Milliseconds = std::chrono::milliseconds;

}  // namespace fivefold
