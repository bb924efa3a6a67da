#include "game/base/task_runner.hpp"

#include <semaphore>
#include <stdexcept>

#include "tests/support/catch.hpp"

namespace fivefold {
namespace {

void wait_for_stop_request(const std::stop_token& stop_token) {
    while (!stop_token.stop_requested()) {
        std::this_thread::yield();
    }
}

TEST_CASE("results are delivered in order on the owner's thread", "[threads]") {
    TaskRunner runner;
    std::vector<int> results;
    runner.submit([&](const TaskRunner::Context& context) { context.post([&] { results.push_back(1); }); });
    runner.submit([](const std::stop_token& /*unused*/) { return std::this_thread::get_id(); },
                  [&](std::thread::id worker_id) {
                      CHECK(worker_id != std::this_thread::get_id());
                      results.push_back(2);
                  });
    CHECK(runner.is_busy());
    runner.wait_until_idle();
    CHECK(results == std::vector{1, 2});
}

TEST_CASE("a result wakes the owner, and cancel discards it even if it is ready", "[threads]") {
    std::counting_semaphore<> wake_signal(0);
    TaskRunner runner([&] { wake_signal.release(); });
    runner.submit([](const std::stop_token& /*unused*/) { return 1; }, [](int /*unused*/) { FAIL(); });
    wake_signal.acquire();
    runner.cancel();
    CHECK_FALSE(runner.is_busy());
    CHECK_FALSE(runner.deliver_results());
}

TEST_CASE("cancel signals the running task and drops the queued ones", "[threads]") {
    std::counting_semaphore<> start_signal(0);
    std::vector<int> events;
    TaskRunner runner;
    runner.submit([&](const TaskRunner::Context& context) {
        start_signal.release();
        wait_for_stop_request(context.stop_token);
        context.post([&] { events.push_back(1); });
    });
    runner.submit([&](const TaskRunner::Context& /*unused*/) { events.push_back(2); });
    start_signal.acquire();
    runner.cancel();
    runner.submit([](const std::stop_token& stop_token) { return stop_token.stop_requested() ? 0 : 3; },
                  [&](int result) { events.push_back(result); });
    runner.wait_until_idle();
    CHECK(events == std::vector{3});
}

TEST_CASE("a task's exception is rethrown to the owner", "[threads]") {
    TaskRunner runner;
    runner.submit([](const TaskRunner::Context& /*unused*/) { throw std::runtime_error("task failed"); });
    CHECK_THROWS_WITH(runner.wait_until_idle(), "task failed");
    CHECK_FALSE(runner.is_busy());
}

}  // namespace
}  // namespace fivefold
