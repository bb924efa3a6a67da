#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace fivefold {

class Message;

/// The value of a `{name}` field. Text is inserted verbatim; a nested message takes the outer one's language.
struct MessageArgument {
    MessageArgument(const char* field_name, std::string_view value);
    MessageArgument(const char* field_name, Message value);
    MessageArgument(const char* field_name, std::integral auto value)
        : MessageArgument(field_name, std::to_string(value)) {}

    const char* name;
    std::string text;
    std::shared_ptr<const Message> nested_message;
};

using MessageArguments = std::vector<MessageArgument>;

/// One whole sentence or label, not yet in any language. Its ids are English format strings with `{name}`
/// fields, and must be string literals at the call, where `tools/extract-messages` finds them.
class Message {
public:
    explicit Message(const char* id);
    explicit Message(const char* id, MessageArguments arguments);
    /// `count` selects the plural form, and is the argument `{count}`.
    static Message with_plural(const char* singular_id, const char* plural_id, std::int64_t count,
                               MessageArguments arguments = {});
    /// `context` distinguishes equal ids that have different translations.
    static Message with_context(const char* context, const char* id, MessageArguments arguments = {});

    /// In the player's language, or in English if the translation is missing or has an invalid field.
    std::string translate() const;
    /// For logs, protocols and the command-line tools.
    std::string format_english() const;

private:
    std::string format_pattern(const char* pattern, bool should_translate_arguments) const;
    const char* get_english_pattern() const { return count_ == 1 ? id_ : plural_id_; }

    const char* id_;
    const char* plural_id_ = nullptr;
    const char* context_ = nullptr;
    std::int64_t count_ = 1;
    MessageArguments arguments_;
};

/// Two whole sentences, with the separator of their language.
Message join_sentences(Message first, Message second);

// Shorthands for `Message::translate`.
std::string tr(const char* id);
std::string tr(const char* id, MessageArguments arguments);
std::string tr_plural(const char* singular_id, const char* plural_id, std::int64_t count,
                      MessageArguments arguments = {});
std::string tr_context(const char* context, const char* id, MessageArguments arguments = {});

/// Takes the language from the environment, and translations from
/// `directory`/LANGUAGE/LC_MESSAGES/fivefold.mo. The game's `main` calls it once, before it starts a thread,
/// with `FIVEFOLD_LOCALE_DIRECTORY`.
void bind_message_catalog(const char* directory);

}  // namespace fivefold
