#pragma once

#include "render/controllers/board_scene.hpp"
#include "render/controllers/controller.hpp"

namespace fivefold::render {

struct Lesson {
    std::string heading;
    std::string text;
    BoardScene diagram;
};

struct HelpView {
    Choice page;
    std::vector<Lesson> lessons;  ///< Empty on the Controls page, whose table depends on the devices.
};

class HelpController final : public Controller {
public:
    HelpController(Navigator& navigator, ThemeName theme) : Controller(navigator), theme_(theme) {}

    HelpView get_view() const;
    std::string get_title() const override { return tr("How to play"); }

    void select_page(int page) { page_ = page; }

private:
    ThemeName theme_;
    int page_ = 0;
};

}  // namespace fivefold::render
