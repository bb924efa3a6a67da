#pragma once

#include <deque>
#include <unordered_map>

#include "game/storage/journal.hpp"

namespace fivefold {

/// My games. Only `wait_until_loaded` blocks on the disk. Errors are reported through the writer.
class GameLibrary {
public:
    /// Starts the first load. `wake` is called when a load is ready for `update`.
    GameLibrary(DiskWriter& writer, const std::filesystem::path& profile_directory, WakeCallback wake = {});

    /// Newest first, including unsaved changes. A record without a date sorts last.
    const std::deque<StoredGame>& get_games() const { return list_.games; }

    /// Adds a game, or replaces the one with `id` subject to `StoredGame::can_replace`. Each call appends a
    /// line to the file, so do not call it for every move.
    void put_game(std::string id, const GameRecord& record);
    void remove_game(std::string id);
    /// For use as a prerequisite of another save.
    DiskWriter::FilePointer get_file() const { return journal_; }

    /// Starts a load, to show what other processes have stored. Calls during a load coalesce into one more.
    void reload();
    bool is_loading() const { return loader_.is_busy(); }
    /// Applies a finished load, and returns whether there was one.
    bool update() { return loader_.deliver_results(); }
    void wait_until_loaded() { loader_.wait_until_idle(); }

private:
    struct GameList {
        std::deque<StoredGame> games;
        std::unordered_map<std::string, Date> date_by_id;  ///< Completes the key for a binary search by id.
    };

    void apply_change(const LibraryChange& change);
    void submit_change(LibraryChange change);
    void finish_load(GameList list);

    DiskWriter& writer_;
    std::shared_ptr<Journal> journal_;
    GameList list_;
    bool is_reload_queued_ = false;
    std::vector<LibraryChange> changes_during_load_;
    TaskRunner loader_;
};

}  // namespace fivefold
