#include "tools/cli/online/load.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <stdexcept>

#include <fmt/core.h>

#include "tools/cli/online/bot.hpp"

namespace fivefold::cli {
namespace {

using namespace std::chrono_literals;
using net::ConnectionStatus;

constexpr std::size_t max_concurrent_handshakes = 32;
constexpr int steps_between_reads = 8;
constexpr Milliseconds shutdown_timeout = 10s;

class LoadTest {
public:
    LoadTest(const LoadOptions& options, const net::Address& server)
        : options_(options), context_{.server = server, .think_time = Milliseconds(options.think_ms)} {}

    void run() {
        const Time start = Clock::now();
        connect_bots(1);
        if (const auto& error = bots_.front().get_state().connection_error) {
            throw std::runtime_error(describe(*error).format_english());
        }
        connect_bots(options_.player_count);
        const std::chrono::duration<double> connect_time = Clock::now() - start;
        play_matches();
        const auto connected_count = std::ranges::count_if(bots_, &Bot::has_stayed_connected);
        std::vector<Clock::duration> latencies = context_.latencies;
        std::ranges::sort(latencies);
        abandon_matches();

        int error_count = 0;
        for (const auto& [message, count] : context_.error_counts) {
            fmt::print(stderr, "{} × {}\n", count, message);
            error_count += count;
        }
        constexpr std::string_view json_format =
            R"({{"players": {}, "connect_s": {:.1f}, "moves": {}, "p50_ms": {:.2f}, "p99_ms": {:.2f}, "max_ms": {:.2f}, )"
            R"("errors": {}}})"
            "\n";
        constexpr std::string_view text_format =
            "{} players stayed connected; connecting took {:.1f} s\n"
            "{} moves reached the opponent in {:.2f} ms (median), {:.2f} ms (p99), {:.2f} ms (worst)\n"
            "{} errors\n";
        fmt::print(fmt::runtime(options_.should_print_json ? json_format : text_format), connected_count,
                   connect_time.count(), latencies.size(), get_quantile_ms(latencies, 0.5),
                   get_quantile_ms(latencies, 0.99), get_quantile_ms(latencies, 1), error_count);
    }

private:
    void connect_bots(std::size_t count) {
        std::vector<std::size_t> connecting;
        while (bots_.size() < count || !connecting.empty()) {
            while (bots_.size() < count && connecting.size() < max_concurrent_handshakes) {
                connecting.push_back(bots_.size());
                bots_.emplace_back(context_, bots_.size());
                step_times_.push_back(Time::min());
            }
            run_iteration();
            std::erase_if(connecting, [&](std::size_t i) {
                return bots_[i].get_state().status != ConnectionStatus::Connecting;
            });
        }
    }

    void play_matches() {
        const Time start = Clock::now();
        // Staggers the first searches over one `think_time`, so that the moves are not synchronised.
        for (std::size_t i = 0; i < bots_.size(); ++i) {
            bots_[i].start_playing(start + Clock::duration(context_.think_time) * i / bots_.size());
            step_times_[i] = bots_[i].get_next_step_time();
        }
        run_until(std::chrono::seconds(options_.seconds), [] { return false; });
        std::ranges::for_each(bots_, &Bot::stop_playing);
        run_until(shutdown_timeout, [&] { return context_.in_flight_moves.empty(); });
        if (!context_.in_flight_moves.empty()) {
            context_.error_counts["A move never reached the opponent."] =
                static_cast<int>(context_.in_flight_moves.size());
        }
    }

    void abandon_matches() {
        for (std::size_t i = 0; i < bots_.size(); ++i) {
            bots_[i].abandon_match();
            if (i % max_concurrent_handshakes == 0) {
                run_iteration();
            }
        }
        run_until(shutdown_timeout, [&] {
            return std::ranges::none_of(bots_,
                                        [](const Bot& bot) { return bot.get_state().is_in_running_match(); });
        });
    }

    void run_until(Milliseconds timeout, const auto& is_done) {
        for (const Time deadline = Clock::now() + timeout; Clock::now() < deadline && !is_done();) {
            run_iteration();
        }
    }

    /// Steps every bot that has input or is due. Input is also processed between the due bots, since time
    /// spent on other bots would otherwise count as the server's latency.
    void run_iteration() {
        process_input(1ms);
        const Time now = Clock::now();
        if (now < next_scan_time_) {
            return;
        }
        next_scan_time_ = now + 1ms;
        int step_count = 0;
        for (std::size_t i = 0; i < step_times_.size(); ++i) {
            if (step_times_[i] <= now) {
                step_bot(i);
                if (++step_count % steps_between_reads == 0) {
                    process_input(0ms);
                }
            }
        }
    }

    void process_input(Milliseconds timeout) {
        for (const std::size_t bot_index : context_.poller.wait_for_input(timeout)) {
            step_bot(bot_index);
        }
    }

    void step_bot(std::size_t index) {
        Bot& bot = bots_[index];
        bot.run_step();
        step_times_[index] = bot.get_next_step_time();
        if (bot.get_state().online_count > std::ssize(bots_)) {
            throw std::runtime_error("Someone else is using this server, so it is left alone.");
        }
    }

    static double get_quantile_ms(const std::vector<Clock::duration>& sorted, double quantile) {
        const auto rank = static_cast<std::size_t>(std::ceil(quantile * sorted.size()));
        return sorted.empty() ? 0 : std::chrono::duration<double, std::milli>(sorted[rank - 1]).count();
    }

    LoadOptions options_;
    BotContext context_;
    std::deque<Bot> bots_;
    std::vector<Time> step_times_;  ///< Separate from `bots_` for cache locality.
    Time next_scan_time_;
};

}  // namespace

void run_load_test(const LoadOptions& options) {
    const auto server = net::parse_address(options.server);
    if (!server) {
        throw std::runtime_error(describe(server.error()).format_english());
    }
    net::raise_socket_limit();
    LoadTest(options, *server).run();
}

}  // namespace fivefold::cli
