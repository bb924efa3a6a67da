#pragma once

#include "netcode/server/session_registry.hpp"

namespace fivefold::net {

/// The ranks of the humans, or of the bots. A rank is a count of better players, which needs a range scan in
/// SQLite, so this keeps the counts in a tree with one level for each sort key.
class Ranking {
public:
    Ranking(Store& store, bool is_bot_pool);

    /// 0 for a player who has not played.
    int get_rank(const PlayerStats& stats) const;

    /// Call after each stored change. Stats with no games denote an unranked player.
    void update_stats(const PlayerStats& old_stats, const PlayerStats& new_stats);
    void invalidate_top_entries() { is_stale_ = true; }

    const std::vector<LeaderboardEntry>& get_top_entries();
    /// Increases whenever the result of `get_top_entries` changes.
    int get_version() const { return version_; }

private:
    struct Node {
        int player_count = 0;
        std::map<int, Node> children;  ///< By sort key, best first.
    };

    void adjust_count(const PlayerStats& stats, int delta);

    Store& store_;
    bool is_bot_pool_;
    Node root_;
    std::vector<LeaderboardEntry> top_entries_;
    bool is_stale_ = true;
    int version_ = 1;
};

/// Maintains the players' statistics and ranks, and sends each session those that changed for it.
class LeaderboardService {
public:
    LeaderboardService(LobbyContext& context, const SessionRegistry& sessions)
        : context_(context), sessions_(sessions) {}

    void record_outcome(StoredPlayer& player, Outcome outcome);
    /// Humans and bots are ranked separately.
    Ranking& get_ranking(const StoredPlayer& player) { return player.is_bot ? bot_ranking_ : human_ranking_; }

    /// Sends the overview and, unless the player is in a running match, the leaderboard, if they changed.
    void refresh_session(PlayerSession& session);
    void send_overview(PlayerSession& session);
    void send_leaderboard(PlayerSession& session);

    /// Refreshes a bounded number of sessions, so the refresh interval grows with the number online.
    void refresh_next_batch(int playing_count);
    /// Starts the next pass over the sessions, if the last one is complete.
    void restart_refresh_if_finished();

private:
    LobbyContext& context_;
    const SessionRegistry& sessions_;
    Ranking human_ranking_{context_.store, false};
    Ranking bot_ranking_{context_.store, true};
    int playing_count_ = 0;
    ConnectionId last_refreshed_id_ = 0;
};

}  // namespace fivefold::net
