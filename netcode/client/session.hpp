#pragma once

#include <utility>

#include "netcode/client/commands.hpp"
#include "netcode/client/online_state.hpp"

namespace fivefold::net {

/// The server has presented the pinned key, and expects a `Hello`.
struct ConnectionOpened {
    std::string fingerprint;
    Hello hello;  ///< Lacks `nickname` and `last_match_id`.
};

struct ConnectionClosed {
    ConnectionError error;
    ConnectionStatus status = ConnectionStatus::Failed;  ///< Further events follow only `Reconnecting`.
    std::string new_fingerprint;
};

struct RoundTripMeasured {
    Milliseconds round_trip_time{};
};

/// What a `Connection` reports to its `Session`.
using SessionEvent = std::variant<ConnectionOpened, Update, ConnectionClosed, RoundTripMeasured>;

/// The client's protocol state machine, and the only writer of `OnlineState`. It does no I/O and reads no
/// clock: commands and events are its input, and the state, requests and `ClientEvents` its output.
class Session {
public:
    explicit Session(std::string nickname) { state_.player.nickname = std::move(nickname); }

    const OnlineState& get_state() const { return state_; }
    /// The server's id of `get_state().match`, or of the match to request in the next `Hello`, or 0.
    MatchId get_match_id() const { return match_id_; }

    /// Discards everything that came from a server.
    void reset_state(ConnectionStatus status);
    /// As `reset_state`, for a new connection. An empty `nickname` keeps the current one.
    void start_connecting(Address server, std::string fingerprint, std::string nickname);
    /// Requests `match_id` in the next `Hello`, unless this session has a match of its own.
    void restore_match_id(MatchId match_id) { match_id_ = match_id_ == 0 ? match_id : match_id_; }

    void execute(const SessionCommand& command);
    /// If the status is `Failed` afterwards, the caller must close the connection.
    void handle_event(const SessionEvent& event, Time now);

    std::vector<Request> take_requests() { return std::exchange(requests_, {}); }
    ClientEvents take_events() { return std::exchange(events_, {}); }

private:
    void apply_command(const command::SetNickname& command);
    void apply_command(command::FindOpponent command);
    void apply_command(command::CancelSearch command);
    void apply_command(const command::CreateRoom& command);
    void apply_command(const command::JoinRoom& command);
    void apply_command(command::Rematch command);
    void apply_command(command::PlayMove command);
    void apply_command(command::Resign command);
    void apply_command(command::Leave command);
    /// Sets `command_error` if the player cannot seek a match now.
    bool try_begin_matchmaking();

    void send_hello(const ConnectionOpened& event);
    void handle_disconnect(const ConnectionClosed& event);
    void apply_update(const Update& update, Time now);
    void apply_player_snapshot(const PlayerStateSnapshot& snapshot, Time now);
    void apply_match_snapshot(const MatchSnapshot& snapshot, Time now);
    void apply_move(const Move& move, Time now);
    void apply_overview(const LobbyOverview& overview);
    void apply_rejection(RejectionReason reason);

    void resend_pending_requests(bool was_searching);
    void clear_match();
    void send_request(Request request);
    void send_pending_move();

    OnlineState state_;
    ClientEvents events_;
    std::vector<Request> requests_;
    MatchId match_id_ = 0;
    MatchId cleared_match_id_ = 0;  ///< A finished match whose late snapshots are ignored.

    // Commands that the server has not confirmed. They are resent after a reconnect.
    std::optional<std::string> pending_nickname_;
    std::optional<Request> pending_concession_;  ///< A `Resign` or `Leave` of the running match.
    bool is_leave_pending_ = false;              ///< From the queue or a room.
};

}  // namespace fivefold::net
