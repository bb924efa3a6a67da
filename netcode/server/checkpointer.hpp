#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "netcode/server/database.hpp"

namespace fivefold::net {

/// Bounds the WAL and syncs it to disk. Each WAL cycle has two checkpoints: a background thread copies and
/// syncs most pages, then the writer copies the rest between transactions, which lets SQLite reset the WAL.
///
/// SQLite before 3.51.3 can lose commits if a writer resets the WAL while a checkpoint is starting
/// (sqlite.org/wal.html#walresetbug). A reset requires a completely checkpointed WAL. So the background
/// checkpoint is requested only after a commit that no checkpoint has copied, and never repeated: no reset is
/// possible until it ends. Other processes never checkpoint, and write only under the lock of
/// `open_wal_file`. The checkpoint on close runs under SQLite's exclusive lock.
class Checkpointer {
public:
    /// `database` must be in WAL mode, and outlive this object.
    Checkpointer(SQLite::Database& database, WalLimits limits);
    ~Checkpointer();

    /// Call before each write transaction. Never waits for another process: throws `SQLite::Exception` if one
    /// has blocked checkpoints until the WAL reached `max_page_count`.
    void checkpoint_if_due();

private:
    enum class BackgroundState : std::uint8_t { Idle, Requested, Finished };

    /// Returns `SQLITE_OK` if the whole WAL was copied, `SQLITE_BUSY` if not, or an error code.
    int run_checkpoint(const SQLite::Database& connection);
    void run_background_loop(const SQLite::Database& connection, const std::stop_token& stop_token);

    SQLite::Database& database_;
    WalLimits limits_;
    FileHandle wal_file_;
    int wal_page_count_ = 0;  ///< Zero from a complete checkpoint until the next commit.
    std::atomic<bool> has_unsynced_commits_ = false;
    std::atomic<BackgroundState> background_state_ = BackgroundState::Idle;
    std::mutex checkpoint_mutex_;
    std::jthread thread_;
};

}  // namespace fivefold::net
