#include "render/board/board_widget.hpp"

#include <cmath>

#include "render/board/board_grid.hpp"

namespace fivefold::render {
namespace {

constexpr float placement_seconds = 0.13F;
constexpr float pulse_seconds = 0.7F;
constexpr float pulse_count = 2;

/// Returns the new cursor. The arrows stop at the board's edges.
Point consume_cursor_movement(Ui& ui, Point cursor, int board_size) {
    for (const auto& [command, target] : {std::pair(Command::Up, cursor + Point{0, -1}),
                                          {Command::Down, cursor + Point{0, 1}},
                                          {Command::Left, cursor + Point{-1, 0}},
                                          {Command::Right, cursor + Point{1, 0}},
                                          {Command::First, {0, cursor.y}},
                                          {Command::Last, {board_size - 1, cursor.y}}}) {
        if (ui.consume_command(command) && is_on_board(target, board_size)) {
            return target;
        }
    }
    return cursor;
}

}  // namespace

void BoardWidget::add_to(Ui& ui, const BoardScene& scene, float length, BoardSettings settings,
                         const BoardOptions& options) {
    const int size = scene.board.size();
    const Item item =
        options.is_focusable
            ? ui.add_item(id, {length, length}, {.focus_ring_offset = std::nullopt, .is_default = true})
            : Item{ui.add_area({length, length})};
    const Painter painter = ui.get_painter();
    const ImVec2 pointer = ImGui::GetMousePos();
    const auto hovered_point = item.is_hovered
                                   ? BoardGrid(item.area.scale_by(painter.get_scale()), size, true)
                                         .find_point({pointer.x, pointer.y})
                                   : std::nullopt;
    Point cursor =
        hovered_point.value_or(cursor_ && scene.board.contains(*cursor_) ? *cursor_ : get_center_point(size));
    if (item.is_focused) {
        cursor = consume_cursor_movement(ui, cursor, size);
    }
    cursor_ = cursor;

    const bool can_place = options.color_to_place && options.can_place_stone(cursor);
    if (unconfirmed_point_ != cursor || !can_place) {
        unconfirmed_point_.reset();
    }
    if (can_place && (item.is_accepted || (item.is_clicked && hovered_point))) {
        if (settings.should_confirm_moves && !unconfirmed_point_) {
            unconfirmed_point_ = cursor;
        } else {
            ui.emit_command([place_stone = options.place_stone, cursor] { place_stone(cursor); });
        }
    }

    BoardOverlay overlay{.has_coordinates = true, .has_focus = item.is_focused};
    if (item.is_focused || hovered_point) {
        overlay.cursor = cursor;
        overlay.preview = can_place && (!ui.is_pointing() || hovered_point || unconfirmed_point_)
                              ? options.color_to_place
                              : std::nullopt;
        overlay.preview_opacity = unconfirmed_point_ ? 0.7F : overlay.preview_opacity;
    }
    update_animation(ui, scene, settings.is_animated, overlay);
    draw_board(painter, Theme::from_name(settings.theme), scene, item.area, overlay);
}

void BoardWidget::update_animation(Ui& ui, const BoardScene& scene, bool is_animated, BoardOverlay& overlay) {
    const bool is_undone = last_move_ && !scene.board.at(*last_move_);
    if (std::exchange(last_move_, scene.last_move) != scene.last_move) {
        last_move_time_ = is_first_frame_ || is_undone ? Time{} : ui.get_time();
    }
    is_first_frame_ = false;

    const float seconds = std::chrono::duration<float>(ui.get_time() - last_move_time_).count();
    const float duration = scene.winning_lines.empty() ? placement_seconds : pulse_count * pulse_seconds;
    if (is_animated && last_move_time_ != Time{} && seconds < duration) {
        overlay.placement_progress = std::min(seconds / placement_seconds, 1.0F);
        overlay.pulse_progress = std::fmod(seconds / pulse_seconds, 1.0F);
        ui.request_animation_frame();
    }
}

void add_thumbnail(Ui& ui, const Theme& theme, const BoardScene& scene) {
    constexpr float min_length = 100;
    const Rect area = ui.add_area({ui.get_available_size().x, ui.claim_height(min_length)});
    const float length = std::min(area.w, area.h);
    draw_board(ui.get_painter(), theme, scene, area.limit_size(length, length));
}

}  // namespace fivefold::render
