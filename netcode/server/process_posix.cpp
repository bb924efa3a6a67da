#include <csignal>
#include <cstdlib>
#include <thread>

#include "netcode/server/process.hpp"

namespace fivefold::net {
namespace {

std::filesystem::path get_environment_path(const char* name) {
    const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it.
    return value != nullptr ? value : "";
}

}  // namespace

std::filesystem::path get_default_data_directory() {
    if (const auto data = get_environment_path("XDG_DATA_HOME"); data.is_absolute()) {
        return data / "fivefold-server";
    }
    const auto home = get_environment_path("HOME");
    return home.empty() ? home : home / ".local/share/fivefold-server";
}

std::stop_token install_stop_handler() {
    // A closed log pipe or a file size limit must fail the write, not terminate the process.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    const std::stop_source source;
    std::thread([signals, source]() mutable {
        int signal = 0;
        sigwait(&signals, &signal);
        source.request_stop();
    }).detach();
    return source.get_token();
}

}  // namespace fivefold::net
