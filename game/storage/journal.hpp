#pragma once

#include "game/records/game_record.hpp"
#include "game/storage/disk_writer.hpp"

namespace fivefold {

inline constexpr std::size_t max_journal_bytes = 1 << 30;

/// An id for one state of the match `match_id`. Processes that continue one match differently get different
/// ids, so neither replaces the other's record.
std::string make_snapshot_id(std::string_view match_id, const Game& game);

/// The value of "finish" in the journal, such as "line" or "unfinished".
std::string_view get_finish_name(const std::optional<MatchResult>& result);

struct CorruptGameError {
    RecordError cause;
};

Message describe(const CorruptGameError& error);

/// An entry of My games. The moves are parsed only by `to_record`, so that a long list loads quickly.
struct StoredGame {
    std::string id;
    Date date;
    PerColor<std::string> player_names;
    int board_size = default_board_size;
    std::string moves;                  ///< pos text.
    std::optional<MatchResult> result;  ///< Empty if unfinished or aborted.

    int get_move_count() const;
    /// The `match_id` of `make_snapshot_id`, or all of any other id.
    std::string_view get_match_id() const;
    /// A finished game is never replaced by an unfinished one.
    bool can_replace(const StoredGame& stored) const { return result || !stored.result; }
    /// Fails only if the file was edited externally.
    Result<GameRecord, CorruptGameError> to_record() const;

    bool operator==(const StoredGame&) const = default;
};

/// Stores `game` under its id, or deletes that id.
struct LibraryChange {
    StoredGame game;
    bool is_deletion = false;
};

/// games.jsonl: an append-only log of `LibraryChange`, one versioned JSON object per line. A write costs
/// O(1), processes cannot overwrite each other's changes, and a corrupt line loses only one game.
class Journal final : public BufferedFile {
public:
    explicit Journal(std::filesystem::path path) : path_(std::move(path)) {}

    void buffer_change(LibraryChange change) { buffered_changes_.push_back(std::move(change)); }
    const std::vector<LibraryChange>& get_buffered_changes() const { return buffered_changes_; }
    SaveResult write_changes(StorageNotices& notices) override;

    /// Replays the file and then `buffered_changes`, omitting each snapshot that another continues. Compacts
    /// the file if it has corrupt, deleted or many replaced lines. Thread-safe. Empty if `stop` is requested.
    std::deque<StoredGame> read_games(const std::vector<LibraryChange>& buffered_changes,
                                      StorageNotices& notices, const std::stop_token& stop) const;

private:
    std::filesystem::path path_;
    std::vector<LibraryChange> buffered_changes_;
};

}  // namespace fivefold
