#include "netcode/server/leaderboard_service.hpp"

#include <array>

namespace fivefold::net {
namespace {

std::array<int, 3> get_sort_keys(const PlayerStats& stats) {
    return {-stats.best_streak, -stats.wins, stats.losses};
}

}  // namespace

Ranking::Ranking(Store& store, bool is_bot_pool) : store_(store), is_bot_pool_(is_bot_pool) {
    store_.count_players_by_stats(
        is_bot_pool_, [this](const PlayerStats& stats, int count) { adjust_count(stats, count); });
}

int Ranking::get_rank(const PlayerStats& stats) const {
    if (!stats.has_played()) {
        return 0;
    }
    int rank = 1;
    const Node* node = &root_;
    for (const int key : get_sort_keys(stats)) {
        auto child = node->children.begin();
        for (; child != node->children.end() && child->first < key; ++child) {
            rank += child->second.player_count;
        }
        if (child == node->children.end() || child->first != key) {
            break;
        }
        node = &child->second;
    }
    return rank;
}

void Ranking::update_stats(const PlayerStats& old_stats, const PlayerStats& new_stats) {
    if (old_stats.has_played()) {
        adjust_count(old_stats, -1);
    }
    if (new_stats.has_played()) {
        adjust_count(new_stats, 1);
    }
    is_stale_ = true;
}

void Ranking::adjust_count(const PlayerStats& stats, int delta) {
    Node* node = &root_;
    for (const int key : get_sort_keys(stats)) {
        Node& child = node->children[key];
        child.player_count += delta;
        if (child.player_count == 0) {
            node->children.erase(key);
            return;
        }
        node = &child;
    }
}

const std::vector<LeaderboardEntry>& Ranking::get_top_entries() {
    if (std::exchange(is_stale_, false)) {
        std::vector<LeaderboardEntry> entries = store_.load_top_entries(is_bot_pool_);
        for (LeaderboardEntry& entry : entries) {
            entry.rank = get_rank(entry.stats);
        }
        version_ += static_cast<int>(entries != top_entries_);
        top_entries_ = std::move(entries);
    }
    return top_entries_;
}

void LeaderboardService::record_outcome(StoredPlayer& player, Outcome outcome) {
    const PlayerStats old_stats = player.stats;
    player.stats.add_outcome(outcome);
    context_.store.save_stats(player);
    get_ranking(player).update_stats(old_stats, player.stats);
}

void LeaderboardService::refresh_session(PlayerSession& session) {
    send_overview(session);
    send_leaderboard(session);
}

void LeaderboardService::send_overview(PlayerSession& session) {
    const StoredPlayer& player = session.player;
    const int online_count = static_cast<int>(sessions_.get_online_sessions().size());
    const LobbyOverview overview{online_count,
                                 std::min(playing_count_, online_count),
                                 {player.nickname, player.stats, get_ranking(player).get_rank(player.stats)}};
    if (std::exchange(session.connection.sent_overview, overview) != overview) {
        context_.send_update(session, overview);
    }
}

void LeaderboardService::send_leaderboard(PlayerSession& session) {
    if (session.is_playing()) {
        return;
    }
    Ranking& ranking = get_ranking(session.player);
    const std::vector<LeaderboardEntry>& entries = ranking.get_top_entries();
    if (std::exchange(session.connection.sent_leaderboard_version, ranking.get_version()) !=
        ranking.get_version()) {
        context_.send_update(session, Leaderboard{entries});
    }
}

void LeaderboardService::refresh_next_batch(int playing_count) {
    constexpr int batch_size = 30;
    playing_count_ = playing_count;
    const auto& online_sessions = sessions_.get_online_sessions();
    auto next = online_sessions.upper_bound(last_refreshed_id_);
    for (int count = 0; count < batch_size && next != online_sessions.end(); ++count, ++next) {
        last_refreshed_id_ = next->first;
        refresh_session(*next->second);
    }
}

void LeaderboardService::restart_refresh_if_finished() {
    const auto& online_sessions = sessions_.get_online_sessions();
    if (online_sessions.upper_bound(last_refreshed_id_) == online_sessions.end()) {
        last_refreshed_id_ = 0;
    }
}

}  // namespace fivefold::net
