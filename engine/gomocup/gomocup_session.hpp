#pragma once

#include <iosfwd>

#include "engine/gomocup/command_reader.hpp"
#include "game/session/level.hpp"

namespace fivefold::engine {

/// Handles a tournament manager's commands until END or the end of the input. Throws `std::system_error` if a
/// reply cannot be written.
void run_gomocup_session(CommandReader& commands, std::ostream& replies, Difficulty difficulty,
                         std::uint64_t seed);

}  // namespace fivefold::engine
