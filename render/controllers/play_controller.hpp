#pragma once

#include "game/match/match_state.hpp"
#include "render/controllers/board_scene.hpp"
#include "render/controllers/controller.hpp"
#include "render/controllers/notifier.hpp"

namespace fivefold::render {

struct PlayerCard {
    Color color;
    std::string name;
    std::string detail;
    std::string counter;  ///< A win count or a clock.
    bool is_active = false;
    bool is_low_on_time = false;
};

struct PlayView {
    BoardScene scene;
    std::optional<Color> color_to_place;  ///< Set while a player at this screen may place a stone.
    std::optional<Point> hint_point;      ///< The cursor moves there when it appears.
    bool is_over = false;

    std::vector<PlayerCard> players;
    std::string headline;
    Tone tone = Tone::Neutral;  ///< Of `headline`.
    std::string detail;
    std::vector<LabeledText> statistics;
    ActionRows actions;
    std::string back_label;  ///< What `go_back` does.

    void set_hint(Point point) {
        hint_point = point;
        scene.marks.push_back({Mark::Kind::Suggestion, point});
    }
};

constexpr Sound get_outcome_sound(Outcome outcome) {
    return outcome == Outcome::Win ? Sound::Win : outcome == Outcome::Loss ? Sound::Loss : Sound::Draw;
}

/// A board to play on: a local game, an online match or a puzzle.
class PlayController : public Controller {
public:
    PlayController(Navigator& navigator, Notifier& notifier) : Controller(navigator), notifier_(notifier) {}

    virtual PlayView get_view() const = 0;
    std::string get_title() const override {
        const PlayView view = get_view();
        return view.headline + " - " + view.detail;
    }

    virtual bool can_place_stone(Point point) const = 0;
    virtual void place_stone(Point point) = 0;

protected:
    /// Plays a sound for a new stone, and `end_sound` when it becomes set. The first call is silent.
    void update_sounds(int move_count, std::optional<Sound> end_sound) {
        if (previous_move_count_ && move_count > *previous_move_count_) {
            notifier_.play_sound(Sound::Stone);
        }
        if (previous_move_count_ && end_sound && !was_over_) {
            notifier_.play_sound(*end_sound);
        }
        previous_move_count_ = move_count;
        was_over_ = end_sound.has_value();
    }

private:
    Notifier& notifier_;
    std::optional<int> previous_move_count_;
    bool was_over_ = false;
};

}  // namespace fivefold::render
