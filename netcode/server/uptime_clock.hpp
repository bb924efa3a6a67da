#pragma once

#include "netcode/server/server_types.hpp"

namespace fivefold::net {

/// Longer than this without input from any player is an outage. A connected player answers a ping every 3 s.
inline constexpr Milliseconds outage_threshold = std::chrono::seconds(5);

/// Measures `Uptime`, which excludes network outages.
///
/// An outage begins when two or more players are connected and none sends input, and ends at the next input.
/// A single player's inactivity is not an outage, and a deliberate disconnect is input, so no player can stop
/// the clock alone. The time from the server's start to its first input can also be an outage.
class UptimeClock {
public:
    UptimeClock(Uptime uptime, Time now)
        : confirmation_time_(now), confirmed_uptime_(uptime), uptime_(uptime) {}

    /// `has_input`: a player sent input since the last call. `player_count`: those connected before that
    /// input. Returns whether an outage has just ended.
    bool advance_to(Time now, bool has_input, std::size_t player_count) {
        const auto elapsed = std::chrono::floor<Milliseconds>(now - confirmation_time_);
        const bool was_awaiting_input = is_awaiting_input_;
        is_awaiting_input_ = !has_input && (is_awaiting_input_ || player_count >= 2);
        const bool is_outage = (was_awaiting_input || is_awaiting_input_) && elapsed > outage_threshold;
        uptime_ = is_outage ? confirmed_uptime_ : confirmed_uptime_ + elapsed;
        if (!is_awaiting_input_) {
            confirmed_uptime_ = uptime_;
            confirmation_time_ += elapsed;
        }
        return is_outage && has_input;
    }

    /// Reverts to `get_confirmed_uptime` when a period without input proves to be an outage.
    Uptime get_uptime() const { return uptime_; }
    /// Excludes a period that may prove to be an outage. Deadlines are enforced against this.
    Uptime get_confirmed_uptime() const { return confirmed_uptime_; }

private:
    Time confirmation_time_;
    Uptime confirmed_uptime_;
    Uptime uptime_;
    bool is_awaiting_input_ = true;
};

}  // namespace fivefold::net
