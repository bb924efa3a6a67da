#pragma once

#include <map>

#include "game/session/local_match.hpp"
#include "game/session/settings.hpp"
#include "game/storage/persistent_value.hpp"

namespace fivefold {

struct WinRecord {
    int win_count = 0;
    int min_move_count = 0;  ///< In plies. Valid only if `win_count` is positive.

    bool operator==(const WinRecord&) const = default;
};

/// Unassisted wins against the computer, for each difficulty and board size.
struct WinRecords {
    static constexpr int format_version = 1;

    std::map<std::pair<Difficulty, int>, WinRecord> by_category;
    std::vector<std::string> counted_game_ids;  ///< Of the latest wins, oldest first.

    WinRecord get_record(Difficulty difficulty, int board_size) const;
    void add_win(Difficulty difficulty, int board_size, int move_count);
    /// Idempotent for a recent `game_id`, so that crash recovery can repeat it.
    void add_win_once(const std::string& game_id, Difficulty difficulty, int board_size, int move_count);
};

/// The local matches that are not in My games yet. Matches are compared by value, not by id, so a process
/// replaces only the state that it knows, and never another process's moves.
struct UnfinishedMatch {
    static constexpr int format_version = 1;

    std::optional<LocalMatch> match;  ///< What Continue resumes.
    /// Matches displaced from `match`, and finished ones, for which this is the write-ahead log.
    std::vector<LocalMatch> unarchived;

    /// `current` is dropped if it has no moves.
    void replace_match(const LocalMatch& previous, const LocalMatch& current);
    /// If that empties `match`, the latest displaced match becomes the one to resume.
    void remove_match(const LocalMatch& removed);
};

// Each `from_json` throws on content that the game would not have written.
void to_json(nlohmann::json& json, const WinRecords& records);
void from_json(const nlohmann::json& json, WinRecords& records);
void to_json(nlohmann::json& json, const UnfinishedMatch& unfinished);
void from_json(const nlohmann::json& json, UnfinishedMatch& unfinished);

/// The player's persistent data.
struct Profile {
    explicit Profile(std::filesystem::path path) : profile_directory(std::move(path)) {}

    template <class T>
    void set_setting(T Settings::*field, T value) {
        if ((*settings).*field != value) {
            settings.modify([field, value](Settings& changed) { changed.*field = value; });
        }
    }

    std::filesystem::path profile_directory;
    DiskWriter writer;
    PersistentValue<Settings> settings{writer, profile_directory / "settings.json"};
    PersistentValue<WinRecords> wins{writer, profile_directory / "wins.json"};
    PersistentValue<UnfinishedMatch> unfinished{writer, profile_directory / "unfinished.json"};
};

}  // namespace fivefold
