#pragma once

#include <functional>

#include "game/base/result.hpp"
#include "render/controllers/controller.hpp"

namespace fivefold::render {

/// The content of a dialog, from top to bottom. Empty members take no space.
struct DialogView {
    std::string heading;
    std::vector<Choice> choices;
    std::string text;
    std::string highlighted_text;  ///< For the player to read out or type, such as an address.
    std::string note;
    Tone note_tone = Tone::Neutral;
    ActionRows actions;  ///< If none is `Emphasis::Main`, the first is the default focus.
};

class DialogController : public Controller {
public:
    using Controller::Controller;

    virtual DialogView get_view() const = 0;
    std::string get_title() const override { return get_view().heading; }
    bool is_dialog() const override { return true; }
};

struct ConfirmationRequest {
    std::string heading;
    std::string text;
    std::string confirm_label;
    std::function<void()> on_confirm;  ///< If empty, the dialog can only be closed.
    bool is_destructive = true;        ///< Otherwise the dialog informs, and has Close in place of Cancel.
};

/// A question whose default answer changes nothing.
class ConfirmationController : public DialogController {
public:
    ConfirmationController(Navigator& navigator, ConfirmationRequest request)
        : DialogController(navigator), request_(std::move(request)) {}

    DialogView get_view() const override;
    void confirm();

private:
    ConfirmationRequest request_;
};

struct TextInputRequest {
    std::string heading;
    std::string explanation;
    std::string initial_text;
    std::string submit_label;
    /// Acts on the text. An error keeps the dialog open.
    std::function<Result<void, Message>(const std::string&)> on_submit;
    /// If set, the dialog stays open after `on_submit` until this returns the server's response to the text.
    std::function<std::optional<Result<void, Message>>(const std::string&)> get_response;
};

struct TextInputView {
    std::string heading;
    std::string initial_text;
    std::string note;  ///< The explanation, or why the text was rejected.
    Tone note_tone = Tone::Neutral;
    std::string submit_label;
};

/// A dialog that asks for one line of text. The screen's text field holds the text until it is submitted.
class TextInputController final : public Controller {
public:
    TextInputController(Navigator& navigator, TextInputRequest request)
        : Controller(navigator), request_(std::move(request)) {}

    /// An error shows only while `current_text` is the text that was rejected.
    TextInputView get_view(std::string_view current_text) const;
    std::string get_title() const override { return request_.heading; }
    bool is_dialog() const override { return true; }

    void submit_text(std::string text);
    void update(Time now) override;

private:
    void handle_result(const Result<void, Message>& result);

    TextInputRequest request_;
    std::string submitted_text_;
    std::string error_;
    bool is_awaiting_response_ = false;
};

}  // namespace fivefold::render
