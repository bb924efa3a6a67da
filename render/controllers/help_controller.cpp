#include "render/controllers/help_controller.hpp"

#include "render/controllers/messages.hpp"

namespace fivefold::render {
namespace {

/// `rows` is 7 rows of 7 cells, separated by spaces. X is Black, O is White and * is a marked point.
BoardScene parse_diagram(std::string_view rows) {
    constexpr int size = 7;
    BoardScene scene{Board(size)};
    for (const Point point : scene.board.get_points()) {
        const char cell = rows[point.y * (size + 1) + point.x];
        if (cell == '*') {
            scene.marks.push_back({Mark::Kind::Suggestion, point});
        } else if (cell != '.') {
            const Color color = cell == 'X' ? Color::Black : Color::White;
            scene.board.place_stone(point, color);
            if (auto lines = scene.board.find_winning_lines(point, color); !lines.empty()) {
                scene.winning_lines = std::move(lines);
            }
        }
    }
    return scene;
}

std::vector<Lesson> get_rule_lessons(const MessageArguments& names) {
    return {
        {tr("Take turns"),
         // TRANSLATORS: {first} and {second} are the names of the sides, such as Black and White.
         tr("{first} moves first, then {second}. A turn is one stone on any empty crossing. Stones never "
            "move and are never captured.",
            names),
         parse_diagram("....... ....... ....O.. ...X... ..X.O.. ....... .......")},
        {tr("Five in a row wins"),
         tr("Across, up and down, or diagonally. The first unbroken line of five ends the game at once."),
         parse_diagram("....... .....X. ...OX.. ..OXO.. ..X.O.. .X..... .......")},
        {tr("Six counts too"),
         tr("Any line of five or more wins. If the board fills up and nobody has one, the game is a draw."),
         parse_diagram("....... ...O... ..O.O.. XXXXXX. ..OO... ....... .......")},
        {tr("Nothing is forbidden"),
         tr("This is freestyle Gomoku: no Renju restrictions and no opening rules. {first} may play the star "
            "and make two threes at once.",
            names),
         parse_diagram("....... ...X.O. ..OX... .XX*... ....O.. ..O.... .......")}};
}

std::vector<Lesson> get_strategy_lessons(const MessageArguments& names) {
    return {{tr("Block a five first"),
             tr("A four is one stone short of five. Unless you can make five yourself, block it before you "
                "build anything: {second} must play the star.",
                names),
             parse_diagram("....... ..O.... ...O... OXXXX*. ....... ....... .......")},
            {tr("Two open ends beat one"),
             tr("A four with one open end can be blocked. An open four has two, and {second} can only close "
                "one of them.",
                names),
             parse_diagram("....... ...O... ..O.... *XXXX*. ....O.. ....... .......")},
            {tr("Answer open threes"),
             tr("Three with room on both sides becomes an open four next turn. Block it now, on a star. Make "
                "two threats with one stone, and you win."),
             parse_diagram("....... ....... ...O... .*XXX*. ..O.... ....... .......")},
            {tr("Watch the diagonals"),
             tr("Slanting lines are the easiest to miss, above all with a gap. Here {second} threatens an "
                "open four on the star.",
                names),
             parse_diagram("....... .O..... ..OX... ..X*... ..X.O.. ...X... .......")}};
}

}  // namespace

HelpView HelpController::get_view() const {
    enum Page : std::uint8_t { Rules, Controls, Strategy };
    HelpView view{{"page",
                   tr("Page"),
                   &HelpController::select_page,
                   page_,
                   {{Rules, tr("Rules")}, {Controls, tr("Controls")}, {Strategy, tr("Strategy")}}}};
    const PerColor<std::string> color_names = get_color_names(theme_);
    const MessageArguments names{{"first", color_names[Color::Black]}, {"second", color_names[Color::White]}};
    if (page_ != Controls) {
        view.lessons = page_ == Rules ? get_rule_lessons(names) : get_strategy_lessons(names);
    }
    return view;
}

}  // namespace fivefold::render
