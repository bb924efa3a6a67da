#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/base/message.hpp"
#include "game/base/time.hpp"
#include "render/input/input_event.hpp"

// The base of all controllers, and the types that their views share. All text in a view is translated. An
// `id` is unique on its screen, and is never translated or shown.

namespace fivefold::render {

class Navigator;

/// The state and the decisions of one page or dialog. Each subclass has a const `get_view`, which a screen
/// draws, and commands, which a screen calls. A command that does not apply in the current state is ignored.
class Controller {
public:
    explicit Controller(Navigator& navigator) : navigator_(navigator) {}
    Controller(const Controller&) = delete;
    Controller& operator=(const Controller&) = delete;
    virtual ~Controller() = default;

    /// For the window's title, and so for the task bar and screen readers.
    virtual std::string get_title() const = 0;
    virtual bool is_dialog() const { return false; }

    /// The response to `Command::Back`.
    virtual void go_back() { close(); }
    void close();

    /// One fixed step, while this is the top page or the top dialog.
    virtual void update(Time /*now*/) {}
    /// When `update` has work that no input or wake callback will signal. A time in the past means at once.
    virtual std::optional<Time> get_next_update_time() const { return std::nullopt; }
    /// Called when this controller is closed, or another is opened over it.
    virtual void pause() {}

protected:
    Navigator& navigator_;
};

/// A command of a controller as a value, which a const `get_view` can name but not call.
template <class... Arguments>
class ControllerCommand {
public:
    template <class Derived>
    ControllerCommand(void (Derived::*method)(Arguments...)) : method_(static_cast<Method>(method)) {}

    /// Requires the `controller` whose view holds this command.
    void operator()(Controller& controller, Arguments... arguments) const {
        (controller.*method_)(arguments...);
    }

private:
    using Method = void (Controller::*)(Arguments...);

    Method method_;
};

enum class Emphasis : std::uint8_t { Plain, Main, Danger };
enum class Tone : std::uint8_t { Neutral, Good, Bad, Warning, Accent };

/// A button. The one with `Emphasis::Main` is the default focus.
struct Action {
    std::string id;
    std::string label;
    ControllerCommand<> run;
    Emphasis emphasis = Emphasis::Plain;
    bool is_enabled = true;
    std::optional<Command> shortcut;
    bool should_reset_focus = false;  ///< After `run`, the focus returns to the screen's default item.
};

using ActionRows = std::vector<std::vector<Action>>;

/// Mutually exclusive options.
struct Choice {
    struct Option {
        int value = 0;
        std::string label;
    };

    std::string id;
    std::string label;
    ControllerCommand<int> select;  ///< Takes an option's `value`.
    int selected_value = 0;
    std::vector<Option> options;
    std::string note;         ///< Describes the selected option. May be empty.
    bool is_compact = false;  ///< The label fits beside the options.
};

struct LabeledText {
    std::string label;
    std::string text;
};

}  // namespace fivefold::render
