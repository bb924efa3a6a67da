#pragma once

#include <memory>

#include "netcode/server/database.hpp"
#include "netcode/server/server_match.hpp"

namespace fivefold::net {

struct StoredPlayer {
    PlayerId id = 0;
    std::string nickname;
    PlayerStats stats;
    bool is_bot = false;
    bool is_banned = false;
};

/// The server's queries. Writes accumulate in one transaction until `commit`, and are visible to reads.
/// Any method may throw `SQLite::Exception`, after which the caller must call `roll_back`.
class Store {
public:
    explicit Store(const std::filesystem::path& file, WalLimits wal_limits = {});
    ~Store();

    /// Durable against a process crash. A power failure may lose about the last second.
    void commit();
    void roll_back();
    /// Throws unless 1 MiB can be written.
    void probe_disk_space();

    std::string load_secret();
    Uptime load_uptime();
    void save_uptime(Uptime now);

    std::optional<StoredPlayer> find_player_by_key(const std::string& public_key);
    StoredPlayer load_player(PlayerId id);
    std::optional<PlayerId> find_nickname_owner(std::string_view nickname);
    StoredPlayer insert_player(const std::string& public_key, const std::string& nickname, bool is_bot);
    void save_nickname(const StoredPlayer& player);
    void save_stats(const StoredPlayer& player);

    std::vector<PlayerId> load_ban_requests();
    void save_ban(PlayerId id);

    /// The best ranked players, in order, with `rank` unset.
    std::vector<LeaderboardEntry> load_top_entries(bool is_bot_pool);
    /// Visits each distinct (best streak, wins, losses) of the ranked players, with its player count.
    void count_players_by_stats(bool is_bot_pool,
                                const std::function<void(const PlayerStats&, int count)>& visit_group);

    /// Assigns `match.id`.
    void insert_match(ServerMatch& match);
    void save_turn(const ServerMatch& match);
    void save_result(MatchId id, const MatchResult& result);
    std::optional<ServerMatch> find_match(MatchId id);
    std::vector<ServerMatch> load_running_matches();

    void insert_room(PlayerId owner, const Room& room);
    void delete_room(const Room& room);
    std::vector<std::pair<PlayerId, Room>> load_rooms();

private:
    struct SqlExecutor;

    std::unique_ptr<SqlExecutor> sql_;
    MatchId last_match_id_ = 0;
};

}  // namespace fivefold::net
