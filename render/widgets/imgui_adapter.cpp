#include "render/widgets/imgui_adapter.hpp"

#include <array>
#include <cmath>

#include <imgui_internal.h>

namespace fivefold::render::imgui_adapter {
namespace {

/// Gamepads arrive as the same commands, so ImGui sees only a keyboard.
constexpr auto navigation_keys = std::to_array<std::pair<Command, decltype(ImGuiKey_Tab)>>({
    {Command::Up, ImGuiKey_UpArrow},
    {Command::Down, ImGuiKey_DownArrow},
    {Command::Left, ImGuiKey_LeftArrow},
    {Command::Right, ImGuiKey_RightArrow},
    {Command::Accept, ImGuiKey_Space},
    {Command::FocusNext, ImGuiKey_Tab},
});

void submit_input(const FrameInput& input) {
    ImGuiIO& io = ImGui::GetIO();
    const Vec pointer = input.pointer.value_or(Vec{-FLT_MAX, -FLT_MAX});
    const bool is_shift_down = input.command == Command::FocusPrevious;
    const auto pressed_command = is_shift_down ? Command::FocusNext : input.command;
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(pointer.x, pointer.y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, input.is_pointer_down);
    io.AddMouseWheelEvent(0, input.wheel_notch_count);
    io.AddKeyEvent(ImGuiMod_Shift, is_shift_down);
    for (const auto& [command, key] : navigation_keys) {
        io.AddKeyEvent(key, command == pressed_command);
    }
#else
    io.MousePos = {pointer.x, pointer.y};
    io.MouseDown[ImGuiMouseButton_Left] = input.is_pointer_down;
    io.MouseWheel = input.wheel_notch_count;
    io.KeyShift = is_shift_down;
    for (const auto& [command, key] : navigation_keys) {
        io.KeyMap[key] = key;
        io.KeysDown[key] = command == pressed_command;
    }
#endif
}

/// ImGui switches between a mouse mode and a keyboard mode. Here both are always active.
void enable_focus_and_hover(ImGuiContext& context) {
#if IMGUI_VERSION_NUM >= 19140
    context.NavCursorVisible = true;
    context.NavHighlightItemUnderNav = false;
#else
    context.NavDisableHighlight = false;
    context.NavDisableMouseHover = false;
#endif
}

/// Left and Right find only items in the same row, so they are retried once for all rows. Up and Down
/// scroll instead, to reveal any text beyond the last item.
void handle_failed_move(ImGuiContext& context) {
    const ImGuiDir direction = context.NavMoveDir;
    if (direction == ImGuiDir_Up || direction == ImGuiDir_Down) {
        for (ImGuiWindow* window = context.NavWindow; (window->Flags & ImGuiWindowFlags_ChildWindow) != 0;
             window = window->ParentWindow) {
            const float step = window->Size.y / (direction == ImGuiDir_Up ? -3.0F : 3.0F);
            ImGui::SetScrollY(window, window->Scroll.y + step);
        }
    } else if (direction != ImGuiDir_None && (context.NavMoveFlags & ImGuiNavMoveFlags_Forwarded) == 0) {
        ImGui::NavMoveRequestForward(direction, direction, ImGuiNavMoveFlags_None, ImGuiScrollFlags_None);
    }
}

}  // namespace

ImGuiContext* create_context() {
    ImGuiContext* context = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.DeltaTime = 1;  // Completes ImGui's fades and timers within one frame.
    static constexpr std::array<ImWchar, 3> space_range{' ', ' ', 0};
    ImFontConfig font;
    font.GlyphRanges = space_range.data();
    io.Fonts->AddFontDefault(&font);  // ImGui requires a font.
    io.Fonts->Build();
    ImGui::GetStyle().Colors[ImGuiCol_NavHighlight] = {};  // It has a fixed size in pixels; Ui draws its own.
    return context;
}

void begin_frame(const FrameInput& input) {
    ImGuiContext& context = *ImGui::GetCurrentContext();
    context.IO.DisplaySize = {input.display_size.x, input.display_size.y};
    submit_input(input);
    const bool was_move_submitted = context.NavMoveSubmitted;
    enable_focus_and_hover(context);
    ImGui::NewFrame();
    enable_focus_and_hover(context);
    if (!was_move_submitted) {
        context.NavJustMovedToId = 0;  // Version 1.90 also sets it for a new window's first item.
    }
    if (input.command == Command::FocusNext) {
        context.NavTabbingDir = 1;  // Version 1.86 restarts at the first item unless a text field is active.
    }
    if (context.NavMoveSubmitted && (context.NavMoveFlags & ImGuiNavMoveFlags_Forwarded) != 0) {
        const ImRect item = ImGui::WindowRectRelToAbs(context.NavWindow, context.NavWindow->NavRectRel[0]);
        const float x = context.NavMoveDir == ImGuiDir_Left ? item.Min.x : item.Max.x;
        const float margin = 2 * input.display_size.y;
        context.NavScoringRect = {x, item.Min.y - margin, x, item.Max.y + margin};
    }
}

ImGuiID end_frame() {
    ImGuiContext& context = *ImGui::GetCurrentContext();
    if (ImGui::NavMoveRequestButNoResultYet()) {
        handle_failed_move(context);
    }
    ImGui::Render();
    const std::array<ImGuiID, 3> navigation{context.NavId, context.NavMoveSubmitted ? 1U : 0U,
                                            context.NavMoveForwardToNextFrame ? 1U : 0U};
    ImGuiID hash = ImHashData(navigation.data(), sizeof navigation);
    for (const ImGuiWindow* window : context.Windows) {
        if (window->Active) {
            const std::array geometry{window->Pos, window->Hidden ? ImVec2{} : window->Size, window->Scroll,
                                      window->ScrollTarget, window->DC.CursorMaxPos};
            hash = ImHashData(geometry.data(), sizeof geometry, hash);
        }
    }
    return hash;
}

void begin_child(const char* id, ImVec2 size, bool is_scrollable) {
    const ImGuiWindowFlags flags = is_scrollable
                                       ? ImGuiWindowFlags_AlwaysVerticalScrollbar
                                       : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
#if IMGUI_VERSION_NUM >= 19090
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding | ImGuiChildFlags_NavFlattened, flags);
#elif IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding,
                      flags | ImGuiWindowFlags_NavFlattened);
#else
    ImGui::BeginChild(id, size, false,
                      flags | ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NavFlattened);
#endif
    ImGui::GetCurrentWindow()->SkipItems = false;
}

void scroll_by_drag(float threshold) {
    ImGuiWindow* window = ImGui::GetCurrentWindow();
    const float distance = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0).y;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
        window->InnerClipRect.Contains(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]) &&
        std::abs(distance) > (ImGui::GetActiveID() == 0 ? 0 : threshold)) {
        ImGui::SetScrollY(window->Scroll.y - distance);
        ImGui::ResetMouseDragDelta();
        ImGui::ClearActiveID();
    }
}

void include_row(ImGuiListClipper& clipper, int row_index) {
#if IMGUI_VERSION_NUM >= 19000
    clipper.IncludeItemByIndex(row_index);
#else
    clipper.ForceDisplayRangeByIndices(row_index, row_index + 1);
#endif
}

bool add_button(const char* label, ImVec2 size, bool is_tab_stop) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::PushItemFlag(ImGuiItemFlags_NoTabStop, !is_tab_stop);
#else
    ImGui::PushItemFlag(ImGuiItemFlags_Inputable, is_tab_stop);  // Tab stops only at input fields.
#endif
    const bool is_pressed = ImGui::Button(label, size);
    ImGui::PopItemFlag();
    return is_pressed;
}

bool has_navigation_moved() {
    return ImGui::GetCurrentContext()->NavJustMovedToId != 0;
}

void focus_last_item() {
    ImGui::SetFocusID(ImGui::GetItemID(), ImGui::GetCurrentWindow());
}

void scroll_to_last_item() {
    ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
}

}  // namespace fivefold::render::imgui_adapter
