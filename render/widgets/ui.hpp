#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include "game/base/time.hpp"
#include "render/controllers/controller.hpp"
#include "render/graphics/theme.hpp"
#include "render/widgets/imgui_adapter.hpp"

namespace fivefold::render {

inline constexpr float unlimited = std::numeric_limits<float>::infinity();

using Content = std::function<void()>;

struct PanelOptions {
    float width = unlimited;  ///< At most the available width. A narrower panel is centered in a column.
    float min_height = 0;
    /// The panel grows beyond its content to this height, as far as its parent has spare height. A panel in
    /// a row always fills the row's height.
    float max_height = 0;
    bool is_centered = false;    ///< Vertically, in the spare height that remains.
    bool is_scrollable = false;  ///< Content that exceeds the panel scrolls, and does not enlarge it.
    bool is_row = false;         ///< The content is panels, from left to right.
    bool is_card = false;
    Vec padding;
    float spacing = metrics::gap;
};

struct ItemOptions {
    Rgba fill;
    float corner_radius = metrics::button_radius;
    std::optional<float> focus_ring_offset = 5;  ///< If empty, the caller shows the focus.
    bool is_enabled = true;
    bool is_default = false;  ///< Takes the focus when no item has it. Otherwise the first item does.
    int index = 0;            ///< Distinguishes the entries of a list, which share its id.
    bool is_tab_stop = true;  ///< False for the entries of a list that are not selected.
};

struct Item {
    Rect area;
    bool is_focused = false;
    bool is_focus_target = false;  ///< A press or navigation moved the focus here in this pass.
    bool is_hovered = false;
    bool is_held = false;
    bool is_clicked = false;   ///< With the pointer.
    bool is_accepted = false;  ///< With `Command::Accept`.

    bool is_activated() const { return is_clicked || is_accepted; }
};

/// A page or a dialog.
struct Layer {
    Controller* controller = nullptr;
    std::string* focused_id = nullptr;  ///< Kept by the screen, so that it survives screens opened over it.
    Content draw;
};

/// An item that can take the focus.
struct FocusableItem {
    std::string id;
    Rect bounds;  ///< In pixels.
};

/// Runs Dear ImGui's frames, here called passes, and gives its windows and buttons the game's style. Lengths
/// are in layout units, which are pixels at 1280×800. A landscape window has at least 940×700 units, and a
/// portrait window 600×1000.
class Ui {
public:
    /// Runs `draw` in as many passes as the layout needs to converge. One of them offers `input` to the
    /// widgets. If none consumes it, it goes to `handle_unconsumed_input` and to ImGui's navigation.
    void update(Vec pixel_size, std::optional<InputEvent> input, Time now, const Content& draw,
                const std::function<void(const InputEvent&)>& handle_unconsumed_input);
    void draw_layers(const Layer& page, const std::optional<Layer>& dialog, const Content& draw_bottom_bar);

    // The results of `update`.
    const std::vector<DrawnText>& get_drawn_texts() const { return paint_context_.drawn_texts; }
    const std::vector<FocusableItem>& get_focusable_items() const { return focusable_items_; }
    bool is_animating() const { return is_animating_; }
    /// In pixels. Set while a text field needs text input.
    std::optional<Rect> get_text_input_area() const { return text_input_area_; }
    /// Call after the frame is rendered.
    void evict_unused_sprites() { paint_context_.sprites.evict_unused_sprites(); }

    bool is_landscape() const { return is_landscape_; }
    Time get_time() const { return now_; }
    Device get_device() const { return device_; }
    bool is_pointing() const { return device_ == Device::Mouse || device_ == Device::Touch; }
    Vec get_pointer() const { return to_units(ImGui::GetMousePos()); }
    Painter get_painter() { return {paint_context_, *ImGui::GetWindowDrawList(), scale_}; }
    float to_pixels(float length) const { return std::round(length * scale_); }
    ImVec2 to_pixels(Vec size) const { return {to_pixels(size.x), to_pixels(size.y)}; }
    void request_animation_frame() { is_animating_ = true; }
    void request_text_input(Rect area) { text_input_area_ = area.scale_by(scale_); }

    /// A child window whose height follows its content.
    void add_panel(const char* id, const PanelOptions& options, const Content& content);
    /// `min_height`, plus at most `fraction` of the current panel's spare height, up to `max_height`. The
    /// caller must add content of the returned height.
    float claim_height(float min_height, float max_height = unlimited, float fraction = 1);
    /// Adds to the spacing between two items.
    void add_space(float height) const;
    /// Pushes the following items down by `fraction` of the spare height.
    void add_stretch(float fraction = 1) { add_space(claim_height(0, unlimited, fraction)); }
    Vec get_available_size() const { return to_units(ImGui::GetContentRegionAvail()); }
    /// Takes space in the layout for the caller to draw in.
    Rect add_area(Vec size) const;
    /// An ImGui button with no label. `id` is unique on the screen, and never translated or from a player.
    Item add_item(std::string_view id, Vec size, const ItemOptions& options = {});

    bool has_focus(std::string_view id) const { return *layer_.focused_id == id; }
    /// An empty `id` selects the default item.
    void set_focus(std::string_view id);

    bool consume_command(Command command);
    /// Replaces the pending command if it is `from`.
    void map_command(Command from, Command to);
    template <class Event>
    std::optional<Event> consume_input() {
        if (!is_layer_active_ || !input_ || !std::holds_alternative<Event>(input_->payload)) {
            return std::nullopt;
        }
        return std::get<Event>(std::exchange(input_, std::nullopt)->payload);
    }

    /// Runs `command` after this pass, so that drawing never changes the state that it reads.
    void emit_command(std::function<void()> command) { emitted_command_ = std::move(command); }
    /// These emit a command of the current layer's controller.
    void emit_action(const Action& action);
    void emit_selection(const Choice& choice, int option_index);

    GamepadLabels gamepad_labels;

private:
    /// The layout of an open panel, in pixels.
    struct PanelState {
        bool is_row = false;
        float spare_height = 0;    ///< Not yet claimed.
        float claimed_height = 0;  ///< The part of the content's height that it does not need.
        float row_height = 0;      ///< The height that a row's tallest panel needs.
    };

    Vec to_units(ImVec2 pixels) const { return {pixels.x / scale_, pixels.y / scale_}; }
    void update_scale(Vec pixel_size);
    void track_pointer(const InputEvent& input);
    void run_pass(const Content& draw);
    void run_until_stable(const Content& draw);
    void draw_layer(const Layer& layer, bool is_active, const PanelOptions& options);
    ImVec2 place_panel(const PanelOptions& options, float required_height);
    void update_focus(std::string_view id, const ItemOptions& options, Item& item);

    Handle<ImGuiContext, ImGui::DestroyContext> context_{imgui_adapter::create_context()};
    imgui_adapter::FrameInput frame_input_;
    PaintContext paint_context_;
    float scale_ = 1;
    bool is_landscape_ = true;
    Time now_;

    std::optional<InputEvent> input_;
    Device device_ = Device::Keyboard;
    bool has_screen_changed_since_press_ = false;
    bool should_scroll_to_focus_ = false;
    ImGuiID layout_hash_ = 0;
    const Controller* active_controller_ = nullptr;

    // The state of the current pass.
    Layer layer_;
    bool is_layer_active_ = true;
    bool is_stable_ = false;
    bool is_scrolling_to_focus_ = false;
    bool is_animating_ = false;
    bool should_reset_focus_ = false;
    std::vector<PanelState> panels_;
    std::vector<FocusableItem> focusable_items_;
    std::string default_id_;
    std::optional<Rect> text_input_area_;
    std::function<void()> emitted_command_;
};

}  // namespace fivefold::render
