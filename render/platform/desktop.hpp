#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <system_error>

#include "game/base/result.hpp"

// Desktop services that SDL lacks. Each system has its own source file.

namespace fivefold::render {

std::filesystem::path get_default_profile_directory();

// These block on a child process, which `stop` terminates. Call them on a worker thread.

bool is_reduced_motion_preferred(const std::stop_token& stop);

struct FileDialogError {
    std::error_code start_error;   ///< Set if the dialog's program did not start.
    std::optional<int> exit_code;  ///< Empty if a signal terminated it.
    std::string last_output_line;  ///< Of its standard error.

    bool operator==(const FileDialogError&) const = default;
};

/// A path, or none if the player cancels.
using FileDialogResult = Result<std::optional<std::filesystem::path>, FileDialogError>;

FileDialogResult choose_file_to_open(const std::stop_token& stop);
FileDialogResult choose_file_to_save(const std::filesystem::path& suggested_path,
                                     const std::stop_token& stop);

/// The default directory for exports.
std::filesystem::path get_documents_directory(const std::stop_token& stop);

}  // namespace fivefold::render
