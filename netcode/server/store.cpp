#include "netcode/server/store.hpp"

#include <map>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "game/records/pos_text.hpp"
#include "netcode/protocol/nickname.hpp"
#include "netcode/server/checkpointer.hpp"

namespace fivefold::net {
namespace {

using Row = SQLite::Statement;

std::int64_t read_integer(Row& row) {
    return row.getColumn(0).getInt64();
}

StoredPlayer read_player(Row& row) {
    const auto get_integer = [&](const char* name) { return row.getColumn(name).getInt(); };
    return {.id = row.getColumn("id").getInt64(),
            .nickname = row.getColumn("nickname").getString(),
            .stats = {get_integer("streak"), get_integer("best_streak"), get_integer("wins"),
                      get_integer("losses"), get_integer("draws")},
            .is_bot = get_integer("bot") != 0,
            .is_banned = get_integer("banned") != 0};
}

MatchRules read_rules(Row& row) {
    return {{row.getColumn("size").getInt()}, make_time_control(row.getColumn("timed").getInt() != 0)};
}

ServerMatch read_match(Row& row) {
    const auto get_integer = [&](const char* name) { return row.getColumn(name).getInt64(); };
    const MatchRules rules = read_rules(row);
    const auto end_reason = parse_wire_end_reason(row.getColumn("ending").getString());
    auto game = parse_pos_game(row.getColumn("moves").getString(), rules.game_config.board_size);
    if (!game || (game->is_over() && !end_reason)) {
        const std::string cause =
            game ? "its game is over, but it has no result" : describe(game.error()).format_english();
        throw SQLite::Exception(fmt::format("match {} is invalid ({})", get_integer("id"), cause),
                                SQLITE_CORRUPT);
    }
    MatchState state(std::move(*game), PlayerIndex::First, rules.time_control,
                     Time(Milliseconds(get_integer("turn_started_ms"))));
    if (end_reason) {
        state.set_result({*end_reason, parse_enum<Color>(row.getColumn("winner").getString())});
    }
    return {.id = get_integer("id"),
            .player_ids = {{get_integer("first"), get_integer("second")}},
            .is_ranked = get_integer("ranked") != 0,
            .state = std::move(state),
            .has_acknowledged = {{get_integer("first_saw") != 0, get_integer("second_saw") != 0}}};
}

std::int64_t to_stored_ms(Time time) {
    return time.time_since_epoch() / Milliseconds(1);
}

}  // namespace

/// Caches each prepared statement by the address of its `sql` literal, and begins a transaction at the first
/// write.
struct Store::SqlExecutor {
    SqlExecutor(const std::filesystem::path& file, WalLimits wal_limits)
        : database(open_database_for_serving(file)), checkpointer(database, wal_limits) {}

    SQLite::Statement& bind_statement(const char* sql, const auto&... values) {
        SQLite::Statement& statement = statements.try_emplace(sql, database, sql).first->second;
        statement.tryReset();
        [[maybe_unused]] int index = 0;
        (statement.bind(++index, values), ...);
        return statement;
    }

    /// Returns the last inserted row id.
    std::int64_t execute_write(const char* sql, const auto&... values) {
        if (!std::exchange(is_in_transaction, true)) {
            checkpointer.checkpoint_if_due();
            bind_statement("BEGIN IMMEDIATE").exec();
        }
        bind_statement(sql, values...).exec();
        return database.getLastInsertRowid();
    }

    auto query_rows(auto read_row, const char* sql, const auto&... values) {
        Row& row = bind_statement(sql, values...);
        std::vector<decltype(read_row(row))> results;
        while (row.executeStep()) {
            results.push_back(read_row(row));
        }
        return results;
    }

    auto query_optional_row(auto read_row, const char* sql, const auto&... values) {
        auto rows = query_rows(read_row, sql, values...);
        return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
    }

    auto query_row(auto read_row, const char* sql, const auto&... values) {
        auto rows = query_rows(read_row, sql, values...);
        return rows.empty() ? throw SQLite::Exception("a row is missing from the database", SQLITE_CORRUPT)
                            : std::move(rows.front());
    }

    SQLite::Database database;
    Checkpointer checkpointer;
    std::map<const char*, SQLite::Statement> statements;
    bool is_in_transaction = false;
};

Store::Store(const std::filesystem::path& file, WalLimits wal_limits)
    : sql_(std::make_unique<SqlExecutor>(file, wal_limits)) {
    // Ids start from the Unix time, so that none repeats even after an older backup is restored.
    const MatchId unix_time_us =
        std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
    last_match_id_ = std::max(sql_->query_row(read_integer, "SELECT max(id) FROM matches"), unix_time_us);
}

Store::~Store() = default;

void Store::commit() {
    if (std::exchange(sql_->is_in_transaction, false)) {
        sql_->bind_statement("COMMIT").exec();
    }
}

void Store::roll_back() {
    sql_->is_in_transaction = false;
    for (auto& [sql, statement] : sql_->statements) {
        statement.tryReset();
    }
    // Fails if SQLite has already rolled back automatically.
    sql_->database.tryExec("ROLLBACK");
}

void Store::probe_disk_space() {
    sql_->execute_write("UPDATE server SET ballast = zeroblob(1 << 20)");
    commit();
    sql_->execute_write("UPDATE server SET ballast = NULL");
    commit();
}

std::string Store::load_secret() {
    return sql_->query_row([](Row& row) { return row.getColumn(0).getString(); },
                           "SELECT secret FROM server");
}

Uptime Store::load_uptime() {
    // A turn may have begun since the last `save_uptime`.
    return Uptime() + Milliseconds(sql_->query_row(read_integer, R"(
        SELECT max(clock_ms, (SELECT ifnull(max(turn_started_ms), 0) FROM matches WHERE ending IS NULL))
        FROM server)"));
}

void Store::save_uptime(Uptime now) {
    sql_->execute_write("UPDATE server SET clock_ms = ?", to_stored_ms(now));
}

std::optional<StoredPlayer> Store::find_player_by_key(const std::string& public_key) {
    return sql_->query_optional_row(read_player, "SELECT * FROM players WHERE public_key = ?", public_key);
}

StoredPlayer Store::load_player(PlayerId id) {
    return sql_->query_row(read_player, "SELECT * FROM players WHERE id = ?", id);
}

std::optional<PlayerId> Store::find_nickname_owner(std::string_view nickname) {
    return sql_->query_optional_row(read_integer, "SELECT id FROM players WHERE nickname_key = ?",
                                    get_nickname_key(nickname));
}

StoredPlayer Store::insert_player(const std::string& public_key, const std::string& nickname, bool is_bot) {
    const PlayerId id = sql_->execute_write(
        "INSERT INTO players (public_key, nickname, nickname_key, bot) VALUES (?, ?, ?, ?)", public_key,
        nickname, get_nickname_key(nickname), is_bot);
    return {.id = id, .nickname = nickname, .is_bot = is_bot};
}

void Store::save_nickname(const StoredPlayer& player) {
    sql_->execute_write("UPDATE players SET nickname = ?, nickname_key = ? WHERE id = ?", player.nickname,
                        get_nickname_key(player.nickname), player.id);
}

void Store::save_stats(const StoredPlayer& player) {
    const PlayerStats& stats = player.stats;
    sql_->execute_write(
        "UPDATE players SET streak = ?, best_streak = ?, wins = ?, losses = ?, draws = ? WHERE id = ?",
        stats.streak, stats.best_streak, stats.wins, stats.losses, stats.draws, player.id);
}

std::vector<PlayerId> Store::load_ban_requests() {
    return sql_->query_rows(read_integer, "SELECT player FROM ban_requests");
}

void Store::save_ban(PlayerId id) {
    sql_->execute_write("UPDATE players SET banned = 1 WHERE id = ?", id);
    sql_->execute_write("DELETE FROM ban_requests WHERE player = ?", id);
}

std::vector<LeaderboardEntry> Store::load_top_entries(bool is_bot_pool) {
    const auto read_row = [](Row& row) {
        StoredPlayer player = read_player(row);
        return LeaderboardEntry{std::move(player.nickname), player.stats};
    };
    return sql_->query_rows(read_row, R"(
        SELECT * FROM players INDEXED BY ranking WHERE bot = ? AND NOT banned AND wins + losses + draws > 0
        ORDER BY best_streak DESC, wins DESC, losses, id LIMIT ?)",
                            is_bot_pool, max_leaderboard_entries);
}

void Store::count_players_by_stats(bool is_bot_pool,
                                   const std::function<void(const PlayerStats&, int)>& visit_group) {
    Row& row = sql_->bind_statement(R"(
        SELECT best_streak, wins, losses, count(*) FROM players INDEXED BY ranking
        WHERE bot = ? AND NOT banned AND wins + losses + draws > 0 GROUP BY best_streak, wins, losses)",
                                    is_bot_pool);
    while (row.executeStep()) {
        visit_group({.best_streak = row.getColumn(0).getInt(),
                     .wins = row.getColumn(1).getInt(),
                     .losses = row.getColumn(2).getInt()},
                    row.getColumn(3).getInt());
    }
}

void Store::insert_match(ServerMatch& match) {
    match.id = ++last_match_id_;
    sql_->execute_write(
        "INSERT INTO matches (id, first, second, size, timed, ranked, turn_started_ms) VALUES (?, ?, ?, ?, "
        "?, ?, ?)",
        match.id, match.player_ids[PlayerIndex::First], match.player_ids[PlayerIndex::Second],
        match.state.get_game().get_board_size(), match.state.get_time_control().is_timed(), match.is_ranked,
        to_stored_ms(match.state.get_turn_start_time()));
}

void Store::save_turn(const ServerMatch& match) {
    sql_->execute_write(
        "UPDATE matches SET moves = ?, turn_started_ms = ?, first_saw = ?, second_saw = ? WHERE id = ?",
        to_pos_text(match.state.get_game()), to_stored_ms(match.state.get_turn_start_time()),
        match.has_acknowledged[PlayerIndex::First], match.has_acknowledged[PlayerIndex::Second], match.id);
}

void Store::save_result(MatchId id, const MatchResult& result) {
    sql_->execute_write("UPDATE matches SET ending = ?, winner = nullif(?, '') WHERE id = ?",
                        std::string(get_wire_name(result.reason)),
                        std::string(result.winner ? get_enum_name(*result.winner) : ""), id);
}

std::optional<ServerMatch> Store::find_match(MatchId id) {
    return sql_->query_optional_row(read_match, "SELECT * FROM matches WHERE id = ?", id);
}

std::vector<ServerMatch> Store::load_running_matches() {
    return sql_->query_rows(read_match, "SELECT * FROM matches WHERE ending IS NULL");
}

void Store::insert_room(PlayerId owner, const Room& room) {
    sql_->execute_write("INSERT INTO rooms VALUES (?, ?, ?, ?)", room.code, owner,
                        room.rules.game_config.board_size, room.rules.time_control.is_timed());
}

void Store::delete_room(const Room& room) {
    sql_->execute_write("DELETE FROM rooms WHERE code = ?", room.code);
}

std::vector<std::pair<PlayerId, Room>> Store::load_rooms() {
    const auto read_row = [](Row& row) {
        return std::pair(row.getColumn("owner").getInt64(),
                         Room{row.getColumn("code").getString(), read_rules(row)});
    };
    return sql_->query_rows(read_row, "SELECT * FROM rooms");
}

}  // namespace fivefold::net
