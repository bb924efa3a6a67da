#include "render/widgets/controls.hpp"

#include <numeric>

namespace fivefold::render {
namespace {

constexpr float cell_gap = 8;

float measure_cell_width(const Painter& painter, const Cell& cell) {
    float width = 0;
    for (const auto& [text, style] : cell.paragraphs) {
        width = std::max(width, painter.measure_width(text, style));
    }
    return width;
}

std::vector<float> get_column_widths(const Painter& painter, const Row& row, float row_width) {
    std::vector<float> widths;
    std::vector<std::size_t> flexible_indices;
    float remaining_width = row_width + cell_gap;
    for (const Cell& cell : row) {
        if (!cell.width) {
            flexible_indices.push_back(widths.size());
        }
        remaining_width -= widths.emplace_back(cell.width.value_or(0)) + cell_gap;
    }
    const std::size_t first = flexible_indices.at(0);
    if (const std::size_t second = flexible_indices.back(); second != first) {
        widths[second] = std::min(
            measure_cell_width(painter, row[second]),
            std::max(remaining_width - measure_cell_width(painter, row[first]), remaining_width / 2));
        remaining_width -= widths[second];
    }
    widths[first] = remaining_width;
    return widths;
}

float measure_row_height(const Painter& painter, const Row& row, const std::vector<float>& widths) {
    float height = 0;
    for (std::size_t index = 0; index < row.size(); ++index) {
        height = std::max(height, painter.measure_height(row[index].paragraphs, widths[index]));
    }
    return height;
}

/// Labels distributed over lines of equal width.
struct LabelLayout {
    TextStyle style = typography::label.with(Align::Center);
    std::vector<std::vector<float>> lines;  ///< The widths of each line's cells.
};

/// Reduces the text size if that keeps the labels on one line. The cells of a line have equal widths if all
/// its labels fit those, and equal margins otherwise.
LabelLayout lay_out_labels(const Painter& painter, const std::vector<std::string>& labels, float width,
                           float gap) {
    constexpr float min_margins = 16;
    LabelLayout layout;
    for (const float size : {17.0F, 16.0F, 15.0F, 14.0F, 16.0F}) {
        layout.style.size = size;
        layout.lines.clear();
        float remaining_width = 0;
        for (const std::string& label : labels) {
            const float cell_width =
                std::min(painter.measure_width(label, layout.style) + min_margins, width);
            if (cell_width > remaining_width) {
                layout.lines.emplace_back();
                remaining_width = width;
            }
            remaining_width -= layout.lines.back().emplace_back(cell_width) + gap;
        }
        if (layout.lines.size() == 1) {
            break;
        }
    }
    for (std::vector<float>& cells : layout.lines) {
        const auto count = static_cast<float>(cells.size());
        const float total_width = width - (count - 1) * gap;
        const float margin = (total_width - std::reduce(cells.begin(), cells.end())) / count;
        const bool are_equal = std::ranges::max(cells) + min_margins / 2 <= total_width / count;
        for (float& cell_width : cells) {
            cell_width = are_equal ? total_width / count : cell_width + margin;
        }
    }
    return layout;
}

/// Returns the index of the option to select.
int add_segments(Ui& ui, const Choice& choice, int selected_index) {
    constexpr float border = 4;
    constexpr float segment_height = 40;
    const Painter painter = ui.get_painter();
    std::vector<std::string> labels(choice.options.size());
    std::ranges::transform(choice.options, labels.begin(), &Choice::Option::label);
    const float width = ui.get_available_size().x;
    const auto [style, lines] = lay_out_labels(painter, labels, width - 2 * border, 0);
    const Vec size{width, segment_height * static_cast<float>(lines.size()) + 2 * border};
    const Item item = ui.add_item(choice.id, size);
    painter.fill_rect(item.area, palette::window, metrics::button_radius);

    int new_index = selected_index;
    Rect segment{0, item.area.y + border, 0, segment_height};
    for (int index = 0; const std::vector<float>& line : lines) {
        segment.x = item.area.x + border;
        for (const float segment_width : line) {
            segment.w = segment_width;
            const bool is_selected = index == selected_index;
            const bool is_hovered = item.is_hovered && segment.inset(0, -border).contains(ui.get_pointer());
            if (is_selected || is_hovered) {
                painter.fill_rect(segment, is_selected ? palette::selection : palette::button, 8);
            }
            painter.draw_text(segment,
                              {labels[index], style.with(is_selected ? palette::text : palette::muted_text)});
            new_index = is_hovered && item.is_clicked ? index : new_index;
            segment.x += segment.w;
            ++index;
        }
        segment.y += segment.h;
    }
    const auto count = static_cast<int>(labels.size());
    if (item.is_focused && selected_index > 0 && ui.consume_command(Command::Left)) {
        return selected_index - 1;
    }
    if (item.is_focused && ui.consume_command(Command::Right)) {
        return std::min(selected_index + 1, count - 1);
    }
    return item.is_accepted ? (selected_index + 1) % count : new_index;
}

/// Home, End and the page keys. ImGui handles the arrows.
int consume_list_jump(Ui& ui, const ListOptions& options, int selected_index) {
    const int page = static_cast<int>(ui.get_available_size().y / options.row_height) * options.column_count;
    for (const auto& [command, offset] : {std::pair(Command::StepBack, -page),
                                          {Command::StepForward, page},
                                          {Command::First, -options.count},
                                          {Command::Last, options.count}}) {
        if (ui.consume_command(command)) {
            return std::clamp(selected_index + offset, 0, options.count - 1);
        }
    }
    return selected_index;
}

}  // namespace

Rgba get_tone_color(Tone tone, Rgba neutral_color) {
    return std::array{neutral_color, palette::good, palette::bad, palette::amber, palette::sky}.at(
        static_cast<std::size_t>(tone));
}

PanelOptions make_card(float padding, PanelOptions options) {
    options.is_card = true;
    options.padding = {padding, padding};
    return options;
}

void add_text(Ui& ui, std::string text, TextStyle style, float min_height) {
    const Paragraph paragraph{std::move(text), style};
    const float width = ui.get_available_size().x;
    if (const float height = std::max(min_height, ui.get_painter().measure_height({&paragraph, 1}, width));
        height > 0) {
        ui.get_painter().draw_text(ui.add_area({width, height}), paragraph);
    }
}

void add_table(Ui& ui, const std::vector<Row>& rows, const TableOptions& options) {
    const float width = std::min(options.width, ui.get_available_size().x);
    const Painter painter = ui.get_painter();
    const std::vector<float> widths = get_column_widths(painter, rows.front(), width - 2 * options.padding.x);
    const float left = ImGui::GetCursorScreenPos().x / painter.get_scale();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui.to_pixels(options.padding.x));
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {0, 0});
    // Tables with one id are instances of one table, so a long list allocates no more than a short one.
    const auto column_count = static_cast<int>(widths.size());
    if (ImGui::BeginTable(("table" + std::to_string(column_count)).c_str(), column_count,
                          ImGuiTableFlags_NoClip | ImGuiTableFlags_NoKeepColumnsVisible,
                          ui.to_pixels({width - 2 * options.padding.x, 0}))) {
        for (const float& column_width : widths) {
            ImGui::TableSetupColumn(
                nullptr, ImGuiTableColumnFlags_WidthFixed,
                ui.to_pixels(column_width + (&column_width == &widths.back() ? 0 : cell_gap)));
        }
        for (const Row& row : rows) {
            const float height = std::max(options.row_height,
                                          measure_row_height(painter, row, widths) + 2 * options.padding.y);
            for (int column = 0; column < column_count; ++column) {
                ImGui::TableNextColumn();
                const Rect area = ui.add_area({widths[column], height});
                if (column == 0) {
                    painter.fill_rect({left, area.y, width, height},
                                      options.row_fills.at(ImGui::TableGetRowIndex() % 2), 9);
                }
                if (row[column].draw_picture) {
                    row[column].draw_picture(area);
                }
                painter.draw_text(area, row[column].paragraphs);
            }
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

float measure_row_button(Ui& ui, const Row& row, float width, float padding) {
    const Painter painter = ui.get_painter();
    return measure_row_height(painter, row, get_column_widths(painter, row, width - 2 * padding)) + 8;
}

Item add_row_button(Ui& ui, std::string_view id, const Row& row, Vec size, const ItemOptions& options,
                    float padding) {
    size.y = std::max(size.y, measure_row_button(ui, row, size.x, padding));
    ImGui::BeginGroup();
    const ImVec2 position = ImGui::GetCursorPos();
    const Item item = ui.add_item(id, size, options);
    ImGui::SetCursorPos(position);
    add_table(ui, {row}, {.row_height = size.y, .padding = {padding, 0}, .width = size.x});
    ImGui::EndGroup();
    return item;
}

bool add_button(Ui& ui, const Button& button, Vec size, float text_size) {
    constexpr std::array fills{palette::button, palette::sky, palette::bad};
    const Rgba text_color = button.emphasis == Emphasis::Plain ? palette::text : palette::window;
    const Paragraph label{button.label, typography::label.with_size(text_size)
                                            .with(Align::Center)
                                            .with(button.is_enabled ? text_color : palette::disabled)};
    size.y = std::max(size.y, ui.get_painter().measure_height({&label, 1}, size.x - 12) + 8);
    const Item item =
        ui.add_item(button.id, size,
                    {.fill = button.is_enabled ? fills.at(static_cast<std::size_t>(button.emphasis))
                                               : palette::card.mix_with(palette::button, 0.3F),
                     .is_enabled = button.is_enabled,
                     .is_default = button.emphasis == Emphasis::Main});
    ui.get_painter().draw_text(item.area.inset(6, 0), label);
    return item.is_activated();
}

float measure_button_width(Ui& ui, const std::string& label) {
    return std::min(std::max(ui.get_painter().measure_width(label, typography::label) + 48, 120.0F),
                    ui.get_available_size().x / 2);
}

std::optional<int> add_buttons(Ui& ui, const std::vector<Button>& buttons, float height) {
    std::vector<std::string> labels(buttons.size());
    std::ranges::transform(buttons, labels.begin(), &Button::label);
    const float gap = ImGui::GetStyle().ItemSpacing.x / ui.get_painter().get_scale();
    const auto [style, lines] = lay_out_labels(ui.get_painter(), labels, ui.get_available_size().x, gap);
    std::optional<int> activated_index;
    for (int index = 0; const std::vector<float>& line : lines) {
        for (const float& width : line) {
            if (&width != &line.front()) {
                ImGui::SameLine();
            }
            // The last button absorbs the rounding of the others to whole pixels.
            const Vec size{&width == &line.back() ? ui.get_available_size().x : width, height};
            activated_index = add_button(ui, buttons[index], size, style.size) ? index : activated_index;
            ++index;
        }
    }
    return activated_index;
}

void add_actions(Ui& ui, const ActionRows& rows, float height) {
    for (const std::vector<Action>& actions : rows) {
        std::vector<Button> buttons;
        for (const Action& action : actions) {
            buttons.push_back({action.id, action.label, action.emphasis, action.is_enabled});
            if (action.shortcut && ui.consume_command(*action.shortcut)) {
                ui.emit_action(action);
            }
        }
        if (const auto index = add_buttons(ui, buttons, height)) {
            ui.emit_action(actions[*index]);
        }
    }
}

void add_text_and_action(Ui& ui, const std::vector<Paragraph>& text, const Action& action) {
    const Painter painter = ui.get_painter();
    const float text_width =
        ui.get_available_size().x - measure_button_width(ui, action.label) - metrics::gap;
    const float height = std::max(metrics::button_height, painter.measure_height(text, text_width));
    painter.draw_text(ui.add_area({text_width, height}), text);
    ImGui::SameLine(0, ui.to_pixels(metrics::gap));
    if (add_buttons(ui, {{action.id, action.label, action.emphasis, action.is_enabled}})) {
        ui.emit_action(action);
    }
}

void add_choice(Ui& ui, const Choice& choice) {
    if (choice.is_compact) {
        const float width = std::min(ui.get_painter().measure_width(choice.label, typography::note), 160.0F);
        ui.get_painter().draw_text(ui.add_area({width, 48}), {choice.label, typography::note});
        ImGui::SameLine(0, ui.to_pixels(20));
    } else if (!choice.label.empty()) {
        add_text(ui, choice.label, typography::note);
        ui.add_space(-6);
    }
    const auto selected = std::ranges::find(choice.options, choice.selected_value, &Choice::Option::value);
    const auto selected_index = static_cast<int>(selected - choice.options.begin());
    if (const int index = add_segments(ui, choice, selected_index); index != selected_index) {
        ui.emit_selection(choice, index);
    }
    add_text(ui, choice.note, typography::note);
}

ListResult add_list(Ui& ui, const char* id, const ListOptions& options,
                    const std::function<ListEntry(int index)>& get_entry) {
    const int selected_index = std::clamp(options.selected_index, 0, options.count - 1);
    const int column_count = options.column_count;
    const bool had_focus = ui.has_focus(id);
    ListResult result{selected_index};
    const auto add_entry = [&](int index, Vec size) {
        const auto [row, fill] = get_entry(index);
        const Item item = add_row_button(
            ui, id, row, size,
            {.fill = fill, .focus_ring_offset = 3, .index = index, .is_tab_stop = index == selected_index},
            options.padding);
        // Navigation from outside the list returns to the selected entry.
        if (item.is_focus_target && (had_focus || item.is_held)) {
            result.selected_index = index;
        } else if (item.is_focus_target) {
            ui.set_focus(id);
        }
        result.is_clicked = result.is_clicked || item.is_clicked;
        result.is_accepted = result.is_accepted || item.is_accepted;
        if (index == selected_index && !ImGui::IsAnyMouseDown() &&
            ImGui::GetStateStorage()->GetInt(ImGui::GetID("selection")) != index) {
            ImGui::GetStateStorage()->SetInt(ImGui::GetID("selection"), index);
            imgui_adapter::scroll_to_last_item();
        }
        return item.area.h;
    };
    const PanelOptions panel{.min_height = options.min_height,
                             .max_height = unlimited,
                             .is_scrollable = true,
                             .spacing = options.gap};
    ui.add_panel(id, panel, [&] {
        if (const int index = had_focus ? consume_list_jump(ui, options, selected_index) : selected_index;
            index != selected_index) {
            result.selected_index = index;
            ui.set_focus(id);
        }
        // The clipper needs equal rows, so all have the height of the tallest one seen at this width.
        const ImGuiID height_key = ImGui::GetID(std::to_string(ImGui::GetContentRegionAvail().x).c_str());
        const float height = std::max(options.row_height, ImGui::GetStateStorage()->GetFloat(height_key));
        result.row_width = ui.get_available_size().x;
        const float width = (result.row_width + options.gap) / static_cast<float>(column_count) - options.gap;
        float max_height = height;
        ImGuiListClipper clipper;
        clipper.Begin((options.count + column_count - 1) / column_count,
                      ui.to_pixels(height) + ui.to_pixels(options.gap));
        imgui_adapter::include_row(clipper, selected_index / column_count);
        while (clipper.Step()) {
            const int end = std::min(clipper.DisplayEnd * column_count, options.count);
            for (int index = clipper.DisplayStart * column_count; index < end; ++index) {
                if (const int column = index % column_count; column > 0) {
                    ImGui::SameLine(ui.to_pixels((width + options.gap) * static_cast<float>(column)));
                }
                max_height = std::max(max_height, add_entry(index, {width, height}));
            }
        }
        if (ui.to_pixels(max_height) > ui.to_pixels(height)) {
            ImGui::GetStateStorage()->SetFloat(height_key, max_height);
        }
    });
    return result;
}

}  // namespace fivefold::render
