#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace fivefold {

/// Called on a worker thread when its owner has results to deliver. May be empty.
using WakeCallback = std::function<void()>;

/// Runs tasks in submission order on one worker thread, which starts with the first task. All members are
/// called on the owner's thread, and only `wait_until_idle` and the destructor block.
class TaskRunner {
public:
    using Callback = std::function<void()>;

    /// A running task's link to its runner.
    struct Context {
        std::stop_token stop_token;  ///< Signalled by `cancel` and by the destructor.
        /// Queues a callback for `deliver_results`, unless the task is cancelled. For intermediate results.
        std::function<void(Callback)> post;
    };

    explicit TaskRunner(WakeCallback wake = {});
    /// Cancels all tasks and joins the thread. Declare a runner after the members that its tasks use.
    ~TaskRunner();

    /// Runs `task` on the worker thread. An exception from it is rethrown by `deliver_results`.
    void submit(std::function<void(const Context&)> task);

    /// Runs `task(stop_token)` on the worker thread, then `on_result(result)` in `deliver_results`.
    template <class Task, class OnResult>
    void submit(Task task, OnResult on_result) {
        enqueue([task = std::move(task), on_result = std::move(on_result)](const Context& context) mutable {
            auto result = std::make_shared<decltype(task(context.stop_token))>(task(context.stop_token));
            return Callback([on_result, result]() mutable { on_result(std::move(*result)); });
        });
    }

    /// Drops queued tasks, signals the running one, and discards all undelivered results.
    void cancel();
    /// Whether a task that was not cancelled is queued, is running or has undelivered results.
    bool is_busy() const { return unfinished_task_count_ > 0; }
    /// Runs the posted callbacks, which may submit or cancel. Returns whether there were any.
    bool deliver_results();
    /// Delivers results until `is_busy()` is false. Not for use in a frame.
    void wait_until_idle();

private:
    /// Returns the callback that delivers its final result.
    using QueuedTask = std::function<Callback(const Context&)>;

    void enqueue(QueuedTask task);
    void run_tasks(const std::stop_token& shutdown_token);
    void post_result(const std::stop_token& stop_token, Callback callback);

    WakeCallback wake_;
    std::mutex mutex_;
    std::condition_variable_any state_changed_;
    std::deque<QueuedTask> tasks_;
    std::deque<Callback> results_;
    std::stop_source stop_source_;
    int unfinished_task_count_ = 0;  ///< Used only on the owner's thread.
    std::jthread thread_;
};

}  // namespace fivefold
