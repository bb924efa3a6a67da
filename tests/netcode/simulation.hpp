#pragma once

#include <deque>
#include <memory>
#include <random>

#include "netcode/client/session.hpp"
#include "netcode/server/lobby.hpp"
#include "tests/netcode/test_client.hpp"

namespace fivefold::net {

/// A real client session, and its messages in transit.
struct SimulatedPlayer {
    Session session;
    std::string key;
    std::uint32_t address = 1;
    std::int64_t client_instance_id = 1;
    ConnectionId connection_id = 0;  ///< 0 while disconnected.
    std::deque<std::string> outgoing;
    std::deque<std::string> incoming;
    std::optional<DisconnectReason> disconnect_reason;

    void execute(const SessionCommand& command) { session.execute(command); }
    const OnlineState& get_state() const { return session.get_state(); }
    /// Empty if there is no error.
    std::string get_command_error_text() const;

    // These throw if the player has no match.
    const OnlineMatch& get_match() const;
    const Game& get_game() const { return get_match().state.get_game(); }
    std::optional<MatchResult> get_result() const { return get_match().state.get_result(); }
    Milliseconds get_remaining_time(Color color, Time now) const {
        return get_match().state.get_remaining_time(get_match().state.get_player(color), now);
    }
};

/// The real lobby, store and sessions, with a simulated clock and network.
class Simulation {
public:
    explicit Simulation(ServerLimits limits = {}, unsigned seed = 1);

    /// Connects a new player.
    SimulatedPlayer& add_player(const std::string& nickname, std::uint32_t address = 1, bool is_bot = false);
    void connect_player(SimulatedPlayer& player, bool is_resuming = true, bool is_bot = false);
    /// Discards the messages in transit.
    void drop_connection(SimulatedPlayer& player) const;
    /// Simulates a crash: discards uncommitted changes, and drops every connection.
    void restart_server(Milliseconds downtime);

    // Each delivers one message, and returns whether there was one.
    bool deliver_request(SimulatedPlayer& player) const;
    bool deliver_update(SimulatedPlayer& player) const;
    void commit();
    /// Delivers and commits until no message is in transit.
    void run_until_idle();
    /// Delivers no messages.
    void advance_clock(Milliseconds duration);
    void run_for(Milliseconds duration);
    /// Unlike `advance_clock` and `run_for`, reports no player input to the lobby.
    void run_without_input(std::chrono::seconds duration);

    TemporaryDirectory data_directory;
    Time now;
    std::deque<SimulatedPlayer> players;
    std::unique_ptr<Store> store;
    std::unique_ptr<Lobby> lobby;

private:
    ServerLimits limits_;
    std::mt19937_64 random_;
    ConnectionId last_connection_id_ = 0;
};

/// A simulation with two connected players.
struct LobbyFixture : Simulation {
    SimulatedPlayer& ann = add_player("Ann");
    SimulatedPlayer& bob = add_player("Bob");

    SimulatedPlayer& get_black() { return ann.get_match().get_local_color() == Color::Black ? ann : bob; }
    SimulatedPlayer& get_white() { return ann.get_match().get_local_color() == Color::Black ? bob : ann; }

    void start_ranked_match() {
        ann.execute(command::FindOpponent{});
        bob.execute(command::FindOpponent{});
        run_until_idle();
    }
    std::string create_room(MatchRules rules = {}) {
        ann.execute(command::CreateRoom{rules});
        run_until_idle();
        return require_value(ann.get_state().room).code;
    }
    void start_private_match(MatchRules rules = {}) {
        bob.execute(command::JoinRoom{create_room(rules)});
        run_until_idle();
    }
    void play_move(Point point) {
        (ann.get_match().can_move() ? ann : bob).execute(command::PlayMove{point});
        run_for(Milliseconds(100));
    }
    void reconnect(SimulatedPlayer& player) {
        connect_player(player);
        run_until_idle();
    }
};

}  // namespace fivefold::net
