#include "engine/gomocup/gomocup_config.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "engine/search/search_resources.hpp"
#include "engine/search/searcher.hpp"
#include "game/platform/resources.hpp"

namespace fivefold::engine {
namespace {

constexpr auto known_keys =
    std::to_array<std::string_view>({"max_depth", "max_memory", "max_node", "rule", "thread_num", "time_left",
                                     "timeout_match", "timeout_turn"});

constexpr std::int64_t default_turn_ms = 1000;
constexpr std::int64_t max_turn_ms = 24 * 60 * 60 * 1000;
/// Reserved for I/O and scheduling latency, in addition to 5% of the turn.
constexpr std::int64_t move_overhead_ms = 15;
/// A move may use at most 1 / `moves_to_go` of the remaining match time.
constexpr std::int64_t moves_to_go = 12;
/// Never allocated, so that a long game can finish at 1 ms per move.
constexpr std::int64_t match_reserve_ms = 300;

// Memory is counted as address space, which is the strictest measure that a manager can apply.
/// The program, its libraries and its small allocations; the network, embedded and copied; the reader.
constexpr std::int64_t base_memory_bytes = 7 * megabyte + 2 * sizeof(Network) + reader_stack_bytes;
constexpr std::int64_t thread_memory_bytes = search_heap_bytes + search_stack_bytes;
constexpr std::int64_t min_table_bytes = megabyte / 4;
constexpr std::int64_t max_table_bytes = 256 * megabyte;
/// A table larger than the search can fill only costs time.
constexpr std::int64_t table_bytes_per_ms = 32'768;
constexpr std::int64_t table_bytes_per_node = 16;

}  // namespace

void GomocupConfig::set_value(const std::string& key, const std::string& value) {
    if (std::ranges::find(known_keys, key) == known_keys.end()) {
        return;
    }
    std::int64_t parsed = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), parsed);
    if (error != std::errc() || end != value.data() + value.size()) {
        values_[key] = make_error(fmt::format("{} must be a whole number, not \"{}\"", key, value));
        return;
    }
    values_[key] = parsed;
    if (key == "time_left") {
        elapsed_time_ = {};
    }
}

Result<> GomocupConfig::validate_values() const {
    for (const auto& [key, value] : values_) {
        if (!value) {
            return make_error(value.error());
        }
    }
    if (const auto rule = get_value("rule").value_or(0); rule != 0) {
        return make_error(fmt::format("only freestyle (rule 0) is supported, not rule {}", rule));
    }
    const auto min_memory = base_memory_bytes + thread_memory_bytes + min_table_bytes;
    if (const auto memory = get_value("max_memory").value_or(0); memory != 0 && memory < min_memory) {
        return make_error(fmt::format("max_memory must be at least {} bytes, not {}", min_memory, memory));
    }
    return {};
}

SearchLimits GomocupConfig::get_search_limits() const {
    SearchLimits limits{.max_time = get_time_limit(), .thread_count = get_thread_count()};
    if (limits.max_time) {
        // Starting and joining a thread can take most of a millisecond.
        limits.thread_count =
            static_cast<int>(std::min<std::int64_t>(limits.thread_count, limits.max_time->count()));
    }
    limits.hard_total_nodes = get_limit("max_node").value_or(limits.hard_total_nodes);
    limits.max_depth = static_cast<int>(get_depth_limit().value_or(limits.max_depth));
    return limits;
}

std::size_t GomocupConfig::get_table_bytes() const {
    const int thread_count = get_thread_count();
    const auto turn_ms =
        std::clamp<std::int64_t>(get_value("timeout_turn").value_or(default_turn_ms), 256, max_turn_ms);
    std::int64_t bytes = turn_ms * thread_count * table_bytes_per_ms;
    if (const auto nodes = get_limit("max_node"); nodes && !get_value("timeout_turn")) {
        bytes = std::max(bytes, std::min(*nodes, max_table_bytes) * table_bytes_per_node);
    }
    if (const auto memory = get_limit("max_memory")) {
        bytes = std::min(bytes, *memory - base_memory_bytes - thread_count * thread_memory_bytes);
    }
    return std::min(bytes, max_table_bytes);
}

std::optional<std::int64_t> GomocupConfig::get_limit(const std::string& key) const {
    const auto value = get_value(key);
    return value > 0 ? value : std::nullopt;
}

std::optional<std::int64_t> GomocupConfig::get_depth_limit() const {
    const auto depth = get_limit("max_depth");
    return depth < max_search_depth ? depth : std::nullopt;
}

std::optional<Milliseconds> GomocupConfig::get_time_limit() const {
    std::optional<std::int64_t> limit_ms;
    // The default applies only where no other limit ends the search.
    if (const auto turn_timeout = get_value("timeout_turn");
        turn_timeout || (!get_limit("max_node") && !get_depth_limit())) {
        const auto turn_ms = std::clamp<std::int64_t>(turn_timeout.value_or(default_turn_ms), 0, max_turn_ms);
        limit_ms = std::max(turn_ms - turn_ms / 20 - move_overhead_ms, turn_ms / 2);
    }
    const auto match_timeout = get_value("timeout_match");
    if (const auto time_left = get_value("time_left") ? get_value("time_left") : match_timeout;
        time_left && match_timeout != 0) {
        const auto elapsed_ms = std::chrono::ceil<Milliseconds>(elapsed_time_).count();
        limit_ms =
            std::min(limit_ms.value_or(max_turn_ms),
                     (std::max<std::int64_t>(*time_left, 0) - elapsed_ms - match_reserve_ms) / moves_to_go);
    }
    return limit_ms ? std::optional(Milliseconds(std::max<std::int64_t>(*limit_ms, 1))) : std::nullopt;
}

int GomocupConfig::get_thread_count() const {
    // Threads beyond the cores add no speed, and each must be scheduled before a search can return.
    std::int64_t thread_count = std::min<std::int64_t>(get_limit("thread_num").value_or(1), get_core_count());
    if (const auto memory = get_limit("max_memory")) {
        thread_count = std::min(thread_count, (*memory - base_memory_bytes) / 2 / thread_memory_bytes);
    }
    return static_cast<int>(std::max<std::int64_t>(thread_count, 1));
}

void GomocupConfig::reset_match_clock() {
    values_.erase("time_left");
    elapsed_time_ = {};
}

std::optional<std::int64_t> GomocupConfig::get_value(const std::string& key) const {
    const auto found = values_.find(key);
    return found != values_.end() && found->second ? std::optional(*found->second) : std::nullopt;
}

}  // namespace fivefold::engine
