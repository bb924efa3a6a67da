#pragma once

#include <condition_variable>
#include <deque>
#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace fivefold::engine {

struct GomocupCommand {
    std::string name;  ///< Both fields are in lower case.
    std::string arguments;
};

/// Returns nothing for a blank line.
std::optional<GomocupCommand> parse_command(std::string line);

/// Reads a manager's commands on a thread, so that END can interrupt a search.
///
/// Commands that arrive with no pause between them form a batch. END cancels the unanswered commands of
/// earlier batches, but not those of its own: a script that pipes in its commands and END gets every reply.
class CommandReader {
public:
    /// The destructor blocks while a read from `input` does. If no thread can be started, `take_command`
    /// reads on the caller's thread and nothing is cancelled.
    explicit CommandReader(std::istream& input);

    /// Blocks until a command is available. Returns nothing from END or the end of the input on.
    std::optional<GomocupCommand> take_command();
    /// Signals the cancellation of the command that was taken last.
    std::stop_token get_stop_token() const;

private:
    struct QueuedCommand {
        GomocupCommand command;
        int batch_index = 0;
        std::stop_source cancellation;
    };

    /// Queues one command. Returns false at END or the end of the input.
    bool read_next_command();
    void cancel_earlier_batches();

    std::istream& input_;
    int batch_index_ = 0;  ///< Used only by the thread that reads.
    mutable std::mutex mutex_;
    std::condition_variable_any queue_changed_;
    std::deque<QueuedCommand> queue_;
    QueuedCommand current_;
    bool has_input_ended_ = false;
    std::jthread thread_;
};

}  // namespace fivefold::engine
