#pragma once

#include <optional>

#include <imgui.h>

#include "render/input/input_event.hpp"

// Dear ImGui's platform back end, every use of its internal API, and all that differs between versions 1.86
// and 1.91. Coordinates are in pixels.

namespace fivefold::render::imgui_adapter {

/// With keyboard navigation, no settings file and an empty font.
ImGuiContext* create_context();

struct FrameInput {
    Vec display_size;
    std::optional<Vec> pointer;
    bool is_pointer_down = false;
    float wheel_notch_count = 0;
    /// Down for this frame only. Commands other than the directions, Accept and the Tab commands are ignored.
    std::optional<Command> command;
};

/// ImGui 1.86 loses a press and a release within one frame, so each change of input needs its own frame.
void begin_frame(const FrameInput& input);
/// Returns a hash of the windows' geometry and the navigation state. ImGui applies sizes, scrolling and
/// navigation one frame late, so the draw data is final only once this hash repeats.
ImGuiID end_frame();

/// A padded child window that navigation enters and leaves freely. Its items are laid out even while it is
/// scrolled out of view. Requires a matching `ImGui::EndChild`.
void begin_child(const char* id, ImVec2 size, bool is_scrollable);
/// Scrolls the current window by a vertical drag that began in it, and cancels the press of the item there.
void scroll_by_drag(float threshold);
/// Makes `clipper` submit row `row_index` even if it is out of view.
void include_row(ImGuiListClipper& clipper, int row_index);

/// `ImGui::Button`, optionally skipped by Tab.
bool add_button(const char* label, ImVec2 size, bool is_tab_stop);
/// Whether navigation moved the focus at the start of this frame.
bool has_navigation_moved();
void focus_last_item();
void scroll_to_last_item();

}  // namespace fivefold::render::imgui_adapter
