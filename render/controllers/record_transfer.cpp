#include "render/controllers/record_transfer.hpp"

#include "render/controllers/messages.hpp"
#include "render/controllers/navigator.hpp"

namespace fivefold::render {

void GameImporter::choose_file() {
    if (dialog_runner_.is_busy()) {
        return;
    }
    dialog_runner_.submit(desktop_.choose_file_to_open, [this](const FileDialogResult& result) {
        if (!result) {
            result_ = make_error(describe(result.error()));
        } else if (const auto& path = *result) {
            import_file(*path);
        }
    });
}

void GameImporter::import_file(const std::filesystem::path& path) {
    submit_import([path] {
        return read_regular_record_file(path).map_error(
            [](const ImportError& error) { return describe(error); });
    });
}

void GameImporter::import_clipboard() {
    import_text(desktop_.get_clipboard_text(), Message("The clipboard does not hold a game."));
}

void GameImporter::import_dropped_text(std::string text) {
    import_text(std::move(text), Message("The dropped text does not hold a game."));
}

void GameImporter::import_text(std::string text, Message error_summary) {
    submit_import([text = std::move(text), summary = std::move(error_summary)] {
        return parse_record(text).map_error(
            [&](const RecordError& error) { return join_sentences(summary, describe(error)); });
    });
}

void GameImporter::submit_import(std::function<ImportResult()> import_game) {
    read_runner_.cancel();
    read_runner_.submit([import_game = std::move(import_game)](
                            const std::stop_token& /*stop_token*/) { return import_game(); },
                        [this](ImportResult result) { result_ = std::move(result); });
}

std::optional<GameImporter::ImportResult> GameImporter::take_result() {
    dialog_runner_.deliver_results();
    read_runner_.deliver_results();
    return std::exchange(result_, std::nullopt);
}

DialogView ExportController::get_view() const {
    const std::array<LabeledText, 3> formats{
        {{"SGF", tr("Most programs read SGF. It keeps the names, the date and the result.")},
         {"Piskvork", tr("The format of Gomocup tournaments.")},
         {tr("pos text"), tr("Just the moves, such as h8i9g7, to paste in a message.")}}};
    Choice choice{"format", tr("Format"), &ExportController::select_format, static_cast<int>(format_)};
    for (const RecordFormat format : get_supported_formats(record_.game.get_board_size())) {
        choice.options.push_back({static_cast<int>(format), formats[static_cast<std::size_t>(format)].label});
    }
    const bool is_idle = !runner_.is_busy();
    return {
        .heading = tr("Export the game"),
        .choices = {choice},
        .note = error_.empty() ? formats[static_cast<std::size_t>(format_)].text : error_,
        .note_tone = error_.empty() ? Tone::Neutral : Tone::Bad,
        .actions = {
            {{"save", tr("Save"), &ExportController::save_to_documents, Emphasis::Main, is_idle},
             {"save_as", tr("Save as…"), &ExportController::save_with_file_dialog, Emphasis::Plain, is_idle}},
            {{"copy", tr("Copy"), &ExportController::copy_game, Emphasis::Plain, true, Command::Copy},
             {"cancel", tr("Cancel"), &Controller::close}}}};
}

void ExportController::copy_game() {
    close();
    notifier_.copy_text(serialize_record(record_, format_), tr("The game is copied."));
}

void ExportController::choose_path(bool should_show_dialog) {
    error_.clear();
    runner_.submit(
        [this, should_show_dialog,
         name = suggest_file_name(record_, format_)](const std::stop_token& stop_token) {
            const std::filesystem::path path = desktop_.get_documents_directory(stop_token) / name;
            return should_show_dialog ? desktop_.choose_file_to_save(path, stop_token)
                                      : FileDialogResult(path);
        },
        [this](FileDialogResult result) {
            if (!result) {
                error_ = describe(result.error()).translate();
            } else if (auto& path = *result) {
                write_file(path->has_extension() ? *path : path->replace_extension(get_enum_name(format_)),
                           OverwritePolicy::KeepExisting);
            }
        });
}

void ExportController::write_file(const std::filesystem::path& path, OverwritePolicy overwrite_policy) {
    const RecordFormat format = get_format_from_extension(path).value_or(format_);
    runner_.submit(
        [this, format, path, overwrite_policy](const std::stop_token& /*stop_token*/) {
            return write_record_file(record_, format, path, overwrite_policy);
        },
        [this, path](const Result<ExportStatus, ExportError>& status) {
            if (!status) {
                error_ = describe(status.error()).translate();
            } else if (*status == ExportStatus::AlreadyExists) {
                navigator_.open_confirmation(
                    {tr("Replace the file?"), tr("{path} is there already.", {{"path", path.string()}}),
                     tr("Replace"), [this, path] { write_file(path, OverwritePolicy::Replace); }});
            } else {
                notifier_.show_notification(tr("Saved as {path}", {{"path", path.string()}}));
                close();
            }
        });
}

}  // namespace fivefold::render
