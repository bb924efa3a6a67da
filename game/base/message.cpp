#include "game/base/message.hpp"

#include <clocale>

#include <fmt/args.h>
#include <fmt/format.h>
#include <libintl.h>

namespace fivefold {
namespace {

constexpr const char* text_domain = "fivefold";

}  // namespace

MessageArgument::MessageArgument(const char* field_name, std::string_view value)
    : name(field_name), text(value) {}

MessageArgument::MessageArgument(const char* field_name, Message value)
    : name(field_name), nested_message(std::make_shared<Message>(std::move(value))) {}

Message::Message(const char* id) : id_(id) {}

Message::Message(const char* id, MessageArguments arguments) : id_(id), arguments_(std::move(arguments)) {}

Message Message::with_plural(const char* singular_id, const char* plural_id, std::int64_t count,
                             MessageArguments arguments) {
    arguments.emplace_back("count", count);
    Message message(singular_id, std::move(arguments));
    message.plural_id_ = plural_id;
    message.count_ = count;
    return message;
}

Message Message::with_context(const char* context, const char* id, MessageArguments arguments) {
    Message message(id, std::move(arguments));
    message.context_ = context;
    return message;
}

std::string Message::translate() const {
    // A catalogue stores a context and its id as one key, joined by EOT.
    const std::string key = context_ != nullptr ? fmt::format("{}\x04{}", context_, id_) : id_;
    const char* pattern = plural_id_ != nullptr ? dngettext(text_domain, key.c_str(), plural_id_, count_)
                                                : dgettext(text_domain, key.c_str());
    try {
        return format_pattern(pattern == key.c_str() ? id_ : pattern, true);
    } catch (const fmt::format_error&) {
        return format_english();
    }
}

std::string Message::format_english() const {
    return format_pattern(get_english_pattern(), false);
}

std::string Message::format_pattern(const char* pattern, bool should_translate_arguments) const {
    fmt::dynamic_format_arg_store<fmt::format_context> values;
    for (const MessageArgument& argument : arguments_) {
        std::string text = argument.text;
        if (const auto& nested = argument.nested_message) {
            text = should_translate_arguments ? nested->translate() : nested->format_english();
        }
        values.push_back(fmt::arg(argument.name, text));
    }
    return fmt::vformat(pattern, values);
}

Message join_sentences(Message first, Message second) {
    // TRANSLATORS: Two whole sentences in a row. Only the space between them may need to change.
    return Message("{first} {second}", {{"first", std::move(first)}, {"second", std::move(second)}});
}

std::string tr(const char* id) {
    return Message(id).translate();
}

std::string tr(const char* id, MessageArguments arguments) {
    return Message(id, std::move(arguments)).translate();
}

std::string tr_plural(const char* singular_id, const char* plural_id, std::int64_t count,
                      MessageArguments arguments) {
    return Message::with_plural(singular_id, plural_id, count, std::move(arguments)).translate();
}

std::string tr_context(const char* context, const char* id, MessageArguments arguments) {
    return Message::with_context(context, id, std::move(arguments)).translate();
}

void bind_message_catalog(const char* directory) {
    std::setlocale(LC_MESSAGES, "");  // NOLINT(concurrency-mt-unsafe): no other thread runs yet.
    bindtextdomain(text_domain, directory);
    bind_textdomain_codeset(text_domain, "UTF-8");
}

}  // namespace fivefold
