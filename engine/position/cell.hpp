#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>

#include "game/rules/point.hpp"

namespace fivefold::engine {

/// A point's index in a `max_board_size` grid, independent of the actual board size.
using Cell = std::int16_t;
inline constexpr int cell_count = max_board_size * max_board_size;
inline constexpr Cell no_cell = -1;

constexpr Cell to_cell(Point point) {
    return point.y * max_board_size + point.x;
}

constexpr Point to_point(Cell cell) {
    return {cell % max_board_size, cell / max_board_size};
}

/// Unit vectors of the four line directions: horizontal, vertical, diagonal and antidiagonal.
inline constexpr std::array<Point, 4> direction_steps{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};

/// A bitboard.
class CellSet {
    static constexpr int word_bits = 64;
    static constexpr int word_count = (cell_count + word_bits - 1) / word_bits;

public:
    constexpr void insert(Cell cell) { words_[get_word_index(cell)] |= get_bit_mask(cell); }
    constexpr void erase(Cell cell) { words_[get_word_index(cell)] &= ~get_bit_mask(cell); }
    constexpr bool contains(Cell cell) const {
        return (words_[get_word_index(cell)] & get_bit_mask(cell)) != 0;
    }
    bool empty() const { return *this == CellSet{}; }
    bool operator==(const CellSet&) const = default;

    CellSet& operator|=(const CellSet& set) { return *this = *this | set; }
    CellSet& operator&=(const CellSet& set) { return *this = *this & set; }
    CellSet operator|(const CellSet& set) const {
        return combine_words(set, [](auto left, auto right) { return left | right; });
    }
    CellSet operator&(const CellSet& set) const {
        return combine_words(set, [](auto left, auto right) { return left & right; });
    }
    CellSet operator-(const CellSet& set) const {
        return combine_words(set, [](auto left, auto right) { return left & ~right; });
    }

    /// Iterates in ascending order. Modifying the set invalidates it.
    class Iterator {
    public:
        explicit Iterator(const CellSet& set) : set_(&set), remaining_bits_(set.words_[0]) {
            skip_empty_words();
        }

        Cell operator*() const { return word_index_ * word_bits + std::countr_zero(remaining_bits_); }
        void operator++() {
            remaining_bits_ &= remaining_bits_ - 1;
            skip_empty_words();
        }
        bool operator==(std::default_sentinel_t /*end*/) const { return remaining_bits_ == 0; }

    private:
        void skip_empty_words() {
            while (remaining_bits_ == 0 && word_index_ + 1 < word_count) {
                remaining_bits_ = set_->words_[++word_index_];
            }
        }

        const CellSet* set_;
        std::uint64_t remaining_bits_;
        int word_index_ = 0;
    };

    Iterator begin() const { return Iterator(*this); }
    static std::default_sentinel_t end() { return {}; }

private:
    static constexpr unsigned get_word_index(Cell cell) { return static_cast<unsigned>(cell) / word_bits; }
    static constexpr std::uint64_t get_bit_mask(Cell cell) {
        return 1ULL << (static_cast<unsigned>(cell) % word_bits);
    }

    CellSet combine_words(const CellSet& set, auto operation) const {
        CellSet result;
        for (int word = 0; word < word_count; ++word) {
            result.words_[word] = operation(words_[word], set.words_[word]);
        }
        return result;
    }

    std::array<std::uint64_t, word_count> words_{};
};

}  // namespace fivefold::engine
