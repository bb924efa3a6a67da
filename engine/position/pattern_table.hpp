#pragma once

#include <array>
#include <cstdint>

namespace fivefold::engine {

/// The pattern that a stone on an empty cell would create in one direction, in ascending strength. A four has
/// one cell that completes five, and an open four has two. Each three or two is one stone short of the
/// corresponding four or three.
enum class Pattern : std::uint8_t { None, Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five };
inline constexpr int pattern_bits = 3;
inline constexpr int pattern_count = 1 << pattern_bits;

/// The combination of a cell's four patterns, in ascending strength.
enum class Threat : std::uint8_t {
    None,
    OpenThree,
    DoubleThree,
    Four,
    FourPlus,   ///< A four, plus a three or an open two.
    FourThree,  ///< A four, plus an open three.
    OpenFour,   ///< Includes a double four: both leave two cells that complete five.
    Five
};

inline constexpr int direction_count = 4;
/// The maximum distance at which a stone can affect a cell's pattern.
inline constexpr int line_radius = 4;
inline constexpr int neighbour_count = 2 * line_radius;

/// Maps `neighbour` in [0, 8) to its signed offset along the line: -4 to -1, then 1 to 4.
constexpr int get_neighbour_offset(int neighbour) {
    return neighbour < line_radius ? neighbour - line_radius : neighbour - line_radius + 1;
}

/// A cell's eight neighbours on one line as base-3 digits, with neighbour 0 least significant.
using LineIndex = std::uint16_t;
enum LineDigit : std::uint8_t { EmptyDigit, OwnDigit, BlockedDigit };
inline constexpr std::array<int, neighbour_count> digit_weights{1, 3, 9, 27, 81, 243, 729, 2187};
inline constexpr int line_index_count = 6561;

/// Counts each `LineDigit` in the five-cell window that starts at `first_neighbour`, in [0, `line_radius`].
/// The centre cell is excluded.
std::array<int, 3> count_window_digits(LineIndex line, int first_neighbour);

/// A cell's four patterns, packed in `pattern_bits` bits per direction.
using DirectionPatterns = std::uint16_t;

constexpr Pattern get_direction_pattern(DirectionPatterns patterns, int direction) {
    return static_cast<Pattern>((patterns >> (pattern_bits * direction)) % pattern_count);
}

/// Lookup tables from lines to patterns and from patterns to threats, generated on first use.
class PatternTable {
public:
    static const PatternTable& get_instance();

    Pattern get_pattern(LineIndex line) const { return patterns_[line]; }
    /// A bit for each neighbour on which an opponent's stone would downgrade the pattern.
    unsigned get_defence_mask(LineIndex line) const { return defence_masks_[line]; }
    Threat get_threat(DirectionPatterns patterns) const { return threats_[patterns]; }

private:
    PatternTable();

    std::array<Pattern, line_index_count> patterns_{};
    std::array<std::uint8_t, line_index_count> defence_masks_{};
    std::array<Threat, 1 << (pattern_bits * direction_count)> threats_{};
};

}  // namespace fivefold::engine
