#pragma once

#include "game/base/task_runner.hpp"
#include "game/storage/record_files.hpp"
#include "render/controllers/dialog_controllers.hpp"
#include "render/controllers/notifier.hpp"

namespace fivefold::render {

/// Reads games from files and text on a worker thread. Only the latest request has a result.
class GameImporter {
public:
    using ImportResult = Result<ImportedRecord, Message>;

    GameImporter(const DesktopServices& desktop, const WakeCallback& wake)
        : desktop_(desktop), dialog_runner_(wake), read_runner_(wake) {}

    /// Opens the desktop's file dialog, unless it is open already.
    void choose_file();
    void import_file(const std::filesystem::path& path);
    void import_clipboard();
    void import_dropped_text(std::string text);

    /// Returns each result once.
    std::optional<ImportResult> take_result();

private:
    void import_text(std::string text, Message error_summary);
    void submit_import(std::function<ImportResult()> import_game);

    const DesktopServices& desktop_;
    std::optional<ImportResult> result_;
    TaskRunner dialog_runner_;
    TaskRunner read_runner_;
};

/// Saves or copies a game in a format of the player's choice.
class ExportController final : public DialogController {
public:
    ExportController(Navigator& navigator, Notifier& notifier, const DesktopServices& desktop,
                     GameRecord record, WakeCallback wake)
        : DialogController(navigator),
          notifier_(notifier),
          desktop_(desktop),
          record_(std::move(record)),
          runner_(std::move(wake)) {}

    DialogView get_view() const override;
    void update(Time /*now*/) override { runner_.deliver_results(); }

    void select_format(int format) { format_ = static_cast<RecordFormat>(format); }
    void save_to_documents() { choose_path(false); }
    void save_with_file_dialog() { choose_path(true); }
    void copy_game();

private:
    void choose_path(bool should_show_dialog);
    void write_file(const std::filesystem::path& path, OverwritePolicy overwrite_policy);

    Notifier& notifier_;
    const DesktopServices& desktop_;
    GameRecord record_;
    RecordFormat format_ = RecordFormat::Sgf;
    std::string error_;
    TaskRunner runner_;
};

}  // namespace fivefold::render
