#pragma once

#include <string>
#include <vector>

#include "render/widgets/ui.hpp"

namespace fivefold::render {

/// A key or button, independent of the device.
enum class Control : std::uint8_t {
    Move,
    Click,
    Sideways,
    UpAndDown,
    Accept,
    Back,
    Buttons,
    Undo,
    Hint,
    Step,
    Erase,
    Done
};

struct ControlHint {
    Control control;
    std::string action;
};

/// Names the controls of the device last used. Omits those that do not fit.
void add_control_hints(Ui& ui, const std::vector<ControlHint>& hints);
void add_notification(Ui& ui, const std::string& text, bool is_warning);

}  // namespace fivefold::render
