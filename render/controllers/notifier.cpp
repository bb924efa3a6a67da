#include "render/controllers/notifier.hpp"

#include <cstdio>

#include "game/session/profile.hpp"

namespace fivefold::render {

void Notifier::show_notification(std::string text) {
    std::erase_if(queue_, [](const Notification& queued) { return !queued.is_warning; });
    queue_.push_front({std::move(text)});
    expiry_time_.reset();
}

void Notifier::copy_text(const std::string& text, std::string confirmation) {
    desktop_.set_clipboard_text(text);
    show_notification(std::move(confirmation));
}

void Notifier::play_sound(Sound sound) const {
    if (profile_.settings->is_sound_enabled) {
        desktop_.play_sound(sound);
    }
}

void Notifier::update(Time now) {
    if (const auto error = profile_.writer.get_save_error()) {
        const Message warning = join_sentences(describe(*error), Message("Retrying…"));
        if (const std::string text = warning.translate(); std::exchange(save_warning_, text) != text) {
            std::fprintf(stderr, "%s\n", warning.format_english().c_str());
        }
    } else {
        save_warning_.clear();
    }
    for (const StorageNotice& notice : profile_.writer.take_notices()) {
        std::fprintf(stderr, "%s\n", describe(notice).format_english().c_str());
        queue_.push_back({describe(notice).translate(), true});
    }
    if (expiry_time_ && now >= *expiry_time_) {
        queue_.pop_front();
        expiry_time_.reset();
    }
    if (!expiry_time_ && !queue_.empty()) {
        expiry_time_ = now + Milliseconds(2500 + 70 * queue_.front().text.size());  // The time to read it.
    }
}

std::optional<Notification> Notifier::get_notification() const {
    if (!save_warning_.empty()) {
        return Notification{queue_.empty() ? save_warning_ : queue_.front().text + ' ' + save_warning_, true};
    }
    return queue_.empty() ? std::nullopt : std::optional(queue_.front());
}

}  // namespace fivefold::render
