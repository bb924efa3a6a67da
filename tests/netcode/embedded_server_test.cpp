#include <atomic>

#include "tests/netcode/test_server.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

using Phase = EmbeddedServerStatus::Phase;

struct EmbeddedServerFixture {
    TemporaryDirectory directory;
    std::filesystem::path data_directory = directory.get_path() / "data";
    std::atomic<bool> was_woken = false;
    EmbeddedServer server{data_directory, [this] { was_woken = true; }};

    /// Calls `update` only after a wake callback.
    EmbeddedServerStatus start_and_wait(const Address& bind_address = get_any_loopback_address()) {
        server.start(bind_address);
        wait_until([&] {
            return was_woken.exchange(false) && server.update() &&
                   server.get_status().phase != Phase::Starting;
        });
        return server.get_status();
    }
};

TEST_CASE_METHOD(EmbeddedServerFixture, "an embedded server restarts on its port immediately after a stop",
                 "[threads]") {
    const EmbeddedServerStatus first_status = start_and_wait();
    REQUIRE(first_status.phase == Phase::Running);
    server.stop();
    CHECK(server.get_status().phase == Phase::Stopped);
    CHECK(start_and_wait(first_status.local_address) == first_status);
}

TEST_CASE_METHOD(EmbeddedServerFixture, "an embedded server reports a typed start error, and can retry",
                 "[threads]") {
    using enum ServerError::Kind;
    const auto get_error_kind = [&] { return require_value(start_and_wait().error).kind; };
    SECTION("the port is in use") {
        const TestServer other_server(directory.get_path() / "other");
        const ServerError error = require_value(start_and_wait(other_server.get_address()).error);
        CHECK(error.kind == PortInUse);
    }
    SECTION("the data directory is in use") {
        const TestServer other_server(data_directory);
        CHECK(get_error_kind() == DirectoryInUse);
    }
    SECTION("the data directory is a file") {
        directory.write_file("data", "");
        CHECK(get_error_kind() == DirectoryUnusable);
        std::filesystem::remove(data_directory);
    }
    CHECK(server.get_status().phase == Phase::Failed);
    CHECK(start_and_wait().phase == Phase::Running);
}

}  // namespace
}  // namespace fivefold::net
