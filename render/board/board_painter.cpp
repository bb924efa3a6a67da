#include "render/board/board_painter.hpp"

#include <cmath>

#include "render/board/board_grid.hpp"

namespace fivefold::render {
namespace {

constexpr float stone_diameter_ratio = 0.88F;

/// Draws one scene, in pixels.
class SceneRenderer {
public:
    SceneRenderer(const Painter& painter, const Theme& theme, const BoardScene& scene, Rect area,
                  const BoardOverlay& overlay)
        : painter_(painter.with_pixel_units()),
          theme_(theme),
          scene_(scene),
          overlay_(overlay),
          scale_(painter.get_scale()),
          area_(area.scale_by(scale_)),
          grid_(area_, scene.board.size(), overlay.has_coordinates) {}

    void draw_scene() const {
        draw_surface();
        draw_grid();
        if (overlay_.has_coordinates) {
            draw_coordinates();
        }
        draw_threats();
        for (const Point point : scene_.board.get_points()) {
            if (const auto color = scene_.board.at(point)) {
                draw_placed_stone(point, *color);
            }
        }
        draw_numbers();
        draw_winning_lines();
        draw_cursor();
        draw_marks();
    }

private:
    float get_stroke_width(float fraction) const { return std::max(1.5F, grid_.get_pitch() * fraction); }

    bool is_ring(Color color) const { return theme_.name == ThemeName::Teal && color == Color::White; }

    void draw_surface() const {
        const float radius = std::min(18 * scale_, area_.w / 14);
        if (theme_.name == ThemeName::Classic) {
            painter_.draw_sprite(area_, "wood", [&](int width, int height) {
                return make_wood_sprite(width, height, radius);
            });
        } else {
            painter_.fill_rect(area_, theme_.board, radius);
        }
    }

    void draw_grid() const {
        const int size = scene_.board.size();
        const float line = grid_.get_line_width();
        for (int i = 0; i < size; ++i) {
            const Vec top = grid_.get_center({i, 0});
            const Vec left = grid_.get_center({0, i});
            painter_.fill_rect({top.x - line / 2, top.y - line / 2, line, grid_.get_span() + line},
                               theme_.grid);
            painter_.fill_rect({left.x - line / 2, left.y - line / 2, grid_.get_span() + line, line},
                               theme_.grid);
        }
        if (size < 11) {
            return;
        }
        for (const int x : {3, size - 4}) {
            for (const int y : {3, size - 4}) {
                painter_.draw_disc(grid_.get_square({x, y}, 0.17F), theme_.grid);
            }
        }
        if (size % 2 == 1) {
            painter_.draw_disc(grid_.get_square(get_center_point(size), 0.17F), theme_.grid);
        }
    }

    void draw_coordinates() const {
        const int size = scene_.board.size();
        const float margin =
            grid_.get_center({0, 0}).x - area_.x - grid_.get_pitch() * stone_diameter_ratio / 2;
        for (int i = 0; i < size; ++i) {
            const auto get_style = [&](int cursor_line) {
                const bool is_at_cursor = overlay_.cursor && cursor_line == i;
                return TextStyle{std::min(14 * scale_, margin * 0.62F),
                                 is_at_cursor ? FontWeight::Bold : FontWeight::Regular,
                                 is_at_cursor ? theme_.cursor : theme_.coordinates, Align::Center};
            };
            const Vec position = grid_.get_center({i, i});
            const Point cursor = overlay_.cursor.value_or(Point{});
            painter_.draw_text(Rect::from_center({area_.x + margin * 0.55F, position.y}, 2 * margin, margin),
                               {std::to_string(get_row_number(i, size)), get_style(cursor.y)});
            painter_.draw_text(
                Rect::from_center({position.x, area_.get_bottom() - margin * 0.6F}, 2 * margin, margin),
                {std::string(1, get_column_letter(i)), get_style(cursor.x)});
        }
    }

    void draw_threats() const {
        for (const Mark& mark : scene_.marks) {
            if (mark.kind == Mark::Kind::Threat) {
                painter_.draw_line(grid_.get_center(mark.point), grid_.get_center(mark.end),
                                   theme_.warning.with_opacity(0.55F), grid_.get_pitch() * 1.12F);
            }
        }
    }

    void draw_placed_stone(Point point, Color color) const {
        const bool is_last_move = point == scene_.last_move;
        if (is_last_move) {
            painter_.fill_rect(grid_.get_square(point, 1.02F),
                               palette::lime.with_opacity(theme_.name == ThemeName::Teal ? 0.55F : 0.95F),
                               grid_.get_pitch() * 0.22F);
        }
        if (is_ring(color)) {
            painter_.draw_disc(grid_.get_square(point, stone_diameter_ratio * 0.8F),
                               theme_.board);  // Hides the grid inside the ring.
        }
        const float height =
            is_last_move ? (1 - overlay_.placement_progress) * (1 - overlay_.placement_progress) : 0;
        draw_stone(painter_, theme_, color,
                   grid_.get_square(point, stone_diameter_ratio * (1 + 0.3F * height)), 1 - 0.6F * height);
        if (is_last_move && scene_.numbered_stones.empty()) {
            painter_.draw_disc(grid_.get_square(point, 0.2F), get_stone_label_color(theme_, color));
        }
    }

    void draw_numbers() const {
        for (int number = 1; const Point point : scene_.numbered_stones) {
            const Color color = scene_.board.at(point).value();
            if (is_ring(color)) {
                painter_.draw_disc(grid_.get_square(point, 0.68F),
                                   theme_.board);  // Thins the ring for the number.
            }
            const TextStyle style{grid_.get_pitch() * (number < 100 ? 0.37F : 0.33F), FontWeight::Semibold,
                                  get_stone_label_color(theme_, color), Align::Center};
            painter_.draw_text(grid_.get_square(point, 1), {std::to_string(number++), style});
        }
    }

    void draw_winning_lines() const {
        for (const Line& line : scene_.winning_lines) {
            for (const Point point : line.get_points()) {
                painter_.draw_ring(grid_.get_square(point, 1.04F), theme_.winning, get_stroke_width(0.09F));
                if (const auto pulse = overlay_.pulse_progress) {
                    painter_.draw_ring(grid_.get_square(point, 1.04F + 0.6F * *pulse),
                                       theme_.winning.with_opacity(1 - *pulse), get_stroke_width(0.07F));
                }
            }
        }
    }

    void draw_cursor() const {
        if (!overlay_.cursor) {
            return;
        }
        if (overlay_.preview && scene_.board.is_free(*overlay_.cursor)) {
            draw_stone(painter_, theme_, *overlay_.preview,
                       grid_.get_square(*overlay_.cursor, stone_diameter_ratio), overlay_.preview_opacity);
        }
        if (overlay_.has_focus) {
            painter_.stroke_rect(grid_.get_square(*overlay_.cursor, 1.1F), theme_.cursor,
                                 grid_.get_pitch() * 0.28F, get_stroke_width(0.055F));
        }
    }

    void draw_marks() const {
        for (const Mark& mark : scene_.marks) {
            if (mark.kind == Mark::Kind::Mistake) {
                painter_.draw_ring(grid_.get_square(mark.point, 1.1F), theme_.warning,
                                   get_stroke_width(0.1F));
            } else if (mark.kind == Mark::Kind::Danger) {
                painter_.draw_disc(grid_.get_square(mark.point, 0.32F), theme_.warning);
            } else if (mark.kind == Mark::Kind::Suggestion) {
                const Rect badge = grid_.get_square(mark.point, 0.74F);
                painter_.fill_rect(badge, palette::window, grid_.get_pitch() * 0.18F);
                painter_.stroke_rect(badge, palette::lime, grid_.get_pitch() * 0.18F,
                                     get_stroke_width(0.05F));
                painter_.draw_text(badge.inset(-badge.w), {mark.label.empty() ? "★" : mark.label,
                                                           {grid_.get_pitch() * 0.46F, FontWeight::Semibold,
                                                            palette::lime, Align::Center}});
            }
        }
    }

    Painter painter_;
    const Theme& theme_;
    const BoardScene& scene_;
    const BoardOverlay& overlay_;
    float scale_;
    Rect area_;
    BoardGrid grid_;
};

}  // namespace

void draw_board(const Painter& painter, const Theme& theme, const BoardScene& scene, Rect area,
                const BoardOverlay& overlay) {
    SceneRenderer(painter, theme, scene, area, overlay).draw_scene();
}

}  // namespace fivefold::render
