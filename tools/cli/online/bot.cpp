#include "tools/cli/online/bot.hpp"

#include <fmt/core.h>

namespace fivefold::cli {

using net::ConnectionStatus;

Bot::Bot(BotContext& context, std::size_t poller_tag)
    : context_(context),
      connection_({.server = context.server, .is_bot = true}, net::generate_secret(), context.tls,
                  context.poller, poller_tag),
      session_(fmt::format("Bot {:016x}", net::generate_random_number())) {
    session_.reset_state(ConnectionStatus::Connecting);
}

void Bot::run_step() {
    const Time now = Clock::now();
    for (const net::SessionEvent& event : connection_.service_connection(now)) {
        handle_event(event, Clock::now());
    }
    if (now >= next_action_time_) {
        next_action_time_ = Time::max();
        execute_next_action();
    }
    send_requests();
}

void Bot::start_playing(Time start_time) {
    is_playing_ = true;
    next_action_time_ = start_time;
}

void Bot::stop_playing() {
    is_playing_ = false;
    next_action_time_ = Time::max();
}

void Bot::abandon_match() {
    session_.execute(net::command::CancelSearch{});
    session_.execute(net::command::Resign{});
    send_requests();
}

void Bot::handle_event(const net::SessionEvent& event, Time now) {
    const ConnectionStatus previous_status = get_state().status;
    session_.handle_event(event, now);
    if (const auto& error = get_state().connection_error; error && get_state().status != previous_status) {
        has_disconnected_ = true;
        ++context_.error_counts[describe(*error).format_english()];
    }
    if (const auto* const update = std::get_if<net::Update>(&event);
        update != nullptr && std::holds_alternative<net::Rejection>(*update)) {
        count_command_error();
    }
    if (get_state().status != ConnectionStatus::Online) {
        return;
    }
    check_match(now);
    if (is_playing_ && next_action_time_ == Time::max()) {
        if (const auto& match = get_state().match; match && match->can_move()) {
            next_action_time_ = now + context_.think_time;
        } else if (!get_state().is_searching && !get_state().is_in_running_match()) {
            next_action_time_ = now;
        }
    }
}

void Bot::check_match(Time now) {
    const net::ClientEvents events = session_.take_events();
    const auto& match = get_state().match;
    if (running_match_id_ != 0 &&
        (!match || session_.get_match_id() != running_match_id_ ||
         std::ranges::mismatch(confirmed_moves_, match->state.get_game().get_moves()).in1 !=
             confirmed_moves_.end())) {
        ++context_.error_counts["The server lost a move or a match."];
    }
    running_match_id_ = get_state().is_in_running_match() ? session_.get_match_id() : 0;
    if (!match) {
        return;
    }
    confirmed_moves_ = match->state.get_game().get_moves();
    if (events.has_opponent_moved) {
        if (const auto send_time = context_.in_flight_moves.extract(session_.get_match_id())) {
            context_.latencies.push_back(now - send_time.mapped());
        }
    }
    if (!events.finished_matches.empty()) {
        if (const auto outcome = match->state.get_outcome(net::local_player)) {
            expected_stats_.add_outcome(*outcome);
        }
        if (std::exchange(expected_stats_, get_state().player.stats) != get_state().player.stats) {
            ++context_.error_counts["A player's statistics do not match the results that it received."];
        }
    }
}

void Bot::execute_next_action() {
    const auto& match = get_state().match;
    if (get_state().status != ConnectionStatus::Online) {
        return;
    }
    if (match && match->can_move()) {
        context_.in_flight_moves[session_.get_match_id()] = Clock::now();
        session_.execute(net::command::PlayMove{choose_move(match->state.get_game())});
        count_command_error();
    } else if (!get_state().is_searching && !get_state().is_in_running_match()) {
        session_.execute(net::command::FindOpponent{});
    }
}

void Bot::count_command_error() {
    if (const auto& error = get_state().command_error) {
        ++context_.error_counts[describe(*error).format_english()];
    }
}

/// With probability 1/3 extends a line on an edge row, so that games last about 25 moves, like human games.
Point Bot::choose_move(const Game& game) {
    const int size = game.get_board_size();
    if (context_.random() % 3 == 0) {
        for (Point point{0, game.get_color_to_move() == Color::Black ? 0 : size - 1}; point.x < size;
             ++point.x) {
            if (game.is_legal_move(point)) {
                return point;
            }
        }
    }
    std::uniform_int_distribution<int> coordinate_distribution(0, size - 1);
    Point point;
    do {
        point = {coordinate_distribution(context_.random), coordinate_distribution(context_.random)};
    } while (!game.is_legal_move(point));
    return point;
}

void Bot::send_requests() {
    for (const net::Request& request : session_.take_requests()) {
        connection_.send_request(request, Clock::now());
    }
}

}  // namespace fivefold::cli
