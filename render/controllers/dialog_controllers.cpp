#include "render/controllers/dialog_controllers.hpp"

namespace fivefold::render {

DialogView ConfirmationController::get_view() const {
    std::vector<Action> actions{request_.is_destructive ? Action{"cancel", tr("Cancel"), &Controller::close}
                                                        : Action{"close", tr("Close"), &Controller::close}};
    if (request_.on_confirm) {
        actions.push_back({"confirm", request_.confirm_label, &ConfirmationController::confirm,
                           request_.is_destructive ? Emphasis::Danger : Emphasis::Plain});
    }
    return {.heading = request_.heading, .text = request_.text, .actions = {actions}};
}

void ConfirmationController::confirm() {
    close();
    request_.on_confirm();
}

TextInputView TextInputController::get_view(std::string_view current_text) const {
    const bool is_rejected = !error_.empty() && current_text == submitted_text_;
    return {request_.heading, request_.initial_text, is_rejected ? error_ : request_.explanation,
            is_rejected ? Tone::Bad : Tone::Neutral, request_.submit_label};
}

void TextInputController::submit_text(std::string text) {
    error_.clear();
    submitted_text_ = std::move(text);
    const auto result = request_.on_submit(submitted_text_);
    is_awaiting_response_ = result && request_.get_response;
    if (!is_awaiting_response_) {
        handle_result(result);
    }
}

void TextInputController::update(Time /*now*/) {
    if (const auto response = is_awaiting_response_ ? request_.get_response(submitted_text_) : std::nullopt) {
        is_awaiting_response_ = false;
        handle_result(*response);
    }
}

void TextInputController::handle_result(const Result<void, Message>& result) {
    if (result) {
        close();
    } else {
        error_ = result.error().translate();
    }
}

}  // namespace fivefold::render
