#include "render/widgets/text_field.hpp"

#include "game/base/unicode.hpp"
#include "render/controllers/messages.hpp"
#include "render/platform/clipboard.hpp"

namespace fivefold::render {
namespace {

std::string pop_last_grapheme(std::string& text) {
    std::string last(text.empty() ? "" : split_graphemes(text).back().bytes);
    text.resize(text.size() - last.size());
    return last;
}

std::string pop_first_grapheme(std::string& text) {
    std::string first(text.empty() ? "" : split_graphemes(text).front().bytes);
    text.erase(0, first.size());
    return first;
}

}  // namespace

bool TextField::erase_selection() {
    if (is_selected_) {
        before_caret_.clear();
        after_caret_.clear();
    }
    return std::exchange(is_selected_, false);
}

void TextField::insert_text(std::string_view text) {
    if (text.size() + (is_selected_ ? 0 : get_text().size()) > max_bytes) {
        return;
    }
    erase_selection();
    std::ranges::replace_copy_if(
        text, std::back_inserter(before_caret_), [](unsigned char byte) { return byte < ' '; }, ' ');
}

void TextField::erase_backward() {
    if (!erase_selection()) {
        pop_last_grapheme(before_caret_);
    }
}

void TextField::paste_clipboard() {
    if (const std::string text = get_clipboard_text(); !text.empty()) {
        insert_text(text);
    }
}

void TextField::handle_editing(Ui& ui) {
    if (const auto input = ui.consume_input<TextInputEvent>()) {
        composition_ = input->is_ime_composition ? input->text : "";
        if (!input->text.empty()) {
            insert_text(input->is_ime_composition ? "" : input->text);
            ui.set_focus(id);
        }
    } else if (ui.consume_command(Command::Backspace)) {
        erase_backward();
    } else if (ui.consume_command(Command::Delete) && !erase_selection()) {
        pop_first_grapheme(after_caret_);
    } else if (ui.consume_command(Command::Paste)) {
        paste_clipboard();
    } else if (const auto drop = ui.consume_input<TextDropEvent>()) {
        insert_text(drop->text);
    } else if (ui.consume_command(Command::Copy)) {
        set_clipboard_text(get_text());
    } else if (ui.consume_command(Command::SelectAll)) {
        is_selected_ = true;
    }
}

void TextField::handle_caret_movement(Ui& ui) {
    if (is_selected_) {
        ui.map_command(Command::Left, Command::First);
        ui.map_command(Command::Right, Command::Last);
    }
    if (ui.consume_command(Command::Left)) {
        after_caret_.insert(0, pop_last_grapheme(before_caret_));
    } else if (ui.consume_command(Command::Right)) {
        before_caret_ += pop_first_grapheme(after_caret_);
    } else if (ui.consume_command(Command::First)) {
        after_caret_.insert(0, std::exchange(before_caret_, ""));
        is_selected_ = false;
    } else if (ui.consume_command(Command::Last)) {
        before_caret_ += std::exchange(after_caret_, "");
        is_selected_ = false;
    }
}

bool TextField::add_to(Ui& ui) {
    const Item item =
        ui.add_item(id, {ui.get_available_size().x, metrics::button_height}, {.is_default = true});
    ui.request_text_input(item.area);
    handle_editing(ui);
    if (item.is_focused) {
        handle_caret_movement(ui);
    }
    is_selected_ = is_selected_ && !item.is_clicked;

    const Painter painter = ui.get_painter();
    const TextStyle style = typography::body.with_size(20);
    painter.fill_rect(item.area, palette::window, metrics::button_radius);
    const Rect inside = item.area.inset(16, 12);
    const std::string content = before_caret_ + composition_ + after_caret_;
    const std::string text = isolate_text(content);
    const std::size_t composition_index = text.find(content) + before_caret_.size();
    const float caret = painter.get_caret_offset(text, composition_index + composition_.size(), style);
    const Rect line{inside.x - std::max(caret + 2 - inside.w, 0.0F), inside.y,
                    painter.measure_width(text, style), inside.h};
    ImGui::PushClipRect(ui.to_pixels({inside.x - 2, item.area.y}),
                        ui.to_pixels({inside.get_right() + 2, item.area.get_bottom()}), true);
    if (is_selected_ && !text.empty()) {
        painter.fill_rect(line, palette::selection);
    } else {
        painter.fill_rect({line.x + caret, line.y, 2, line.h}, palette::sky);
    }
    if (!composition_.empty()) {
        const float start = painter.get_caret_offset(text, composition_index, style);
        painter.fill_rect({line.x + std::min(start, caret), line.get_bottom(), std::abs(caret - start), 2},
                          palette::sky);
    }
    painter.draw_text(line, {text, style});
    ImGui::PopClipRect();
    return item.is_accepted;
}

}  // namespace fivefold::render
