#include "render/widgets/ui.hpp"

#include <cmath>

#include <fmt/core.h>

namespace fivefold::render {
namespace {

/// Small windows lose spare room before their text shrinks below this scale.
constexpr float min_preferred_scale = 0.87F;
constexpr int max_pass_count = 8;
constexpr float bottom_bar_height = 60;
constexpr float dialog_width = 560;
constexpr float drag_threshold = 8;
constexpr ImGuiWindowFlags fixed_window_flags =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse;

float get_scale_to_fit(Vec pixels, Vec units) {
    return std::min(pixels.x / units.x, pixels.y / units.y);
}

/// Of panel `id` in the previous pass, in pixels. ImGui 1.86 cannot fit a child window to its content.
float get_content_height(const char* id) {
    return ImGui::GetStateStorage()->GetFloat(ImGui::GetID(id));
}

void apply_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = style.FramePadding = style.DisplaySafeAreaPadding = {0, 0};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = style.PopupBorderSize = 0;
    style.ChildRounding = metrics::card_radius * scale;
    style.ScrollbarSize = std::round(6 * scale) + 6;  // ImGui insets the grab by 3 pixels.
    style.ScrollbarRounding = style.ScrollbarSize;
    style.GrabMinSize = 32 * scale;
    style.DisabledAlpha = 1;
    style.AntiAliasedLinesUseTex = false;
    style.CircleTessellationMaxError = 0.1F;
    ImGui::GetIO().FontGlobalScale = 1.5F * scale;  // Sets the wheel's step to about 100 units.
    for (const auto& [index, color] :
         {std::pair(ImGuiCol_WindowBg, palette::window),
          {ImGuiCol_ModalWindowDimBg, Rgba::from_rgb(0x050b0d).with_opacity(0.78F)},
          {ImGuiCol_PopupBg, palette::button.mix_with(palette::muted_text, 0.2F)},
          {ImGuiCol_ScrollbarBg, {}},
          {ImGuiCol_ScrollbarGrab, palette::disabled},
          {ImGuiCol_ScrollbarGrabHovered, palette::muted_text},
          {ImGuiCol_ScrollbarGrabActive, palette::text}}) {
        style.Colors[index] = ImColor(to_imgui(color));
    }
}

}  // namespace

void Ui::update(Vec pixel_size, std::optional<InputEvent> input, Time now, const Content& draw,
                const std::function<void(const InputEvent&)>& handle_unconsumed_input) {
    now_ = now;
    update_scale(pixel_size);
    run_until_stable(draw);
    if (!input) {
        return;
    }
    track_pointer(*input);
    input_ = std::move(input);
    run_pass(draw);
    frame_input_.wheel_notch_count = 0;
    if (input_) {
        handle_unconsumed_input(*input_);
    }
    frame_input_.command = consume_input<Command>();
    input_.reset();
    if (frame_input_.command) {
        run_pass(draw);
        frame_input_.command.reset();
    }
    if (device_ == Device::Touch && !frame_input_.is_pointer_down) {
        frame_input_.pointer.reset();
    }
    run_until_stable(draw);
}

void Ui::update_scale(Vec pixel_size) {
    const float max_landscape_scale = get_scale_to_fit(pixel_size, {940, 700});
    const float max_portrait_scale = get_scale_to_fit(pixel_size, {600, 1000});
    is_landscape_ = max_landscape_scale >= max_portrait_scale;
    const float preferred_scale =
        get_scale_to_fit(pixel_size, is_landscape_ ? Vec{1280, 800} : Vec{720, 1140});
    scale_ = std::min(std::max(preferred_scale, min_preferred_scale),
                      std::max(max_landscape_scale, max_portrait_scale));
    frame_input_.display_size = pixel_size;
    apply_style(scale_);
}

void Ui::track_pointer(const InputEvent& input) {
    const auto* pointer = std::get_if<PointerEvent>(&input.payload);
    if (pointer != nullptr && pointer->type == PointerEvent::Type::Leave) {
        frame_input_.pointer.reset();
        return;
    }
    device_ = input.device;
    if (const auto* wheel = std::get_if<WheelEvent>(&input.payload)) {
        frame_input_.wheel_notch_count = wheel->notch_count;
    } else if (pointer != nullptr) {
        frame_input_.pointer = pointer->position;
        if (pointer->type == PointerEvent::Type::Press) {
            // The second press of a double click must not act on the screen that the first one opened.
            has_screen_changed_since_press_ = has_screen_changed_since_press_ && pointer->is_double_click;
            frame_input_.is_pointer_down = !has_screen_changed_since_press_;
        } else if (pointer->type == PointerEvent::Type::Release) {
            frame_input_.is_pointer_down = false;
        }
    }
}

void Ui::run_pass(const Content& draw) {
    is_stable_ = true;
    is_animating_ = false;
    text_input_area_.reset();
    focusable_items_.clear();
    paint_context_.drawn_texts.clear();
    imgui_adapter::begin_frame(frame_input_);
    draw();
    const ImGuiID hash = imgui_adapter::end_frame();
    is_stable_ = std::exchange(layout_hash_, hash) == hash && is_stable_ && !emitted_command_;
    if (const auto command = std::exchange(emitted_command_, nullptr)) {
        command();
    }
}

void Ui::run_until_stable(const Content& draw) {
    for (int count = 0; count < max_pass_count; ++count) {
        run_pass(draw);
        // The focused item's position is known only once the layout is stable.
        is_scrolling_to_focus_ = is_stable_ && std::exchange(should_scroll_to_focus_, false);
        if (is_stable_ && !is_scrolling_to_focus_) {
            return;
        }
    }
}

void Ui::draw_layers(const Layer& page, const std::optional<Layer>& dialog, const Content& draw_bottom_bar) {
    if (const Controller* top = dialog.value_or(page).controller;
        std::exchange(active_controller_, top) != top) {
        has_screen_changed_since_press_ = should_scroll_to_focus_ = true;
    }
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float margin = to_units(display).x < 1100 ? 20 : 32;
    const ImVec2 origin = to_pixels({margin, std::min(margin, 28.0F)});
    const Vec size =
        to_units({display.x - 2 * origin.x, display.y - origin.y - to_pixels(bottom_bar_height)});

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(display);
    ImGui::Begin("page", nullptr, fixed_window_flags);
    ImGui::SetCursorPos(origin);
    paint_context_.layer = 0;
    draw_layer(page, !dialog, {.width = size.x, .min_height = size.y, .is_scrollable = true});

    if (dialog && !ImGui::IsPopupOpen("dialog")) {
        ImGui::OpenPopup("dialog");
    }
    ImGui::SetNextWindowPos({display.x / 2, origin.y + to_pixels(size.y / 2)}, ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, metrics::card_radius * scale_);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {std::ceil(scale_), std::ceil(scale_)});  // The border.
    const bool is_open =
        ImGui::BeginPopupModal("dialog", nullptr, fixed_window_flags | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar(2);
    if (is_open) {
        paint_context_.layer = 1;
        if (dialog) {
            const float content_height = get_content_height("content") / scale_;
            draw_layer(*dialog, true,
                       {.width = std::min(dialog_width, size.x),
                        .min_height = std::min(content_height, size.y),
                        .is_scrollable = true,
                        .is_card = true,
                        .padding = {28, 28}});
        } else {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::End();

    // ImGui draws only tooltips above a modal.
    ImGui::SetNextWindowPos({origin.x, display.y - to_pixels(10)}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({to_pixels(size.x), 0});
    ImGui::Begin("bottom_bar", nullptr,
                 fixed_window_flags | ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    paint_context_.layer = 2;
    draw_bottom_bar();
    ImGui::End();
}

void Ui::draw_layer(const Layer& layer, bool is_active, const PanelOptions& options) {
    layer_ = layer;
    is_layer_active_ = is_active;
    default_id_.clear();
    add_panel("content", options, layer.draw);
    if (!focusable_items_.empty() &&
        std::ranges::count(focusable_items_, *layer.focused_id, &FocusableItem::id) == 0) {
        set_focus(default_id_.empty() ? focusable_items_.front().id : default_id_);
    }
    if (std::exchange(should_reset_focus_, false)) {
        set_focus("");
    }
    is_layer_active_ = true;
}

ImVec2 Ui::place_panel(const PanelOptions& options, float required_height) {
    if (panels_.empty()) {
        return {to_pixels(options.width), required_height};
    }
    const ImVec2 available = ImGui::GetContentRegionAvail();
    const float width = std::min(to_pixels(options.width), available.x);
    if (panels_.back().is_row) {
        return {width, available.y};
    }
    const float height = to_pixels(claim_height(required_height / scale_, options.max_height));
    if (options.is_centered) {
        add_stretch(0.5F);
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((available.x - width) / 2));
    return {width, height};
}

void Ui::add_panel(const char* id, const PanelOptions& options, const Content& content) {
    const float previous_height = get_content_height(id);
    const auto get_required_height = [&](float content_height) {
        return std::max(to_pixels(options.min_height), options.is_scrollable ? 0 : content_height);
    };
    const ImVec2 size = place_panel(options, get_required_height(previous_height));
    const bool is_overflowing = options.is_scrollable && previous_height > size.y;
    const ImVec2 padding = to_pixels(options.padding);
    const ImVec2 spacing = to_pixels({options.spacing, options.spacing});

    ImGui::PushStyleColor(ImGuiCol_ChildBg, options.is_card ? to_imgui(palette::card) : 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    imgui_adapter::begin_child(id, {std::max(size.x, 1.0F), std::max(size.y, 1.0F)}, is_overflowing);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, spacing);
    panels_.push_back({options.is_row, std::max(size.y - previous_height, 0.0F)});
    content();
    const PanelState state = panels_.back();
    panels_.pop_back();
    const float content_height =
        padding.y + (state.is_row
                         ? padding.y + state.row_height
                         : std::max(ImGui::GetCursorPosY() - spacing.y - state.claimed_height, padding.y));
    ImGui::PopStyleVar();
    if (is_overflowing && is_layer_active_) {
        imgui_adapter::scroll_by_drag(to_pixels(drag_threshold));
        if (ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows)) {
            consume_input<WheelEvent>();  // ImGui has scrolled by it.
        }
    }
    ImGui::EndChild();

    ImGui::GetStateStorage()->SetFloat(ImGui::GetID(id), content_height);
    is_stable_ = is_stable_ && content_height == previous_height;
    if (!panels_.empty()) {
        PanelState& parent = panels_.back();
        // Gives the parent the new height now, so that nested panels converge in one pass.
        parent.claimed_height += get_required_height(previous_height) - get_required_height(content_height);
        parent.row_height = std::max(parent.row_height, get_required_height(content_height));
        if (parent.is_row) {
            ImGui::SameLine();
        }
    }
}

float Ui::claim_height(float min_height, float max_height, float fraction) {
    PanelState& panel = panels_.back();
    const float extra =
        std::clamp(to_pixels(max_height - min_height), 0.0F, std::floor(panel.spare_height * fraction));
    panel.spare_height -= extra;
    panel.claimed_height += extra;
    return (to_pixels(min_height) + extra) / scale_;
}

void Ui::add_space(float height) const {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + to_pixels(height) - ImGui::GetStyle().ItemSpacing.y);
    ImGui::Dummy({0, 0});
}

Rect Ui::add_area(Vec size) const {
    const Vec position = to_units(ImGui::GetCursorScreenPos());
    ImGui::Dummy(to_pixels(size));
    return {position.x, position.y, size.x, size.y};
}

Item Ui::add_item(std::string_view id, Vec size, const ItemOptions& options) {
    const bool has_feedback = is_pointing() && options.is_enabled && options.fill.a != 0;
    const Rgba fill = options.fill;
    ImGui::PushStyleColor(ImGuiCol_Button, to_imgui(fill));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          to_imgui(fill.mix_with(palette::text, has_feedback ? 0.1F : 0)));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive,
                          to_imgui(fill.mix_with(palette::window, has_feedback ? 0.2F : 0)));
    ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, options.corner_radius * scale_);
    // A button that disables itself keeps the focus, so that the next press cannot activate another.
    const bool is_focusable = is_layer_active_ && (options.is_enabled || has_focus(id));
    ImGui::BeginDisabled(!is_focusable);
    const std::string label = fmt::format("##{} {}", id, options.index);
    const bool is_pressed = imgui_adapter::add_button(label.c_str(), to_pixels(size), options.is_tab_stop);
    ImGui::EndDisabled();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(3);

    const Vec position = to_units(ImGui::GetItemRectMin());
    const Vec actual_size = to_units(ImGui::GetItemRectSize());
    Item item{{position.x, position.y, actual_size.x, actual_size.y}};
    if (is_focusable) {
        item.is_hovered = is_pointing() && ImGui::IsItemHovered();
        item.is_held = is_pointing() && ImGui::IsItemActive();
        (frame_input_.command ? item.is_accepted : item.is_clicked) = is_pressed && options.is_enabled;
        update_focus(id, options, item);
    }
    return item;
}

void Ui::update_focus(std::string_view id, const ItemOptions& options, Item& item) {
    const bool has_moved = imgui_adapter::has_navigation_moved();
    item.is_focus_target = has_moved ? ImGui::IsItemFocused() : ImGui::IsItemActivated();
    if (item.is_focus_target) {
        *layer_.focused_id = id;
        is_stable_ = false;
    }
    if (!options.is_tab_stop) {
        return;
    }
    focusable_items_.push_back({std::string(id), item.area.scale_by(scale_)});
    if (options.is_default && default_id_.empty()) {
        default_id_ = id;
    }
    item.is_focused = has_focus(id);
    if (!item.is_focused || has_moved) {
        return;
    }
    // ImGui loses the focus when the screen changes or a click hits no item.
    if (!ImGui::IsItemFocused()) {
        imgui_adapter::focus_last_item();
    }
    if (is_scrolling_to_focus_) {
        imgui_adapter::scroll_to_last_item();
    }
    if (const auto offset = options.focus_ring_offset; offset && ImGui::IsItemVisible()) {
        ImDrawList& foreground = *ImGui::GetForegroundDrawList();
        const float margin = to_pixels(*offset) + 1;
        foreground.PushClipRect(
            {0, ImGui::GetWindowDrawList()->GetClipRectMin().y - margin},
            {frame_input_.display_size.x, ImGui::GetWindowDrawList()->GetClipRectMax().y + margin});
        Painter(paint_context_, foreground, scale_)
            .stroke_rect(item.area.inset(-*offset), palette::text, options.corner_radius + *offset, 2.5F);
        foreground.PopClipRect();
    }
}

void Ui::set_focus(std::string_view id) {
    *layer_.focused_id = id;
    should_scroll_to_focus_ = true;
    is_stable_ = false;
}

void Ui::emit_action(const Action& action) {
    if (action.is_enabled) {
        emit_command([run = action.run, &controller = *layer_.controller] { run(controller); });
        should_reset_focus_ = action.should_reset_focus;
    }
}

void Ui::emit_selection(const Choice& choice, int option_index) {
    emit_command([select = choice.select, value = choice.options.at(option_index).value,
                  &controller = *layer_.controller] { select(controller, value); });
}

bool Ui::consume_command(Command command) {
    const Command* pending = input_ ? std::get_if<Command>(&input_->payload) : nullptr;
    return pending != nullptr && *pending == command && consume_input<Command>();
}

void Ui::map_command(Command from, Command to) {
    if (consume_command(from)) {
        input_ = {device_, to};
    }
}

}  // namespace fivefold::render
