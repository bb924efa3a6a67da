#pragma once

#include <variant>

#include "render/controllers/navigator.hpp"
#include "render/controllers/online_dialogs.hpp"

namespace fivefold::render {

struct ConnectionMethod {
    std::string heading;
    std::string text;
    Action action;
};

struct ServerListView {
    std::vector<std::string> known_servers;  ///< Most recent first. The first is the default focus.
    std::vector<ConnectionMethod> methods;
};

struct LeaderboardRow {
    std::string rank;
    std::string nickname;
    int best_streak = 0;
    int win_count = 0;
    int loss_count = 0;
    bool is_local_player = false;
};

struct LobbyView {
    std::string server_name;
    std::string server_statistics;  ///< Follows `server_name`, and starts with a separator.

    /// If set, the main card shows this code. Otherwise it shows the nickname and `player_statistics`.
    std::optional<std::string> room_code;
    std::vector<LabeledText> player_statistics;
    std::string status;
    Tone status_tone = Tone::Neutral;
    std::vector<Action> card_actions;  ///< The first is the default focus.
    ActionRows actions;

    std::vector<LeaderboardRow> leaderboard;
    LeaderboardRow local_player;
};

/// The `DialogView` is a card on an empty page, for a connection that is pending or has failed.
using OnlineView = std::variant<ServerListView, LobbyView, DialogView>;

/// Online play outside a match. The connection status selects the page.
class OnlineController final : public Controller {
public:
    OnlineController(Navigator& navigator, Notifier& notifier, OnlinePlay& online)
        : Controller(navigator), notifier_(notifier), online_(online) {}

    OnlineView get_view() const;
    /// Also identifies the page: the focus resets when it changes.
    std::string get_title() const override;
    /// Cancels a search, a room or a pending connection, or else disconnects and closes the page.
    void go_back() override;

    /// `index` is into `ServerListView::known_servers`.
    void connect_to_known_server(std::size_t index);
    void request_forget_server(std::size_t index);
    void prompt_for_server() { navigator_.open_text_input(make_server_request(online_)); }
    void start_hosting();

    void disconnect() { online_.execute(net::command::Disconnect{}); }
    void reconnect() { online_.execute(net::command::Reconnect{}); }
    void trust_new_key() { online_.execute(net::command::TrustNewKey{}); }

    void prompt_for_nickname() { navigator_.open_text_input(make_nickname_request(online_)); }
    void find_opponent() { online_.execute(net::command::FindOpponent{}); }
    void open_room_setup() { navigator_.open_room_setup(); }
    void prompt_for_room_code() { navigator_.open_text_input(make_room_code_request(online_)); }
    void copy_room_code();
    void open_server_details();

private:
    ServerListView get_server_list_view() const;
    DialogView get_connection_view() const;
    LobbyView get_lobby_view() const;

    Notifier& notifier_;
    OnlinePlay& online_;
};

}  // namespace fivefold::render
