#include "netcode/server/checkpointer.hpp"

#include <condition_variable>

#include <SQLiteCpp/Database.h>
#include <fmt/core.h>
#include <sqlite3.h>

namespace fivefold::net {

Checkpointer::Checkpointer(SQLite::Database& database, WalLimits limits)
    : database_(database),
      limits_(limits),
      wal_file_(open_wal_file(database.getFilename())),
      thread_([this, connection = open_database(database.getFilename())](const std::stop_token& stop_token) {
          run_background_loop(connection, stop_token);
      }) {
    // Above the usual size, so that the file is normally overwritten: syncing an append costs more.
    database_.exec(fmt::format("PRAGMA journal_size_limit = {}", limits.checkpoint_page_count * 1280));
    sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
    const auto record_commit = [](void* context, sqlite3* /*handle*/, const char* /*schema*/,
                                  int page_count) {
        auto& self = *static_cast<Checkpointer*>(context);
        self.wal_page_count_ = page_count;
        self.has_unsynced_commits_ = true;
        return SQLITE_OK;
    };
    sqlite3_wal_hook(database_.getHandle(), record_commit, this);
}

Checkpointer::~Checkpointer() {
    sqlite3_wal_hook(database_.getHandle(), nullptr, nullptr);
}

void Checkpointer::checkpoint_if_due() {
    if (background_state_ == BackgroundState::Idle &&
        wal_page_count_ >= limits_.checkpoint_page_count * 3 / 4) {
        background_state_ = BackgroundState::Requested;
    }
    if (background_state_ != BackgroundState::Finished && wal_page_count_ < limits_.checkpoint_page_count) {
        return;
    }
    const std::scoped_lock lock(checkpoint_mutex_);
    background_state_ = BackgroundState::Finished;  // Cancels a request that has not started.
    if (const int status = run_checkpoint(database_); status != SQLITE_BUSY) {
        database_.check(status);
        wal_page_count_ = 0;
        background_state_ = BackgroundState::Idle;
    } else if (wal_page_count_ >= limits_.max_page_count) {
        throw SQLite::Exception(
            fmt::format("the write-ahead log reached its limit of {} KiB, because another process, such as a "
                        "stalled backup, blocks checkpoints",
                        limits_.max_page_count));
    }
}

int Checkpointer::run_checkpoint(const SQLite::Database& connection) {
    const std::unique_lock lock(wal_file_, std::try_to_lock);
    int page_count = 0;
    int copied_page_count = 0;
    const int status =
        lock ? sqlite3_wal_checkpoint_v2(connection.getHandle(), "main", SQLITE_CHECKPOINT_PASSIVE,
                                         &page_count, &copied_page_count)
             : SQLITE_BUSY;
    return status == SQLITE_OK && copied_page_count < page_count ? SQLITE_BUSY : status;
}

// Errors are ignored here: the writer's checkpoint repeats a failed copy, and the system reports a failed
// sync to the writer's next sync of that file too.
void Checkpointer::run_background_loop(const SQLite::Database& connection,
                                       const std::stop_token& stop_token) {
    constexpr std::chrono::milliseconds sync_interval{200};  // Bounds what a power failure loses.
    std::mutex timer_mutex;
    std::condition_variable_any timer;
    std::unique_lock timer_lock(timer_mutex);
    while (
        !timer.wait_for(timer_lock, stop_token, sync_interval, [&] { return stop_token.stop_requested(); })) {
        if (has_unsynced_commits_.exchange(false)) {
            std::ignore = wal_file_.sync_data();
        }
        const std::scoped_lock lock(checkpoint_mutex_);
        if (background_state_ == BackgroundState::Requested) {
            run_checkpoint(connection);
            // SQLite skips this sync if a commit arrived meanwhile. Its own handle is used, because closing
            // any other would release its POSIX locks.
            sqlite3_file* file = nullptr;
            sqlite3_file_control(connection.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, &file);
            file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
            background_state_ = BackgroundState::Finished;
        }
    }
}

}  // namespace fivefold::net
