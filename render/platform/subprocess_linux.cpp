#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <string_view>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "game/platform/file_descriptor_posix.hpp"
#include "render/platform/subprocess.hpp"

namespace fivefold::render {
namespace {

/// A null-terminated array of pointers into `strings`.
std::vector<char*> make_pointer_array(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](std::string& string) { return string.data(); });
    return pointers;
}

void add_inherited_variables(std::vector<std::string>& variables) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view inherited = *entry;
        const std::string_view prefix = inherited.substr(0, inherited.find('=') + 1);
        if (std::ranges::none_of(variables,
                                 [&](const std::string& set) { return set.starts_with(prefix); })) {
            variables.emplace_back(inherited);
        }
    }
}

std::string read_captured_output(const FileDescriptor& file) {
    std::string output;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0;
         (count = ::pread(file.get(), buffer.data(), buffer.size(), std::ssize(output))) > 0;) {
        output.append(buffer.data(), count);
    }
    return output;
}

std::optional<int> wait_for_exit(pid_t child, const std::stop_token& stop) {
    siginfo_t status{};
    {
        // WNOWAIT keeps `child` from being reused as a process id while the callback can still signal it.
        const std::stop_callback terminate_child(stop, [child] { ::kill(child, SIGTERM); });
        while (::waitid(P_PID, child, &status, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
        }
    }
    ::waitpid(child, nullptr, 0);
    return status.si_code == CLD_EXITED ? std::optional(status.si_status) : std::nullopt;
}

}  // namespace

tl::expected<ProcessResult, std::error_code> run_process(std::vector<std::string> command,
                                                         std::vector<std::string> environment_overrides,
                                                         const std::stop_token& stop) {
    const FileDescriptor output_file(::memfd_create("stdout", MFD_CLOEXEC));
    const FileDescriptor error_file(::memfd_create("stderr", MFD_CLOEXEC));
    if (output_file.get() < 0 || error_file.get() < 0) {
        return tl::unexpected(std::error_code(errno, std::generic_category()));
    }
    add_inherited_variables(environment_overrides);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output_file.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, error_file.get(), STDERR_FILENO);
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, command.front().c_str(), &actions, nullptr, make_pointer_array(command).data(),
                     make_pointer_array(environment_overrides).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        return tl::unexpected(std::error_code(error, std::generic_category()));
    }
    const std::optional<int> exit_code = wait_for_exit(child, stop);
    return ProcessResult{exit_code, read_captured_output(output_file), read_captured_output(error_file)};
}

}  // namespace fivefold::render
