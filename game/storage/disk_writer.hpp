#pragma once

#include "game/base/task_runner.hpp"
#include "game/storage/json_file.hpp"

namespace fivefold {

/// A file with changes that are not written yet. Used only on the writer's thread.
class BufferedFile {
public:
    virtual ~BufferedFile() = default;

    /// On failure the changes stay buffered.
    virtual SaveResult write_changes(StorageNotices& notices) = 0;
};

/// The write-behind queue of a profile. Unlike a `TaskRunner` it is never cancelled: destruction finishes the
/// queued jobs. A failed save is retried every second, by `flush`, and at destruction. Thread-safe.
class DiskWriter {
public:
    using Job = std::function<void()>;
    using FilePointer = std::shared_ptr<BufferedFile>;

    ~DiskWriter() { flush(); }

    /// Runs `job` on the writer's thread, in submission order.
    void submit_job(Job job);
    /// On the writer's thread, calls `buffer_change` and writes `file`. Both wait until the earlier
    /// changes to all `prerequisites` are on the disk.
    void submit_save(FilePointer file, Job buffer_change, std::vector<FilePointer> prerequisites = {});
    /// As `submit_save`, but queued only by `submit_deferred_saves` or `flush`. For a change whose
    /// prerequisite has yet to be submitted.
    void defer_save(FilePointer file, Job buffer_change);
    void submit_deferred_saves(const std::vector<FilePointer>& prerequisites);
    /// Blocks until every submitted job has run and each failed save has been retried.
    void flush();

    /// The error of the oldest failed save, for as long as any change is unsaved.
    std::optional<SaveError> get_save_error() const;

    void report_notices(const StorageNotices& notices);
    /// Returns each distinct notice once, however often it is reported.
    StorageNotices take_notices();

    /// `callback` is called, on any thread, when a notice arrives or the save error changes. It must not
    /// call the writer. The previous callback is not called after this returns.
    void set_status_callback(WakeCallback callback);

private:
    struct Save {
        FilePointer file;
        Job buffer_change;
        std::vector<FilePointer> prerequisites;
    };
    struct FailedSave {
        FilePointer file;
        SaveError error;
    };

    void run_jobs(const std::stop_token& stop);
    void write_file(const FilePointer& file);
    void run_ready_saves();
    void retry_failed_saves();

    mutable std::mutex mutex_;
    std::condition_variable_any queue_changed_;
    std::deque<Job> jobs_;  ///< The front job is popped only after it has run.
    std::vector<Save> deferred_saves_;
    StorageNotices notices_;
    std::ptrdiff_t taken_notice_count_ = 0;
    std::optional<SaveError> save_error_;
    WakeCallback status_callback_;

    // Used only on the writer's thread.
    std::vector<Save> waiting_saves_;
    std::vector<FailedSave> failed_saves_;

    std::jthread thread_{[this](const std::stop_token& stop) { run_jobs(stop); }};
};

}  // namespace fivefold
