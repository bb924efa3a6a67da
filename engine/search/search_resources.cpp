#include "engine/search/search_resources.hpp"

#include <algorithm>
#include <atomic>

#include "game/platform/resources.hpp"

namespace fivefold::engine {

std::vector<std::jthread> start_helper_threads(int max_count,
                                               const std::function<void(int)>& thread_function) {
    const std::size_t thread_bytes = get_thread_stack_bytes() + search_heap_bytes;
    int thread_count = max_count;
    while (thread_count > 0 && !can_allocate(thread_count * thread_bytes + search_headroom_bytes)) {
        --thread_count;
    }
    std::vector<std::jthread> threads;
    try {
        for (int index = 1; index <= thread_count; ++index) {
            threads.emplace_back(thread_function, index);
        }
    } catch (const std::exception&) {
        // `std::system_error` or `std::bad_alloc`: the threads that did start share the work.
    }
    return threads;
}

void run_in_parallel(int job_count, const std::function<void(int)>& run_job) {
    const int thread_count = std::min(job_count, std::max(get_core_count() - 1, 2));
    std::atomic<int> next_index = 0;
    std::vector<std::atomic<bool>> is_complete(job_count);
    const auto run_jobs = [&](int /*thread_index*/) {
        try {
            for (int index = next_index++; index < job_count; index = next_index++) {
                run_job(index);
                is_complete[index] = true;
            }
        } catch (const std::exception&) {
            // The thread exits, which frees its memory for the others.
        }
    };
    {
        const auto helpers = start_helper_threads(thread_count - 1, run_jobs);
        run_jobs(0);
    }
    for (int index = 0; index < job_count; ++index) {
        if (!is_complete[index]) {
            run_job(index);
        }
    }
}

}  // namespace fivefold::engine
