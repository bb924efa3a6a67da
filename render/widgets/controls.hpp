#pragma once

#include <array>

#include "render/widgets/ui.hpp"

// Each `add_` function appends to the current panel, and is as tall as its text needs.

namespace fivefold::render {

Rgba get_tone_color(Tone tone, Rgba neutral_color);

PanelOptions make_card(float padding, PanelOptions options = {});

/// Centered vertically in `min_height`.
void add_text(Ui& ui, std::string text, TextStyle style, float min_height = 0);

struct Cell {
    Cell(std::string text, TextStyle style, std::optional<float> fixed_width = {})
        : paragraphs{{std::move(text), style}}, width(fixed_width) {}
    Cell(std::vector<Paragraph> text, std::optional<float> fixed_width = {},
         std::function<void(Rect)> draw = {})
        : paragraphs(std::move(text)), width(fixed_width), draw_picture(std::move(draw)) {}

    std::vector<Paragraph> paragraphs;
    /// The first cell without a width fills the row. A second one takes what its text needs, but no more than
    /// half if the first needs that too.
    std::optional<float> width;
    std::function<void(Rect)> draw_picture;
};

using Row = std::vector<Cell>;

struct TableOptions {
    float row_height = 0;           ///< The minimum.
    Vec padding;                    ///< Of each row.
    std::array<Rgba, 2> row_fills;  ///< Of the even and the odd rows.
    float width = unlimited;
};

/// The first row determines the columns.
void add_table(Ui& ui, const std::vector<Row>& rows, const TableOptions& options = {});
/// A button that contains `row`. `size.y` is the minimum height.
Item add_row_button(Ui& ui, std::string_view id, const Row& row, Vec size, const ItemOptions& options,
                    float padding = 16);

/// The height that `add_row_button` needs for `row`.
float measure_row_button(Ui& ui, const Row& row, float width, float padding = 16);

struct Button {
    std::string id;
    std::string label;
    Emphasis emphasis = Emphasis::Plain;
    bool is_enabled = true;
};

/// `size.y` is the minimum height.
bool add_button(Ui& ui, const Button& button, Vec size, float text_size = typography::label.size);
/// For a button beside other content.
float measure_button_width(Ui& ui, const std::string& label);
/// Fills the width, and wraps if the labels need more. Returns the index of the activated button.
std::optional<int> add_buttons(Ui& ui, const std::vector<Button>& buttons,
                               float height = metrics::button_height);
/// Buttons that emit their actions, also for their shortcuts.
void add_actions(Ui& ui, const ActionRows& rows, float height = metrics::button_height);
/// `text` on the left, and a button as wide as its label on the right.
void add_text_and_action(Ui& ui, const std::vector<Paragraph>& text, const Action& action);

/// A segmented control with its label and note. It is one item, in which Left and Right select.
void add_choice(Ui& ui, const Choice& choice);

struct ListOptions {
    int count = 0;
    int selected_index = 0;
    float row_height = 44;  ///< The minimum.
    int column_count = 1;
    float padding = 16;
    float gap = 6;
    float min_height = 100;
};

struct ListEntry {
    Row row;
    Rgba fill = palette::card;
};

struct ListResult {
    int selected_index = 0;
    bool is_clicked = false;
    bool is_accepted = false;
    float row_width = 0;  ///< Excludes the scrollbar.
};

/// A scrolling list or grid, which is one tab stop. `get_entry` is called only for visible entries and the
/// selected one.
ListResult add_list(Ui& ui, const char* id, const ListOptions& options,
                    const std::function<ListEntry(int index)>& get_entry);

}  // namespace fivefold::render
