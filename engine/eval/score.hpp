#pragma once

#include <cmath>
#include <cstdlib>

namespace fivefold::engine {

/// From the side to move's perspective: a scaled win logit within ±`max_eval`, or a mate score, which encodes
/// the distance to a five.
using Score = int;

inline constexpr int score_per_logit = 200;
inline constexpr Score max_eval = 4000;
inline constexpr Score infinite_score = 30'001;

/// `plies` includes the move that completes five.
constexpr Score make_win_score(int plies) {
    return infinite_score - 1 - plies;
}

constexpr Score make_loss_score(int plies) {
    return -make_win_score(plies);
}

inline constexpr Score min_win_score = make_win_score(1000);

constexpr bool is_win(Score score) {
    return score >= min_win_score;
}

constexpr bool is_loss(Score score) {
    return score <= -min_win_score;
}

constexpr bool is_mate_score(Score score) {
    return is_win(score) || is_loss(score);
}

/// Whether `score` is a win or a loss of the same sign as the mate score `target`, and at most as distant.
constexpr bool reaches_mate_score(Score score, Score target) {
    return is_win(target) ? score >= target : score <= target;
}

/// In plies. Requires `is_mate_score(score)`.
inline int get_mate_distance(Score score) {
    return make_win_score(0) - std::abs(score);
}

/// In [0, 1], with a draw counted as 0.5.
inline double to_win_probability(Score score) {
    return 1 / (1 + std::exp(-static_cast<double>(score) / score_per_logit));
}

}  // namespace fivefold::engine
