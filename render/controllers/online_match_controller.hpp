#pragma once

#include "render/controllers/online_play.hpp"
#include "render/controllers/play_controller.hpp"

namespace fivefold::render {

/// An online match. It closes when the client has no visible match.
class OnlineMatchController final : public PlayController {
public:
    /// Requires `online.get_visible_match()`.
    OnlineMatchController(Navigator& navigator, Notifier& notifier, OnlinePlay& online, ThemeName theme)
        : PlayController(navigator, notifier),
          online_(online),
          theme_(theme),
          last_match_(*online.get_visible_match()) {}

    PlayView get_view() const override;
    void update(Time now) override;
    /// When the running clock shows its next second.
    std::optional<Time> get_next_update_time() const override;
    /// Leaves the match, or stops waiting for a lost server. Asks first if the match is running.
    void go_back() override;

    bool can_place_stone(Point point) const override;
    void place_stone(Point point) override { online_.execute(net::command::PlayMove{point}); }
    void request_resignation();
    void find_next_opponent() { online_.execute(net::command::FindOpponent{}); }
    void offer_rematch() { online_.execute(net::command::Rematch{}); }
    void review_game();

private:
    const net::OnlineMatch& get_match() const;
    bool is_connected() const { return online_.get_state().status == net::ConnectionStatus::Online; }
    PlayerCard make_player_card(PlayerIndex player) const;
    void add_turn_status(PlayView& view) const;
    ActionRows get_actions() const;

    OnlinePlay& online_;
    ThemeName theme_;
    net::OnlineMatch last_match_;  ///< Shown between the client's dropping the match and the next update.
    Time now_;
};

}  // namespace fivefold::render
