#pragma once

#include "render/controllers/app_controller.hpp"

namespace fivefold::render {

/// `run_program` with the game's options.
int run_with_options(int argc, const char* const* argv, const std::function<void(const LaunchOptions&)>& run);

}  // namespace fivefold::render
