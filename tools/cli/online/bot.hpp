#pragma once

#include <map>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#include "netcode/client/connection.hpp"
#include "netcode/client/session.hpp"

namespace fivefold::cli {

/// Shared by the bots of one load test.
struct BotContext {
    net::Address server;
    Milliseconds think_time{};
    net::TlsContext tls = net::TlsContext::create_for_client();
    net::Poller poller;
    std::mt19937 random{std::random_device()()};

    std::unordered_map<net::MatchId, Time> in_flight_moves;
    std::vector<Clock::duration> latencies;   ///< From a move's send to the opponent's receipt.
    std::map<std::string, int> error_counts;  ///< By error message.
};

/// Plays through the game's `Connection` and `Session`, with a temporary identity. Also checks that the
/// server never loses a confirmed move, and counts each result once.
class Bot {
public:
    Bot(BotContext& context, std::size_t poller_tag);

    const net::OnlineState& get_state() const { return session_.get_state(); }
    bool has_stayed_connected() const {
        return get_state().status == net::ConnectionStatus::Online && !has_disconnected_;
    }

    /// Call when the socket is readable, and at `get_next_step_time`.
    void run_step();
    Time get_next_step_time() const {
        return std::min(connection_.get_next_service_time(), next_action_time_);
    }

    void start_playing(Time start_time);
    void stop_playing();
    /// Cancels the search or resigns.
    void abandon_match();

private:
    void handle_event(const net::SessionEvent& event, Time now);
    void check_match(Time now);
    void execute_next_action();
    void count_command_error();
    Point choose_move(const Game& game);
    void send_requests();

    BotContext& context_;
    net::Connection connection_;
    net::Session session_;
    bool is_playing_ = false;
    bool has_disconnected_ = false;
    Time next_action_time_ = Time::max();

    net::MatchId running_match_id_ = 0;
    std::vector<Point> confirmed_moves_;
    net::PlayerStats expected_stats_;
};

}  // namespace fivefold::cli
