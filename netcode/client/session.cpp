#include "netcode/client/session.hpp"

namespace fivefold::net {
namespace {

std::string make_global_match_id(std::string fingerprint, MatchId match_id) {
    std::erase(fingerprint, ' ');
    return fingerprint.substr(0, 16) + '-' + std::to_string(match_id);
}

/// Returns nothing if a move is illegal or the result contradicts the board. `send_time` is on the local
/// clock.
std::optional<MatchState> make_match_state(const MatchSnapshot& snapshot, Time send_time) {
    auto game = Game::replay(snapshot.rules.game_config, snapshot.moves);
    if (!game) {
        return std::nullopt;
    }
    const TimeControl time_control = snapshot.rules.time_control;
    const Milliseconds elapsed_time =
        time_control.move_time_limit.value_or(Milliseconds(0)) - snapshot.remaining_time;
    MatchState state(std::move(*game), snapshot.color == Color::Black ? local_player : remote_player,
                     time_control, send_time - elapsed_time);
    const auto& result = snapshot.result;
    if (result && !state.is_over() && result->reason != EndReason::WinningLine &&
        result->reason != EndReason::FullBoard) {
        state.set_result(*result);
    }
    return state.get_result() == result ? std::optional(std::move(state)) : std::nullopt;
}

}  // namespace

void Session::reset_state(ConnectionStatus status) {
    state_ = {.status = status, .server = state_.server, .player = {state_.player.nickname}};
    requests_.clear();
    match_id_ = cleared_match_id_ = 0;
    pending_concession_.reset();
    is_leave_pending_ = false;
}

void Session::start_connecting(Address server, std::string fingerprint, std::string nickname) {
    reset_state(ConnectionStatus::Connecting);
    state_.server = std::move(server);
    state_.fingerprint = std::move(fingerprint);
    if (!nickname.empty()) {
        state_.player.nickname = std::move(nickname);
    }
}

void Session::execute(const SessionCommand& command) {
    state_.command_error.reset();
    std::visit([this](const auto& alternative) { apply_command(alternative); }, command);
}

void Session::apply_command(const command::SetNickname& command) {
    const auto nickname = normalize_nickname(command.input);
    if (!nickname) {
        state_.command_error = nickname.error();
        return;
    }
    if (state_.status != ConnectionStatus::Online) {
        state_.player.nickname = *nickname;
    } else if (*nickname == state_.player.nickname && !pending_nickname_) {
        return;
    }
    send_request(Rename{*nickname});
    pending_nickname_ = *nickname;
}

bool Session::try_begin_matchmaking() {
    if (state_.status != ConnectionStatus::Online) {
        state_.command_error = client_error::NotConnected{};
    } else if (state_.is_in_running_match()) {
        state_.command_error = RejectionReason::InMatch;
    } else {
        is_leave_pending_ = false;
    }
    return !state_.command_error;
}

void Session::apply_command(command::FindOpponent /*command*/) {
    if (try_begin_matchmaking()) {
        clear_match();
        state_.room.reset();
        state_.is_searching = true;
        send_request(FindOpponent{});
    }
}

void Session::apply_command(command::CancelSearch /*command*/) {
    if (state_.is_searching) {
        apply_command(command::Leave{});
    }
}

void Session::apply_command(const command::CreateRoom& command) {
    if (!is_valid_board_size(command.rules.game_config.board_size)) {
        state_.command_error = client_error::InvalidBoardSize{};
    } else if (try_begin_matchmaking()) {
        send_request(CreateRoom{command.rules});
    }
}

void Session::apply_command(const command::JoinRoom& command) {
    const auto code = normalize_room_code(command.input);
    if (!code) {
        state_.command_error = code.error();
    } else if (try_begin_matchmaking()) {
        send_request(JoinRoom{*code});
    }
}

void Session::apply_command(command::Rematch /*command*/) {
    if (try_begin_matchmaking()) {
        send_request(Rematch{match_id_});
    }
}

void Session::apply_command(command::PlayMove command) {
    std::optional<OnlineMatch>& match = state_.match;
    if (!match || !match->can_move() || pending_concession_) {
        state_.command_error = IllegalMoveReason::NotYourTurn;
    } else if (const auto legality = match->state.check_move(local_player, command.point); !legality) {
        state_.command_error = legality.error();
    } else {
        match->pending_move = command.point;
        send_pending_move();
    }
}

void Session::apply_command(command::Resign /*command*/) {
    if (state_.is_in_running_match() && !pending_concession_) {
        send_request(pending_concession_.emplace(Resign{match_id_}));
    }
}

void Session::apply_command(command::Leave /*command*/) {
    if (state_.is_in_running_match()) {
        send_request(pending_concession_.emplace(Leave{match_id_}));
    } else if (state_.match) {
        send_request(Leave{match_id_});
        clear_match();
    } else {
        send_request(Leave{});
        // The server removes a disconnected player from the queue, but keeps their room.
        state_.is_searching = state_.is_searching && state_.status == ConnectionStatus::Online;
        is_leave_pending_ = state_.is_searching || state_.room;
    }
}

void Session::handle_event(const SessionEvent& event, Time now) {
    if (state_.status != ConnectionStatus::Failed) {
        std::visit(
            Overloaded{[&](const ConnectionOpened& body) { send_hello(body); },
                       [&](const Update& body) { apply_update(body, now); },
                       [&](const ConnectionClosed& body) { handle_disconnect(body); },
                       [&](const RoundTripMeasured& body) { state_.round_trip_time = body.round_trip_time; }},
            event);
    }
}

void Session::send_hello(const ConnectionOpened& event) {
    state_.fingerprint = event.fingerprint;
    Hello hello = event.hello;
    hello.nickname = state_.player.nickname;
    hello.last_match_id = match_id_;
    requests_.emplace_back(std::move(hello));
    cleared_match_id_ = 0;
}

void Session::handle_disconnect(const ConnectionClosed& event) {
    if (event.status != ConnectionStatus::Reconnecting) {
        std::string pinned_fingerprint = state_.fingerprint;
        reset_state(event.status);
        state_.fingerprint = std::move(pinned_fingerprint);
    }
    state_.status = event.status;
    state_.connection_error = event.error;
    state_.new_fingerprint = event.new_fingerprint;
    if (state_.match) {
        for (PlayerSlot& slot : state_.match->players.values) {
            slot.has_rematch_offer = false;
        }
    }
}

void Session::apply_update(const Update& update, Time now) {
    std::visit(Overloaded{[&](const PlayerStateSnapshot& body) { apply_player_snapshot(body, now); },
                          [&](const Move& body) { apply_move(body, now); },
                          [&](const LobbyOverview& body) { apply_overview(body); },
                          [&](const Leaderboard& body) { state_.leaderboard = body.entries; },
                          [&](const Rejection& body) { apply_rejection(body.reason); }},
               update);
}

void Session::apply_player_snapshot(const PlayerStateSnapshot& snapshot, Time now) {
    if (snapshot.match && snapshot.match->id == cleared_match_id_) {
        return;
    }
    const bool was_online =
        std::exchange(state_.status, ConnectionStatus::Online) == ConnectionStatus::Online;
    const bool was_searching = std::exchange(state_.is_searching, snapshot.is_searching);
    state_.connection_error.reset();
    state_.room = snapshot.room;
    if (snapshot.match) {
        apply_match_snapshot(*snapshot.match, now);
    } else {
        clear_match();
    }
    if (!was_online && state_.status == ConnectionStatus::Online) {
        resend_pending_requests(was_searching);
    }
    is_leave_pending_ = is_leave_pending_ && (state_.is_searching || state_.room);
}

void Session::apply_match_snapshot(const MatchSnapshot& snapshot, Time now) {
    auto match_state = make_match_state(snapshot, now - state_.round_trip_time / 2);
    if (!match_state) {
        handle_disconnect({client_error::ProtocolViolation{}});
        return;
    }
    const std::optional<OnlineMatch> previous =
        snapshot.id == match_id_ ? std::move(state_.match) : std::nullopt;
    OnlineMatch match{
        .id = make_global_match_id(state_.fingerprint, snapshot.id),
        .state = std::move(*match_state),
        .players = {{snapshot.players[snapshot.color], snapshot.players[get_opponent(snapshot.color)]}},
        .is_ranked = snapshot.is_ranked};
    const Game& game = match.state.get_game();
    const bool is_over = match.state.is_over();
    if (previous && !is_over && previous->state.get_game() == game) {
        match.pending_move = previous->pending_move;
    }
    if (!previous || is_over) {
        pending_concession_.reset();
    }
    if (!previous && !is_over) {
        send_request(MatchAck{snapshot.id});
        events_.has_match_started = true;
    }
    events_.has_opponent_moved |= previous &&
                                  game.get_move_count() > previous->state.get_game().get_move_count() &&
                                  match.state.get_player_to_move() == local_player;
    if (is_over && !(previous && previous->state.is_over())) {
        events_.finished_matches.push_back(match);
    }
    state_.match = std::move(match);
    match_id_ = snapshot.id;
}

void Session::apply_move(const Move& move, Time now) {
    std::optional<OnlineMatch>& match = state_.match;
    if (match && move.match_id == match_id_ && move.index == match->state.get_game().get_move_count() &&
        match->state.check_move(match->state.get_player_to_move(), move.point)) {
        match->state.make_move(move.point, now - state_.round_trip_time / 2);
        // The server sends a move that ends the match only in a snapshot.
        if (!match->state.is_over()) {
            match->pending_move.reset();
            events_.has_opponent_moved |= match->can_move();
            return;
        }
    }
    handle_disconnect({client_error::ProtocolViolation{}});
}

void Session::apply_overview(const LobbyOverview& overview) {
    state_.online_count = overview.online_count;
    state_.playing_count = overview.playing_count;
    state_.player = overview.player;
    if (pending_nickname_ == state_.player.nickname) {
        pending_nickname_.reset();
    }
}

void Session::apply_rejection(RejectionReason reason) {
    using enum RejectionReason;
    state_.command_error = reason;
    if (reason == InvalidNickname || reason == NicknameTaken || reason == TooManyRenames) {
        pending_nickname_.reset();
    } else if (reason == IllegalMove && state_.match) {
        state_.match->pending_move.reset();
    }
}

void Session::resend_pending_requests(bool was_searching) {
    if (pending_nickname_) {
        send_request(Rename{*pending_nickname_});
    }
    if (state_.is_in_running_match()) {
        send_request(MatchAck{match_id_});
        send_pending_move();
        if (pending_concession_) {
            send_request(*pending_concession_);
        }
    } else if (is_leave_pending_) {
        send_request(Leave{});
    } else if (was_searching) {
        execute(command::FindOpponent{});
    }
}

void Session::clear_match() {
    if (state_.match && state_.match->state.is_over()) {
        cleared_match_id_ = match_id_;
    }
    state_.match.reset();
    match_id_ = 0;
    pending_concession_.reset();
}

void Session::send_request(Request request) {
    if (state_.status == ConnectionStatus::Online) {
        requests_.push_back(std::move(request));
    }
}

void Session::send_pending_move() {
    if (const auto& match = state_.match; match && match->pending_move) {
        send_request(Move{match_id_, match->state.get_game().get_move_count(), *match->pending_move});
    }
}

}  // namespace fivefold::net
