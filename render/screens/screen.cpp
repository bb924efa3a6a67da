#include "render/screens/screen.hpp"

#include <cassert>

#include "render/controllers/help_controller.hpp"
#include "render/controllers/home_controller.hpp"
#include "render/controllers/library_controller.hpp"
#include "render/controllers/online_controller.hpp"
#include "render/controllers/puzzle_controllers.hpp"
#include "render/controllers/review_controller.hpp"
#include "render/controllers/settings_controller.hpp"

namespace fivefold::render {
namespace {

template <class First, class... Rest>
std::unique_ptr<Screen> make_screen_for_type(Controller& controller) {
    auto* derived = dynamic_cast<First*>(&controller);
    if constexpr (sizeof...(Rest) > 0) {
        if (derived == nullptr) {
            return make_screen_for_type<Rest...>(controller);
        }
    }
    assert(derived != nullptr);
    return make_screen(*derived);
}

}  // namespace

std::vector<ControlHint> Screen::get_control_hints() const {
    // TRANSLATORS: "Move" is a verb: what the arrow keys do to the focus or the
    // cursor.
    return {{Control::Move, tr("Move")}, {Control::Accept, tr("Select")}, {Control::Back, tr("Back")}};
}

std::unique_ptr<Screen> make_screen(Controller& controller) {
    return make_screen_for_type<DialogController, HelpController, HomeController, LibraryController,
                                OnlineController, PlayController, PuzzleListController, ReviewController,
                                SettingsController, TextInputController>(controller);
}

void add_page_header(Ui& ui, const std::string& title) {
    add_text_and_action(ui, {{title, typography::title.with(Overflow::Shrink)}},
                        {"back", tr("Back"), &Controller::go_back});
}

void add_page(Ui& ui, const std::string& title, Vec max_size, const Content& content) {
    ui.add_panel("page", {.width = max_size.x, .max_height = max_size.y, .is_centered = true}, [&] {
        add_page_header(ui, title);
        ui.add_space(6);
        content();
    });
}

void add_split(Ui& ui, float first_width, float first_height, const Content& first, const Content& second) {
    ui.add_panel("split", {.max_height = unlimited, .is_row = ui.is_landscape()}, [&] {
        ui.add_panel("first",
                     {.width = ui.is_landscape() ? first_width : unlimited, .max_height = first_height},
                     first);
        ui.add_panel("second", {.max_height = unlimited}, second);
    });
}

void add_board_page(Ui& ui, const std::function<void(float length)>& add_board, const Content& panel) {
    constexpr Vec min_panel_size{330, 410};
    constexpr Vec max_panel_size{520, 533};
    const bool is_landscape = ui.is_landscape();
    const Vec size = ui.get_available_size();
    const float gap = !is_landscape ? 16.0F : size.x < 1100 ? 20.0F : 32.0F;
    const float length = is_landscape ? std::min(size.y, size.x - gap - min_panel_size.x)
                                      : std::min(size.x, size.y - gap - min_panel_size.y);
    const Vec page_size = is_landscape ? Vec{length + gap + max_panel_size.x, std::max(length, 720.0F)}
                                       : Vec{std::max(length, 560.0F), length + gap + max_panel_size.y};
    const PanelOptions options{.width = page_size.x,
                               .max_height = page_size.y,
                               .is_centered = true,
                               .is_row = is_landscape,
                               .spacing = gap};
    ui.add_panel("page", options, [&] {
        ui.add_panel("board", {.width = length}, [&] {
            ui.add_stretch(0.5F);
            add_board(length);
        });
        ui.add_panel("panel", {.max_height = unlimited, .is_scrollable = true}, panel);
    });
}

}  // namespace fivefold::render
