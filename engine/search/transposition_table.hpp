#pragma once

#include <memory>
#include <optional>

#include "engine/search/search_node.hpp"

namespace fivefold::engine {

/// Shared by the search threads. Lockless: a slot stores `key ^ data`, so a torn write fails key validation.
class TranspositionTable {
public:
    enum Bound : std::uint8_t { LowerBound = 1, UpperBound = 2, Exact = LowerBound | UpperBound };

    struct Entry {
        std::int16_t score;  ///< Stored mate scores are relative to the entry's position.
        std::int16_t depth;
        Cell move;
        Bound bound;
        std::uint8_t generation;

        bool has_lower_bound() const { return (bound & LowerBound) != 0; }
        bool has_upper_bound() const { return (bound & UpperBound) != 0; }
        /// Whether the bound proves a win or a loss, rather than only limiting the mate distance.
        bool proves_mate() const {
            return is_win(score) ? has_lower_bound() : is_loss(score) && has_upper_bound();
        }
    };

    /// Allocates at most `bytes`, and less if memory is low. Pages are committed on first access.
    explicit TranspositionTable(std::size_t bytes);

    /// Ages the existing entries, which lowers their retention priority. No thread may be searching.
    void advance_generation() { ++generation_; }

    void prefetch_bucket(std::uint64_t key) const { __builtin_prefetch(&get_bucket(key)); }
    /// `ply` is the distance from the root, to which the caller's mate scores are relative.
    std::optional<Entry> probe_entry(std::uint64_t key, int ply) const;
    void store_entry(std::uint64_t key, int ply, Score score, Bound bound, Depth depth, Cell move);

private:
    struct Slot {
        std::uint64_t key_xor_data;
        std::uint64_t data;
    };
    struct alignas(64) Bucket {
        std::array<Slot, 4> slots;
    };
    struct FreeDeleter {
        void operator()(void* memory) const { std::free(memory); }
    };

    Bucket& get_bucket(std::uint64_t key) const { return buckets_[key & index_mask_]; }

    std::size_t index_mask_;
    std::unique_ptr<void, FreeDeleter> memory_;
    Bucket* buckets_;
    std::uint8_t generation_ = 0;
};

}  // namespace fivefold::engine
