#pragma once

#include "netcode/server/leaderboard_service.hpp"

namespace fivefold::net {

/// Runs the matches, and publishes each change to the match's subscribers.
class MatchService {
public:
    /// As of the last `enforce_deadlines`.
    struct ActivityCounts {
        int match_count = 0;   ///< Running matches with a subscriber.
        int player_count = 0;  ///< Their subscribers.
    };

    /// Resumes the stored running matches.
    MatchService(LobbyContext& context, SessionRegistry& sessions, LeaderboardService& leaderboard);

    void start_match(PlayerSession& black, PlayerSession& white, MatchRules rules, bool is_ranked);
    /// Subscribes a new connection to its running match or, if it is idle, to the finished `last_match_id`.
    void resubscribe(PlayerSession& session, MatchId last_match_id);
    /// Keeps `session.match`, whose clock continues to run.
    void unsubscribe(PlayerSession& session);
    void publish_nickname(PlayerSession& session);

    // These three ignore a request for any match but the player's running one: it was sent before the result
    // arrived.
    void acknowledge_match(PlayerSession& session, MatchId id);
    void play_move(PlayerSession& session, const Move& move);
    void concede_match(PlayerSession& session, MatchId id, EndReason reason);
    void offer_rematch(PlayerSession& session, MatchId id);
    void finish_match(ServerMatch& match, MatchResult result);

    /// Finishes every match that is lost on time, unacknowledged or abandoned.
    void enforce_deadlines();
    void grant_reconnect_grace();

    int get_running_match_count() const { return static_cast<int>(running_matches_.size()); }
    ActivityCounts get_activity_counts() const { return activity_counts_; }

private:
    void register_match(ServerMatch new_match);
    void restore_finished_match(PlayerSession& session, MatchId id);
    /// Null unless `id` is the running match of `session`. Finishes it instead if a deadline has expired.
    ServerMatch* find_running_match(PlayerSession& session, MatchId id);
    void publish_snapshot(const ServerMatch& match, std::span<const PlayerIndex> receivers = all_players);

    LobbyContext& context_;
    SessionRegistry& sessions_;
    LeaderboardService& leaderboard_;
    std::map<MatchId, std::shared_ptr<ServerMatch>> running_matches_;
    ActivityCounts activity_counts_;
};

}  // namespace fivefold::net
