#pragma once

#include <string>

#include "render/widgets/ui.hpp"

namespace fivefold::render {

/// One line of text in any script, with IME composition. ImGui's own field can neither shape text nor show a
/// composition. It receives text input wherever the focus is on its screen.
class TextField {
public:
    static constexpr std::string_view id = "text";
    static constexpr std::size_t max_bytes = 1000;

    /// `text` starts selected, so that typing replaces it.
    explicit TextField(std::string text) : before_caret_(std::move(text)) {}

    std::string get_text() const { return before_caret_ + after_caret_; }

    /// Control characters become spaces. Does nothing if the result would exceed `max_bytes`.
    void insert_text(std::string_view text);
    void erase_backward();
    void paste_clipboard();

    /// Returns whether the player pressed Enter in it.
    bool add_to(Ui& ui);

private:
    void handle_editing(Ui& ui);
    void handle_caret_movement(Ui& ui);
    /// Returns whether there was a selection.
    bool erase_selection();

    std::string before_caret_;
    std::string after_caret_;
    std::string composition_;
    bool is_selected_ = true;
};

}  // namespace fivefold::render
