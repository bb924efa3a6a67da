#pragma once

#include "game/session/profile.hpp"
#include "game/storage/game_library.hpp"

namespace fivefold {

struct Tally {
    PerPlayer<int> win_counts;
    int draw_count = 0;
};

/// The local play of this process: the current match, saved after every change, and the tallies.
class LocalSession {
public:
    /// Resumes the unfinished match of `profile`, if any, and archives the matches left by a crash or by
    /// another process. `library` must use the writer of `profile`.
    LocalSession(Profile& profile, GameLibrary& library);

    const LocalMatch& get_match() const { return match_; }
    /// The tally for the current match's difficulty, or for matches between friends.
    Tally get_tally() const;
    /// Whether the match just finished is a shorter win than every earlier one of its difficulty and size.
    bool is_new_best() const { return is_new_best_; }

    /// A current match that is in progress is archived as unfinished. `match.id` must be unique.
    void start_match(LocalMatch match);
    /// Plays for the player to move. Requires a legal move.
    void play_move(Point point);
    /// Requires `get_match().can_undo()`.
    void undo_turn();
    void mark_assisted();

private:
    /// Replaces `previous`, the state before the latest change, with the current match.
    void save_match(const LocalMatch& previous);
    void finish_match(MatchResult result);
    /// Stores `match` in My games and its win in the records, and only then removes it from unfinished.json.
    /// Idempotent.
    void archive_match(const LocalMatch& match);

    Profile& profile_;
    GameLibrary& library_;
    LocalMatch match_;
    std::map<std::optional<Difficulty>, Tally> tallies_;  ///< By `LocalMatch::computer`.
    bool is_new_best_ = false;
};

}  // namespace fivefold
