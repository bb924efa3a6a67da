#include "game/storage/journal.hpp"
#include "game/storage/record_files.hpp"

namespace fivefold {
namespace {

MessageArguments make_file_arguments(const std::filesystem::path& path, std::error_code cause) {
    return {{"path", path.string()}, {"file", path.filename().string()}, {"system_error", cause.message()}};
}

Message describe_read_failure(const StorageNotice& notice, std::size_t max_bytes) {
    MessageArguments values = make_file_arguments(notice.path, notice.cause);
    values.emplace_back("max_mib", max_bytes >> 20);
    return notice.cause == std::errc::file_too_large
               ? Message("Fivefold cannot read {path}: the file is over the limit of {max_mib} MiB.", values)
               : Message("Fivefold cannot read {path}: {system_error}.", values);
}

}  // namespace

Message describe(const StorageNotice& notice) {
    MessageArguments values = make_file_arguments(notice.path, notice.cause);
    values.emplace_back("backup", notice.backup_path.string());
    // TRANSLATORS: "It" is a file.
    const auto unsaved_warning = Message("It is left alone, so changes to it are not saved.");
    using enum StorageNotice::Kind;
    switch (notice.kind) {
        case Unreadable:
            return join_sentences(describe_read_failure(notice, max_json_file_bytes), unsaved_warning);
        case NewerVersion:
            return join_sentences(Message("{path} is from a newer Fivefold.", values), unsaved_warning);
        case LibraryUnreadable: return describe_read_failure(notice, max_journal_bytes);
        case LibraryNewerVersion:
            return Message(
                "Some of My games were saved by a newer Fivefold. They are left alone, and not listed.");
        case LibraryCorrupt:
            return Message(
                "Part of My games was damaged; the other games are safe. The file is kept as {backup}.",
                values);
        case Corrupt: break;
    }
    return notice.cause
               ? Message("{path} is damaged, and cannot be set aside: {system_error}.", values)
               : Message("{file} was damaged, so Fivefold went on without it. It is kept as {backup}.",
                         values);
}

Message describe(const SaveError& error) {
    const MessageArguments values = make_file_arguments(error.path, error.cause.value_or(std::error_code()));
    if (!error.cause) {
        return Message("Fivefold cannot save {file}: it is from a newer Fivefold.", values);
    }
    if (error.is_unreadable && *error.cause == std::errc::file_too_large) {
        return Message("Fivefold cannot save {file}: the file is over the limit of {max_mib} MiB.",
                       {{"file", error.path.filename().string()}, {"max_mib", max_json_file_bytes >> 20}});
    }
    return *error.cause == std::errc::timed_out
               ? Message("Fivefold cannot save {file}: another program is using the folder.", values)
               : Message("Fivefold cannot save {file}: {system_error}.", values);
}

Message describe(const ImportError& error) {
    if (const auto* cause = std::get_if<std::error_code>(&error.cause)) {
        return Message("Cannot open {path}: {system_error}.", make_file_arguments(error.path, *cause));
    }
    return join_sentences(Message("Cannot open {path}.", {{"path", error.path.string()}}),
                          describe(std::get<RecordError>(error.cause)));
}

Message describe(const ExportError& error) {
    return Message("Cannot write {path}: {system_error}.", make_file_arguments(error.path, error.cause));
}

Message describe(const CorruptGameError& error) {
    return join_sentences(Message("This game is damaged."), describe(error.cause));
}

}  // namespace fivefold
