#include "game/storage/disk_writer.hpp"

#include <algorithm>
#include <utility>

#include "game/base/time.hpp"

namespace fivefold {

void DiskWriter::submit_job(Job job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    queue_changed_.notify_all();
}

void DiskWriter::submit_save(FilePointer file, Job buffer_change, std::vector<FilePointer> prerequisites) {
    submit_job([this, save = Save{std::move(file), std::move(buffer_change), std::move(prerequisites)}] {
        waiting_saves_.push_back(save);
        run_ready_saves();
    });
}

void DiskWriter::defer_save(FilePointer file, Job buffer_change) {
    const std::scoped_lock lock(mutex_);
    deferred_saves_.push_back({std::move(file), std::move(buffer_change)});
}

void DiskWriter::submit_deferred_saves(const std::vector<FilePointer>& prerequisites) {
    std::unique_lock lock(mutex_);
    const std::vector<Save> saves = std::exchange(deferred_saves_, {});
    lock.unlock();
    for (const Save& save : saves) {
        submit_save(save.file, save.buffer_change, prerequisites);
    }
}

void DiskWriter::flush() {
    submit_deferred_saves({});
    submit_job([this] { retry_failed_saves(); });
    std::unique_lock lock(mutex_);
    queue_changed_.wait(lock, [this] { return jobs_.empty(); });
}

std::optional<SaveError> DiskWriter::get_save_error() const {
    const std::scoped_lock lock(mutex_);
    return save_error_;
}

void DiskWriter::report_notices(const StorageNotices& notices) {
    const std::scoped_lock lock(mutex_);
    for (const StorageNotice& notice : notices) {
        if (std::ranges::find(notices_, notice) == notices_.end()) {
            notices_.push_back(notice);
            if (status_callback_) {
                status_callback_();
            }
        }
    }
}

StorageNotices DiskWriter::take_notices() {
    const std::scoped_lock lock(mutex_);
    return {notices_.begin() + std::exchange(taken_notice_count_, std::ssize(notices_)), notices_.end()};
}

void DiskWriter::set_status_callback(WakeCallback callback) {
    const std::scoped_lock lock(mutex_);
    status_callback_ = std::move(callback);
}

void DiskWriter::run_jobs(const std::stop_token& stop) {
    constexpr std::chrono::seconds retry_interval{1};
    const auto has_job = [this] { return !jobs_.empty(); };
    Time retry_time;
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
        if (failed_saves_.empty()) {
            queue_changed_.wait(lock, stop, has_job);
            retry_time = Clock::now() + retry_interval;
        } else if (!queue_changed_.wait_until(lock, stop, retry_time, has_job) && !stop.stop_requested()) {
            jobs_.emplace_back([&] {
                retry_failed_saves();
                retry_time = Clock::now() + retry_interval;
            });
        }
        if (has_job()) {
            const Job job = std::move(jobs_.front());
            lock.unlock();
            job();
            lock.lock();
            const auto error = failed_saves_.empty() ? std::nullopt : std::optional(failed_saves_[0].error);
            if (std::exchange(save_error_, error) != error && status_callback_) {
                status_callback_();
            }
            jobs_.pop_front();
            queue_changed_.notify_all();
        }
    }
}

void DiskWriter::write_file(const FilePointer& file) {
    StorageNotices notices;
    const SaveResult result = file->write_changes(notices);
    report_notices(notices);
    const auto failed = std::ranges::find(failed_saves_, file, &FailedSave::file);
    if (failed == failed_saves_.end()) {
        if (!result) {
            failed_saves_.push_back({file, result.error()});
        }
    } else if (result) {
        failed_saves_.erase(failed);
    } else {
        failed->error = result.error();
    }
}

void DiskWriter::run_ready_saves() {
    const auto has_failed = [this](const FilePointer& file) {
        return std::ranges::find(failed_saves_, file, &FailedSave::file) != failed_saves_.end();
    };
    const auto is_ready = [&](const Save& save) {
        return std::ranges::none_of(save.prerequisites, has_failed);
    };
    for (auto ready = std::ranges::find_if(waiting_saves_, is_ready); ready != waiting_saves_.end();
         ready = std::ranges::find_if(waiting_saves_, is_ready)) {
        const Save save = std::move(*ready);
        waiting_saves_.erase(ready);
        save.buffer_change();
        write_file(save.file);
    }
}

void DiskWriter::retry_failed_saves() {
    // Iterates over a copy, because a successful write erases its entry.
    for (const FailedSave& failed : std::vector(failed_saves_)) {
        write_file(failed.file);
    }
    run_ready_saves();
}

}  // namespace fivefold
