#include "game/base/task_runner.hpp"

#include <exception>

namespace fivefold {

TaskRunner::TaskRunner(WakeCallback wake) : wake_(std::move(wake)) {}

TaskRunner::~TaskRunner() {
    cancel();
}

void TaskRunner::submit(std::function<void(const Context&)> task) {
    enqueue([task = std::move(task)](const Context& context) {
        task(context);
        return Callback([] {});
    });
}

void TaskRunner::enqueue(QueuedTask task) {
    if (!thread_.joinable()) {
        thread_ = std::jthread([this](const std::stop_token& shutdown_token) { run_tasks(shutdown_token); });
    }
    ++unfinished_task_count_;
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    state_changed_.notify_all();
}

void TaskRunner::cancel() {
    unfinished_task_count_ = 0;
    std::stop_source cancelled_source;
    {
        const std::scoped_lock lock(mutex_);
        tasks_.clear();
        std::swap(cancelled_source, stop_source_);
    }
    // Unlocked, since a stop callback may post. Every later post sees the request.
    cancelled_source.request_stop();
    const std::scoped_lock lock(mutex_);
    results_.clear();
}

bool TaskRunner::deliver_results() {
    std::unique_lock lock(mutex_);
    // The count is fixed first, so that a task which keeps posting cannot stall the owner.
    const std::size_t result_count = results_.size();
    for (std::size_t index = 0; index < result_count && !results_.empty(); ++index) {
        const Callback callback = std::move(results_.front());
        results_.pop_front();
        lock.unlock();
        callback();
        lock.lock();
    }
    return result_count > 0;
}

void TaskRunner::wait_until_idle() {
    while (is_busy()) {
        std::unique_lock lock(mutex_);
        state_changed_.wait(lock, [this] { return !results_.empty(); });
        lock.unlock();
        deliver_results();
    }
}

void TaskRunner::run_tasks(const std::stop_token& shutdown_token) {
    std::unique_lock lock(mutex_);
    while (state_changed_.wait(lock, shutdown_token, [this] { return !tasks_.empty(); })) {
        const std::stop_token stop_token = stop_source_.get_token();
        const QueuedTask task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        Callback deliver;
        try {
            deliver = task({stop_token, [this, stop_token](Callback callback) {
                                post_result(stop_token, std::move(callback));
                            }});
        } catch (...) {
            deliver = [exception = std::current_exception()] { std::rethrow_exception(exception); };
        }
        post_result(stop_token, [this, deliver = std::move(deliver)] {
            --unfinished_task_count_;
            deliver();
        });
        lock.lock();
    }
}

void TaskRunner::post_result(const std::stop_token& stop_token, Callback callback) {
    {
        const std::scoped_lock lock(mutex_);
        if (stop_token.stop_requested()) {
            return;
        }
        results_.push_back(std::move(callback));
    }
    state_changed_.notify_all();
    if (wake_) {
        wake_();
    }
}

}  // namespace fivefold
