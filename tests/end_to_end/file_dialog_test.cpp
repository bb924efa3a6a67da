#include "render/controllers/messages.hpp"
#include "render/platform/desktop.hpp"
#include "tests/end_to_end/driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

/// Sets PATH to a directory that holds at most a mock zenity.
struct MockZenityFixture {
    MockZenityFixture() { SDL_setenv("PATH", directory.get_path().c_str(), 1); }
    MockZenityFixture(const MockZenityFixture&) = delete;
    MockZenityFixture& operator=(const MockZenityFixture&) = delete;
    ~MockZenityFixture() { SDL_setenv("PATH", original_path.c_str(), 1); }

    void install_mock(const std::string& script) const {
        directory.write_file("zenity", "#!/bin/sh\n" + script + "\n");
        std::filesystem::permissions(directory.get_path() / "zenity", std::filesystem::perms::owner_all);
    }

    static std::string get_dialog_error() {
        const FileDialogResult chosen = choose_file_to_open({});
        return chosen ? "no error" : describe(chosen.error()).translate();
    }

    std::string original_path = SDL_getenv("PATH") != nullptr ? SDL_getenv("PATH") : "";
    TemporaryDirectory directory;
};

TEST_CASE_METHOD(MockZenityFixture, "cancelling or closing the file dialog is not an error") {
    install_mock(GENERATE("exit ${ZENITY_CANCEL:-1}", "exit ${ZENITY_ESC:-1}"));
    CHECK((choose_file_to_open({}) == FileDialogResult(std::nullopt)));
}

TEST_CASE_METHOD(MockZenityFixture, "a file dialog failure is reported with its cause") {
    CHECK_THAT(get_dialog_error(), contains_text("zenity, which is not installed"));
    install_mock("echo 'cannot open display' >&2; exit 1");
    CHECK(get_dialog_error() == "The file dialog failed: zenity exited with status 1. cannot open display");
    install_mock("kill -KILL $$");
    CHECK(get_dialog_error() == "The file dialog failed: zenity was terminated by a signal.");
}

TEST_CASE_METHOD(MockZenityFixture, "a file dialog failure is shown to the player") {
    install_mock("exit 255");
    Driver driver(directory.get_path() / "profile");
    driver.get_model().importer.choose_file();
    driver.wait_for_title("Cannot open the game");
    CHECK(driver.is_text_drawn("The file dialog failed: zenity exited with status 255."));
}

TEST_CASE_METHOD(MockZenityFixture, "a non-ASCII file name is preserved in the C locale") {
    // GLib prints in the character set that CHARSET names, or else in the locale's.
    install_mock(R"(if [ "$CHARSET" = UTF-8 ]; then echo /games/Zoë.sgf; else echo '/games/Zo?.sgf'; fi)");
    CHECK(choose_file_to_open({}).value().value_or("").string() == "/games/Zoë.sgf");
}

TEST_CASE_METHOD(MockZenityFixture, "a stop request closes the file dialog without an error") {
    install_mock("exec /bin/sleep 600");
    std::stop_source stop_source;
    stop_source.request_stop();
    CHECK((choose_file_to_open(stop_source.get_token()) == FileDialogResult(std::nullopt)));
}

}  // namespace
}  // namespace fivefold::render
