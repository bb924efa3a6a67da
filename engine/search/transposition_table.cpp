#include "engine/search/transposition_table.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "engine/search/search_resources.hpp"
#include "game/platform/resources.hpp"

namespace fivefold::engine {
namespace {

std::uint64_t load_relaxed(std::uint64_t& word) {
    return std::atomic_ref(word).load(std::memory_order_relaxed);
}

void store_relaxed(std::uint64_t& word, std::uint64_t value) {
    std::atomic_ref(word).store(value, std::memory_order_relaxed);
}

/// Adds `plies` to a mate score's distance. Other scores are unchanged.
Score adjust_mate_score(Score score, int plies) {
    return is_win(score) ? score - plies : is_loss(score) ? score + plies : score;
}

/// Both entries have the same key. A proved mate survives a later, failed search for a shorter one.
bool should_keep_entry(const TranspositionTable::Entry& old_entry, const TranspositionTable::Entry& entry) {
    return old_entry.proves_mate() && !entry.proves_mate() && entry.depth != exhaustive_depth;
}

/// Exhaustive entries count as one ply, since their nominal depth would make them irreplaceable.
int get_retention_priority(const TranspositionTable::Entry& entry, std::uint8_t generation) {
    const int relative_age = static_cast<std::uint8_t>(generation - entry.generation);
    return (entry.depth == exhaustive_depth ? one_ply : entry.depth) - 4 * one_ply * relative_age;
}

}  // namespace

TranspositionTable::TranspositionTable(std::size_t bytes)
    : index_mask_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Bucket), 1)) - 1) {
    const auto get_allocation_bytes = [this] { return (index_mask_ + 2) * sizeof(Bucket); };
    while (true) {
        if (index_mask_ == 0 || can_allocate(get_allocation_bytes() + search_headroom_bytes)) {
            // Unlike a vector, calloc does not write the zeros, which would delay the first move.
            memory_.reset(std::calloc(get_allocation_bytes(), 1));
        }
        if (memory_) {
            break;
        }
        if (index_mask_ == 0) {
            throw std::bad_alloc();
        }
        index_mask_ /= 2;
    }
    void* start = memory_.get();
    std::size_t space = get_allocation_bytes();
    buckets_ = static_cast<Bucket*>(std::align(alignof(Bucket), space - sizeof(Bucket), start, space));
}

std::optional<TranspositionTable::Entry> TranspositionTable::probe_entry(std::uint64_t key, int ply) const {
    for (Slot& slot : get_bucket(key).slots) {
        const std::uint64_t data = load_relaxed(slot.data);
        if ((load_relaxed(slot.key_xor_data) ^ data) == key) {
            auto entry = std::bit_cast<Entry>(data);
            entry.score = adjust_mate_score(entry.score, ply);
            return entry;
        }
    }
    return std::nullopt;
}

void TranspositionTable::store_entry(std::uint64_t key, int ply, Score score, Bound bound, Depth depth,
                                     Cell move) {
    Entry entry{static_cast<std::int16_t>(adjust_mate_score(score, -ply)), static_cast<std::int16_t>(depth),
                move, bound, generation_};
    Slot* victim = get_bucket(key).slots.data();
    int min_priority = std::numeric_limits<int>::max();
    for (Slot& slot : get_bucket(key).slots) {
        const std::uint64_t data = load_relaxed(slot.data);
        const auto old_entry = std::bit_cast<Entry>(data);
        if ((load_relaxed(slot.key_xor_data) ^ data) == key) {
            if (should_keep_entry(old_entry, entry)) {
                return;
            }
            entry.move = move == no_cell ? old_entry.move : move;
            victim = &slot;
            break;
        }
        const int priority =
            data == 0 ? std::numeric_limits<int>::min() : get_retention_priority(old_entry, generation_);
        if (priority < min_priority) {
            min_priority = priority;
            victim = &slot;
        }
    }
    const auto data = std::bit_cast<std::uint64_t>(entry);
    store_relaxed(victim->key_xor_data, key ^ data);
    store_relaxed(victim->data, data);
}

}  // namespace fivefold::engine
