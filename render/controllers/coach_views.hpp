#pragma once

#include "engine/coach/messages.hpp"
#include "render/controllers/board_scene.hpp"
#include "render/controllers/messages.hpp"

// Conversions from the coach's results to parts of views.

namespace fivefold::render {

inline coach::Notation make_notation(const Game& game, ThemeName theme) {
    return {get_color_names(theme), game.get_board_size()};
}

inline std::string translate_text(const coach::CoachMessage& message) {
    return message.text ? message.text->translate() : "";
}

inline Tone get_tone(const coach::CoachMessage& message) {
    using enum coach::CoachMessage::Tone;
    return message.tone == Good ? Tone::Good : message.tone == Bad ? Tone::Bad : Tone::Neutral;
}

inline void add_threat_marks(BoardScene& scene, const std::vector<coach::ThreatMark>& threats) {
    for (const coach::ThreatMark& threat : threats) {
        scene.marks.push_back(
            {.kind = Mark::Kind::Threat, .point = threat.stones.front(), .end = threat.stones.back()});
        for (const Point point : threat.points) {
            scene.marks.push_back({Mark::Kind::Danger, point});
        }
    }
}

/// Numbers the stones after the first `unnumbered_count`, from 1.
inline BoardScene make_numbered_scene(const Game& game, int unnumbered_count) {
    BoardScene scene = BoardScene::from_game(game);
    scene.numbered_stones.assign(game.get_moves().begin() + unnumbered_count, game.get_moves().end());
    return scene;
}

}  // namespace fivefold::render
