#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "engine/eval/evaluator.hpp"

namespace fivefold::engine {

/// An upper bound on one search thread's heap: its evaluator, and its copy of the position.
inline constexpr std::size_t search_heap_bytes = Evaluator::get_heap_bytes() + (std::size_t{384} << 10);
/// An upper bound on one search thread's stack: about 4 KiB for each ply of the largest board.
inline constexpr std::size_t search_stack_bytes = std::size_t{2} << 20;
/// Transposition tables and helper threads leave this much memory free for the calling thread's search.
inline constexpr std::size_t search_headroom_bytes = search_heap_bytes + search_stack_bytes + sizeof(Network);

/// Starts up to `max_count` threads that call `thread_function` with an index from 1. It starts fewer if
/// memory is too low for each to search, or if thread creation fails. `thread_function` must not throw.
std::vector<std::jthread> start_helper_threads(int max_count,
                                               const std::function<void(int)>& thread_function);

/// Calls `run_job` with each index in [0, `job_count`) and waits for all. With more than two cores it leaves
/// one for rendering. A job that throws, as on `std::bad_alloc`, is retried on the calling thread after the
/// other threads have ended, and only a second exception propagates.
void run_in_parallel(int job_count, const std::function<void(int)>& run_job);

}  // namespace fivefold::engine
