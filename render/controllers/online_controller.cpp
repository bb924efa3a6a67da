#include "render/controllers/online_controller.hpp"

#include "render/controllers/messages.hpp"

namespace fivefold::render {
namespace {

using net::ConnectionStatus;

constexpr std::size_t max_visible_servers = 4;

Message describe_rules(net::MatchRules rules) {
    const MessageArguments size{{"size", rules.game_config.board_size}};
    const auto limit = rules.time_control.move_time_limit;
    return limit ? Message::with_plural("{size} × {size} · {count} second a turn",
                                        "{size} × {size} · {count} seconds a turn",
                                        *limit / std::chrono::seconds(1), size)
                 : Message("{size} × {size} · no clock", size);
}

LeaderboardRow make_leaderboard_row(const net::LeaderboardEntry& entry, const net::OnlineState& state) {
    return {entry.rank > 0 ? std::to_string(entry.rank) : "–",
            isolate_text(entry.nickname),
            entry.stats.best_streak,
            entry.stats.wins,
            entry.stats.losses,
            entry.nickname == state.player.nickname};
}

void add_room_card(LobbyView& view, const net::Room& room) {
    view.room_code = room.code;
    view.status =
        tr("Give this code to a friend on the same server. The game starts when they join.\n{rules} · not "
           "ranked",
           {{"rules", describe_rules(room.rules)}});
    view.card_actions = {{"copy_code", tr("Copy code"), &OnlineController::copy_room_code},
                         {"close_room", tr("Close room"), &Controller::go_back}};
}

void add_player_card(LobbyView& view, const net::OnlineState& state) {
    const net::PlayerStats& stats = state.player.stats;
    view.player_statistics = {{tr("Streak"), std::to_string(stats.streak)},
                              {tr_context("streak", "Best"), std::to_string(stats.best_streak)},
                              {tr("Wins"), std::to_string(stats.wins)},
                              {tr("Losses"), std::to_string(stats.losses)}};
    if (state.command_error) {
        view.status = net::describe(*state.command_error).translate();
        view.status_tone = Tone::Bad;
    } else if (state.is_searching) {
        view.status = state.online_count > 1 ? tr("Looking for an opponent…")
                                             : tr("Looking for an opponent… Nobody else is online yet.");
        view.status_tone = Tone::Accent;
    } else {
        view.status = tr("{rules} · ranked", {{"rules", describe_rules({})}});
    }
    view.card_actions = {
        state.is_searching
            ? Action{"cancel_search", tr("Cancel search"), &Controller::go_back, Emphasis::Main}
            : Action{"find_opponent", tr("Find opponent"), &OnlineController::find_opponent, Emphasis::Main}};
}

}  // namespace

OnlineView OnlineController::get_view() const {
    switch (online_.get_state().status) {
        case ConnectionStatus::Offline: return get_server_list_view();
        case ConnectionStatus::Online: return get_lobby_view();
        default: return get_connection_view();
    }
}

std::string OnlineController::get_title() const {
    const net::OnlineState& state = online_.get_state();
    switch (state.status) {
        case ConnectionStatus::Offline: return tr("Online: choose a server");
        case ConnectionStatus::Connecting: return tr("Connecting…");
        case ConnectionStatus::Reconnecting: return tr("Reconnecting…");
        case ConnectionStatus::Failed: return tr("Could not connect");
        case ConnectionStatus::KeyChanged: return tr("The server's key has changed");
        case ConnectionStatus::SessionReplaced: return tr("Playing in another window");
        case ConnectionStatus::Online: break;
    }
    if (state.room) {
        return tr("Private room {code}", {{"code", state.room->code}});
    }
    return state.is_searching ? tr("Looking for an opponent") : tr("Online lobby");
}

ServerListView OnlineController::get_server_list_view() const {
    ServerListView view;
    for (const net::Address& address : online_.get_client().get_known_servers()) {
        if (view.known_servers.size() < max_visible_servers) {
            view.known_servers.push_back(address.to_string());
        }
    }
    const bool is_hosting = online_.get_server_status().is_active();
    view.methods = {
        {tr_context("verb", "Join"),
         tr("Fivefold has no public server. Join one that a friend or a club runs: ask them for its "
            "address."),
         {"connect", tr("Connect to a server"), &OnlineController::prompt_for_server,
          view.known_servers.empty() ? Emphasis::Main : Emphasis::Plain}},
        {tr_context("verb", "Host"),
         is_hosting ? tr("Your server is running, and stays open for your friends until you stop it or quit.")
                    : tr("Run a server inside the game, for yourself and friends on the same network."),
         {"host", is_hosting ? tr("Back to your server") : tr("Host on this computer"),
          &OnlineController::start_hosting}}};
    return view;
}

DialogView OnlineController::get_connection_view() const {
    const net::OnlineState& state = online_.get_state();
    DialogView view{.heading = get_title(),
                    .text = state.connection_error ? net::describe(*state.connection_error).translate()
                                                   : tr("Waiting for {server} to answer.",
                                                        {{"server", state.server.to_string()}})};
    if (state.status == ConnectionStatus::Failed) {
        view.actions = {{{"disconnect", tr("Change server"), &OnlineController::disconnect},
                         {"reconnect", tr("Try again"), &OnlineController::reconnect, Emphasis::Main}}};
    } else if (state.status == ConnectionStatus::SessionReplaced) {
        view.actions = {{{"disconnect", tr("Back"), &OnlineController::disconnect},
                         {"reconnect", tr("Play here instead"), &OnlineController::reconnect}}};
    } else if (state.status == ConnectionStatus::KeyChanged) {
        view.text =
            tr("{error}\n\nThe key that you know:\n{old_key}\n\nThe key that it shows now:\n{new_key}",
               {{"error", view.text}, {"old_key", state.fingerprint}, {"new_key", state.new_fingerprint}});
        view.actions = {
            {{"disconnect", tr("Stay away"), &OnlineController::disconnect, Emphasis::Main},
             {"trust_new_key", tr("Trust the new key"), &OnlineController::trust_new_key, Emphasis::Danger}}};
    } else {
        view.actions = {{{"disconnect", tr("Cancel"), &OnlineController::disconnect}}};
    }
    return view;
}

LobbyView OnlineController::get_lobby_view() const {
    const net::OnlineState& state = online_.get_state();
    const bool is_idle = !state.is_searching && !state.room;
    const bool is_host = online_.is_on_embedded_server();
    LobbyView view{
        .server_name = is_host ? tr("This computer") : state.server.to_string(),
        .server_statistics = " · " + tr_plural("{count} online", "{count} online", state.online_count) +
                             " · " + tr_plural("{count} playing", "{count} playing", state.playing_count) +
                             " · " + tr("{time} ms", {{"time", state.round_trip_time.count()}}),
        .actions = {{{"create_room", tr("Create private room"), &OnlineController::open_room_setup,
                      Emphasis::Plain, is_idle},
                     {"join_room", tr("Join with a code"), &OnlineController::prompt_for_room_code,
                      Emphasis::Plain, is_idle}},
                    {{"disconnect", tr("Change server"), &OnlineController::disconnect, Emphasis::Plain,
                      is_idle},
                     {"server_details", is_host ? tr("Invite friends") : tr("About this server"),
                      &OnlineController::open_server_details}}},
        .local_player = make_leaderboard_row(state.player, state)};
    state.room ? add_room_card(view, *state.room) : add_player_card(view, state);
    for (const net::LeaderboardEntry& entry : state.leaderboard) {
        view.leaderboard.push_back(make_leaderboard_row(entry, state));
    }
    return view;
}

void OnlineController::go_back() {
    const net::OnlineState& state = online_.get_state();
    if (state.status == ConnectionStatus::Offline) {
        close();
    } else if (state.status != ConnectionStatus::Online) {
        disconnect();
    } else if (state.is_searching) {
        online_.execute(net::command::CancelSearch{});
    } else if (state.room) {
        online_.execute(net::command::Leave{});
    } else {
        disconnect();
        close();
    }
}

void OnlineController::connect_to_known_server(std::size_t index) {
    online_.connect(net::Address(online_.get_client().get_known_servers().at(index)));
}

void OnlineController::request_forget_server(std::size_t index) {
    const net::Address server = online_.get_client().get_known_servers().at(index);
    navigator_.open_confirmation(
        {tr("Forget this server?"),
         tr("{server} leaves your list. Your record there stays, and is yours again if you connect.",
            {{"server", server.to_string()}}),
         tr("Forget"), [this, server] { online_.execute(net::command::ForgetServer{server}); }});
}

void OnlineController::start_hosting() {
    online_.start_hosting();
    navigator_.open_hosting_details();
}

void OnlineController::copy_room_code() {
    if (const auto& room = online_.get_state().room) {
        notifier_.copy_text(room->code, tr("The code is copied."));
    }
}

void OnlineController::open_server_details() {
    if (online_.is_on_embedded_server()) {
        navigator_.open_hosting_details();
        return;
    }
    const net::OnlineState& state = online_.get_state();
    navigator_.open_confirmation(
        {tr("About this server"),
         tr("{server}\n\nThe connection is encrypted. Fivefold remembers the server's key and stops if it "
            "ever changes. Whoever runs the server can confirm its fingerprint:\n\n{fingerprint}",
            {{"server", state.server.to_string()}, {"fingerprint", state.fingerprint}}),
         tr("Copy fingerprint"),
         [this, text = state.fingerprint] { notifier_.copy_text(text, tr("The fingerprint is copied.")); },
         false});
}

}  // namespace fivefold::render
