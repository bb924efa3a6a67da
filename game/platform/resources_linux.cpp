#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "game/platform/resources.hpp"

namespace fivefold {

int get_core_count() {
    cpu_set_t cores;
    // The call fails only if the machine has more cores than the set holds.
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

bool can_allocate(std::size_t bytes) {
    const auto is_unlimited = [](auto resource) {
        rlimit limit{};
        return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
    };
    if (is_unlimited(RLIMIT_AS) && is_unlimited(RLIMIT_DATA)) {
        return true;  // A trial mapping would only raise the peak that a tournament manager measures.
    }
    void* const mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return mapping != MAP_FAILED && munmap(mapping, bytes) == 0;
}

std::size_t get_thread_stack_bytes() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    std::size_t bytes = 0;
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
    return bytes;
}

void set_thread_stack_bytes(std::size_t bytes) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

void use_single_malloc_arena() {
    mallopt(M_ARENA_MAX, 1);  // NOLINT(concurrency-mt-unsafe): no other thread exists yet.
}

}  // namespace fivefold
