#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>

#include "game/base/time.hpp"

namespace fivefold::net {

/// Token bucket parameters: capacity `count`, refilled at `count` tokens per `period`.
struct Rate {
    int count = 0;
    Clock::duration period{};
};

/// Stores only the time at which the bucket is full again.
class TokenBucket {
public:
    bool has_token(Rate rate, Time now) const {
        return full_time_ + rate.period / rate.count <= now + rate.period;
    }
    bool is_full(Time now) const { return full_time_ <= now; }

    /// Returns whether a token was available.
    bool try_consume_token(Rate rate, Time now) {
        if (!has_token(rate, now)) {
            return false;
        }
        full_time_ = std::max(full_time_, now) + rate.period / rate.count;
        return true;
    }

    /// Requires an earlier successful `try_consume_token`.
    void refund_tokens(Rate rate, int count) { full_time_ -= count * rate.period / rate.count; }

private:
    Time full_time_ = Time::min();
};

/// A token bucket for each key, such as an address or a player id.
class RateLimiter {
public:
    explicit RateLimiter(Rate rate) : rate_(rate) {}

    bool has_token(std::int64_t key, Time now) const {
        const auto found = buckets_.find(key);
        return found == buckets_.end() || found->second.has_token(rate_, now);
    }

    bool try_consume_token(std::int64_t key, Time now) {
        if (now >= next_cleanup_time_) {
            std::erase_if(buckets_, [now](const auto& entry) { return entry.second.is_full(now); });
            next_cleanup_time_ = now + std::chrono::minutes(1);
        }
        return buckets_[key].try_consume_token(rate_, now);
    }

private:
    Rate rate_;
    std::unordered_map<std::int64_t, TokenBucket> buckets_;
    Time next_cleanup_time_ = Time::min();
};

}  // namespace fivefold::net
