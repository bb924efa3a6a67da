#pragma once

#include <map>
#include <string>

#include "engine/search/search_limits.hpp"
#include "game/base/result.hpp"

namespace fivefold::engine {

/// The stack of the thread that reads commands, which `max_memory` must cover.
inline constexpr std::size_t reader_stack_bytes = std::size_t{256} << 10;

/// The settings received through INFO, and the time and memory management that follows from them.
class GomocupConfig {
public:
    /// Ignores unknown keys. INFO has no reply, so an invalid `value` is stored for `validate_values`.
    void set_value(const std::string& key, const std::string& value);
    /// Fails if a value is malformed or unsupported.
    Result<> validate_values() const;

    SearchLimits get_search_limits() const;
    std::size_t get_table_bytes() const;

    /// Tracks the match clock, for managers that do not send `time_left` before each move.
    void add_elapsed_time(Clock::duration time) { elapsed_time_ += time; }
    void reset_match_clock();

private:
    std::optional<std::int64_t> get_value(const std::string& key) const;
    /// Returns nothing if the value is missing or is 0 or less, which managers send for no limit.
    std::optional<std::int64_t> get_limit(const std::string& key) const;
    std::optional<std::int64_t> get_depth_limit() const;
    std::optional<Milliseconds> get_time_limit() const;
    int get_thread_count() const;

    std::map<std::string, Result<std::int64_t>> values_;
    Clock::duration elapsed_time_{};  ///< Since `time_left` was last received.
};

}  // namespace fivefold::engine
