#pragma once

#include <random>

#include "engine/coach/hint.hpp"
#include "game/session/local_session.hpp"
#include "render/controllers/dialog_controllers.hpp"
#include "render/controllers/play_controller.hpp"

namespace fivefold::engine {
class AsyncEngine;
}

namespace fivefold::render {

LocalMatch make_computer_match(Game game, Difficulty difficulty, Color human_color);

/// The current match of a `LocalSession`, against the computer or between friends.
class LocalGameController final : public PlayController {
public:
    LocalGameController(Navigator& navigator, Notifier& notifier, Profile& profile, LocalSession& session,
                        engine::AsyncEngine& engine, std::uint64_t seed, WakeCallback wake);

    PlayView get_view() const override;
    void update(Time now) override;
    std::optional<Time> get_next_update_time() const override;
    void pause() override { cancel_computer_move(); }

    bool can_place_stone(Point point) const override;
    void place_stone(Point point) override;
    /// Returns to the previous human turn, and marks the match as assisted.
    void undo_turn();
    /// Marks the match as assisted.
    void request_hint();
    /// The match is marked as assisted only once a threat is shown.
    void toggle_threats();
    void request_new_game();
    void review_game();

private:
    const LocalMatch& get_match() const { return session_.get_match(); }
    bool should_show_threats() const;
    /// False while a dialog is open.
    bool should_computer_move() const;
    void update_computer_move(Time now);
    void cancel_computer_move();
    /// Brings the hint, the threat marks and the sounds up to date with the match.
    void handle_match_change();
    void add_status(PlayView& view) const;
    ActionRows get_actions() const;

    Profile& profile_;
    LocalSession& session_;
    engine::AsyncEngine& engine_;
    std::mt19937_64 random_;
    std::optional<Time> earliest_move_time_;  ///< Set while the computer is searching.
    Time now_;
    std::optional<Game> marked_game_;  ///< The position of `threat_marks_`. Empty while they are hidden.
    std::vector<coach::ThreatMark> threat_marks_;
    coach::Hinter hinter_;
};

/// Sets up an assisted game against the computer from a position.
class PlayFromHereController final : public DialogController {
public:
    PlayFromHereController(Navigator& navigator, Profile& profile, Game game)
        : DialogController(navigator),
          profile_(profile),
          game_(std::move(game)),
          color_(game_.get_color_to_move()) {}

    DialogView get_view() const override;

    void select_level(int level) { profile_.set_setting(&Settings::level, static_cast<Level>(level)); }
    void select_strength(int strength) { profile_.set_setting(&Settings::master_strength, strength); }
    void select_color(int color) { color_ = static_cast<Color>(color); }
    void start_game();

private:
    Profile& profile_;
    Game game_;
    Color color_;
};

}  // namespace fivefold::render
