#include "engine/gomocup/command_reader.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <system_error>

#include "game/base/time.hpp"

namespace fivefold::engine {
namespace {

/// A read that blocks this long starts a new batch. A shell script's consecutive writes are closer.
constexpr Milliseconds batch_gap{20};
/// Bounds the memory that piped input takes. It holds a BOARD command for the largest board.
constexpr std::size_t max_queued_commands = 1024;

}  // namespace

std::optional<GomocupCommand> parse_command(std::string line) {
    std::ranges::transform(line, line.begin(), [](unsigned char c) { return std::tolower(c); });
    line.erase(line.find_last_not_of(" \t\r") + 1);
    std::istringstream stream(line);
    GomocupCommand command;
    if (!(stream >> command.name)) {
        return std::nullopt;
    }
    std::getline(stream >> std::ws, command.arguments);
    return command;
}

CommandReader::CommandReader(std::istream& input) : input_(input) {
    try {
        thread_ = std::jthread([this](const std::stop_token& stop_token) {
            while (!stop_token.stop_requested() && read_next_command()) {
                std::unique_lock lock(mutex_);
                queue_changed_.wait(lock, stop_token, [this] { return queue_.size() < max_queued_commands; });
            }
        });
    } catch (const std::system_error&) {
        // `take_command` reads instead.
    }
}

std::optional<GomocupCommand> CommandReader::take_command() {
    if (!thread_.joinable() && !has_input_ended_) {
        read_next_command();
    }
    std::unique_lock lock(mutex_);
    queue_changed_.wait(lock, [this] { return !queue_.empty() || has_input_ended_; });
    if (queue_.empty()) {
        return std::nullopt;
    }
    current_ = std::move(queue_.front());
    queue_.pop_front();
    queue_changed_.notify_all();
    return current_.command;
}

std::stop_token CommandReader::get_stop_token() const {
    const std::scoped_lock lock(mutex_);
    return current_.cancellation.get_token();
}

bool CommandReader::read_next_command() {
    std::optional<GomocupCommand> command;
    while (!command && input_) {
        // Checking the buffer keeps a batch whole when this thread is descheduled between two lines.
        const bool was_buffered = input_.rdbuf()->in_avail() > 0;
        const Time wait_start = Clock::now();
        if (std::string line; std::getline(input_, line)) {
            command = parse_command(std::move(line));
        }
        if (!was_buffered && Clock::now() - wait_start >= batch_gap) {
            ++batch_index_;
        }
    }
    const std::scoped_lock lock(mutex_);
    queue_changed_.notify_all();
    if (command && command->name != "end") {
        queue_.push_back({std::move(*command), batch_index_});
        return true;
    }
    if (command) {
        cancel_earlier_batches();
    }
    has_input_ended_ = true;
    return false;
}

void CommandReader::cancel_earlier_batches() {
    const auto cancel_if_earlier = [this](QueuedCommand& entry) {
        if (entry.batch_index < batch_index_) {
            entry.cancellation.request_stop();
        }
    };
    cancel_if_earlier(current_);
    std::ranges::for_each(queue_, cancel_if_earlier);
}

}  // namespace fivefold::engine
