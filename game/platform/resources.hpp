#pragma once

#include <cstddef>

namespace fivefold {

/// The number of cores in this process's affinity mask. At least 1.
int get_core_count();

/// Whether the process's resource limits allow `bytes` more of writable memory now.
bool can_allocate(std::size_t bytes);

/// The address space that each new thread reserves for its stack.
std::size_t get_thread_stack_bytes();
/// Applies to every thread that the process starts afterwards.
void set_thread_stack_bytes(std::size_t bytes);

/// Stops malloc from reserving 64 MiB of address space for each thread. Call before any thread starts.
void use_single_malloc_arena();

}  // namespace fivefold
