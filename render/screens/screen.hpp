#pragma once

#include <memory>

#include "game/base/message.hpp"
#include "render/board/board_widget.hpp"
#include "render/widgets/bottom_bar.hpp"
#include "render/widgets/controls.hpp"

namespace fivefold::render {

/// Draws a controller's view and emits its commands. It holds only presentation
/// state, such as the focus.
class Screen {
public:
    virtual ~Screen() = default;

    /// If the screen does not consume `Command::Back`, the caller passes it to
    /// `Controller::go_back`.
    virtual void draw(Ui& ui, BoardSettings settings) = 0;
    virtual std::vector<ControlHint> get_control_hints() const;

    std::string focused_id;
};

/// The screen for the dynamic type of `controller`, which must outlive it.
std::unique_ptr<Screen> make_screen(Controller& controller);

// Each overload is in the file of its screen.
std::unique_ptr<Screen> make_screen(class DialogController& controller);
std::unique_ptr<Screen> make_screen(class HelpController& controller);
std::unique_ptr<Screen> make_screen(class HomeController& controller);
std::unique_ptr<Screen> make_screen(class LibraryController& controller);
std::unique_ptr<Screen> make_screen(class OnlineController& controller);
std::unique_ptr<Screen> make_screen(class PlayController& controller);
std::unique_ptr<Screen> make_screen(class PuzzleListController& controller);
std::unique_ptr<Screen> make_screen(class ReviewController& controller);
std::unique_ptr<Screen> make_screen(class SettingsController& controller);
std::unique_ptr<Screen> make_screen(class TextInputController& controller);

/// A title and a Back button.
void add_page_header(Ui& ui, const std::string& title);
/// A centered page with a header. It grows to `max_size`, and beyond it only as
/// far as its content needs.
void add_page(Ui& ui, const std::string& title, Vec max_size, const Content& content);
/// Two panels that fill the current one: side by side in a landscape window, or
/// else one above the other. The first has `first_width` in the former case,
/// and grows to `first_height` in the latter.
void add_split(Ui& ui, float first_width, float first_height, const Content& first, const Content& second);
/// The largest board that leaves room for a panel beside it, or below it in a
/// portrait window.
void add_board_page(Ui& ui, const std::function<void(float length)>& add_board, const Content& panel);
void add_dialog_content(Ui& ui, const struct DialogView& view);

}  // namespace fivefold::render
