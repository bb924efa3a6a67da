#include <string>
#include <vector>

#include <SDL.h>
#include <fmt/core.h>

#include "game/base/message.hpp"
#include "game/base/unicode.hpp"
#include "game/records/text.hpp"
#include "render/platform/desktop.hpp"
#include "render/platform/subprocess.hpp"

namespace fivefold::render {
namespace {

std::string get_environment_variable(const char* name) {
    const char* value = SDL_getenv(name);
    return value != nullptr ? value : "";
}

std::string remove_final_newline(const std::string& output) {
    return output.substr(0, output.rfind('\n'));
}

/// The standard output of `command` without its final newline, or nothing if it fails.
std::optional<std::string> get_command_output(std::vector<std::string> command, const std::stop_token& stop) {
    const auto result = run_process(std::move(command), {}, stop);
    return result && result->exit_code == 0 ? std::optional(remove_final_newline(result->standard_output))
                                            : std::nullopt;
}

std::string get_last_line(std::string_view output) {
    constexpr std::size_t max_bytes = 120;
    const std::vector<std::string_view> lines = text::split_lines(text::trim_whitespace(output));
    return lines.empty() ? "" : std::string(truncate_utf8(lines.back(), max_bytes));
}

FileDialogResult run_file_dialog(std::initializer_list<std::string> options, const std::stop_token& stop) {
    // zenity's default exit code for Cancel is 1, which GTK also uses for its failures.
    constexpr int cancel_exit_code = 10;
    std::vector<std::string> command{"zenity", "--file-selection"};
    command.insert(command.end(), options);
    // CHARSET keeps GLib from converting arguments and output to the locale's character set.
    const auto result = run_process(std::move(command),
                                    {"CHARSET=UTF-8", fmt::format("ZENITY_CANCEL={}", cancel_exit_code),
                                     fmt::format("ZENITY_ESC={}", cancel_exit_code)},
                                    stop);
    if (!result) {
        return make_error(FileDialogError{result.error()});
    }
    if (result->exit_code == cancel_exit_code || stop.stop_requested()) {
        return std::nullopt;
    }
    if (result->exit_code != 0) {
        return make_error(FileDialogError{{}, result->exit_code, get_last_line(result->standard_error)});
    }
    const std::string path = remove_final_newline(result->standard_output);
    return path.empty() ? std::nullopt : std::optional<std::filesystem::path>(path);
}

}  // namespace

std::filesystem::path get_default_profile_directory() {
    const std::filesystem::path data = get_environment_variable("XDG_DATA_HOME");
    return (data.is_absolute() ? data
                               : std::filesystem::path(get_environment_variable("HOME")) / ".local/share") /
           "fivefold";
}

bool is_reduced_motion_preferred(const std::stop_token& stop) {
    if (get_environment_variable("XDG_CURRENT_DESKTOP").find("KDE") != std::string::npos) {
        const std::string reader =
            get_environment_variable("KDE_SESSION_VERSION") == "5" ? "kreadconfig5" : "kreadconfig6";
        return get_command_output({reader, "--group", "KDE", "--key", "AnimationDurationFactor"}, stop) ==
               "0";
    }
    return get_command_output({"gsettings", "get", "org.gnome.desktop.interface", "enable-animations"},
                              stop) == "false";
}

FileDialogResult choose_file_to_open(const std::stop_token& stop) {
    return run_file_dialog(
        {"--title=" + tr("Open a game"),
         "--file-filter=" + tr("Games") + " | *.[sS][gG][fF] *.[pP][sS][qQ] *.[pP][oO][sS] *.[tT][xX][tT]",
         "--file-filter=" + tr("All files") + " | *"},
        stop);
}

FileDialogResult choose_file_to_save(const std::filesystem::path& suggested_path,
                                     const std::stop_token& stop) {
    return run_file_dialog(
        {"--title=" + tr("Export the game"), "--save", "--filename=" + suggested_path.string()}, stop);
}

std::filesystem::path get_documents_directory(const std::stop_token& stop) {
    return get_command_output({"xdg-user-dir", "DOCUMENTS"}, stop).value_or(get_environment_variable("HOME"));
}

}  // namespace fivefold::render
