#pragma once

#include <csignal>

#include <sys/resource.h>

namespace fivefold {

/// During its lifetime, every write of this process past `max_file_bytes` of a file fails.
class FullDisk {
public:
    explicit FullDisk(rlim_t max_file_bytes = 8) {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &original_limit_);
        const rlimit reduced_limit{max_file_bytes, original_limit_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &reduced_limit);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &original_limit_); }

private:
    rlimit original_limit_{};
};

}  // namespace fivefold
