#pragma once

#include <functional>
#include <memory>

#include "netcode/client/client.hpp"
#include "netcode/server/embedded_server.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::net {

inline Address get_any_loopback_address() {
    return {"127.0.0.1", 0};
}

/// Fails the test unless `condition` becomes true within 60 s.
void wait_until(const std::function<bool()>& condition);

/// Throws, which fails the test, if `value` is empty.
template <class T>
T require_value(const std::optional<T>& value) {
    if (!value) {
        throw std::logic_error("the value is missing");
    }
    return *value;
}

/// A client and its embedded server, as the application connects them. The getters update both first.
class TestClient {
public:
    explicit TestClient(std::filesystem::path profile_directory);

    void execute(const Command& command) { client_->execute(command); }
    /// Returns false if the profile has no running match.
    bool try_resume_match();
    /// Waits until the status is no longer `Connecting`.
    ConnectionStatus connect_to_server(const Address& server);
    /// Starts the embedded server on loopback, and waits until the client is online.
    Address host_server();
    void stop_hosting();
    /// Simulates exiting the program and starting it again.
    void restart_client();

    const OnlineState& get_state();
    bool has_status(ConnectionStatus status) { return get_state().status == status; }
    OnlineMatch get_match() { return require_value(get_state().match); }
    Game get_game() { return get_match().state.get_game(); }
    std::optional<MatchResult> get_result() { return get_match().state.get_result(); }
    std::vector<Address> get_known_servers() { return get_state(), client_->get_known_servers(); }
    EmbeddedServerStatus get_server_status() { return get_state(), server_->get_status(); }

    // In English. An error text is empty if there is no error.
    std::string get_connection_error_text();
    std::string get_command_error_text();
    std::string get_end_reason_text() { return describe_end_reason(get_match()).format_english(); }

    int started_match_count = 0;
    int finished_match_count = 0;

private:
    std::filesystem::path profile_directory_;
    DiskWriter writer_;
    std::unique_ptr<EmbeddedServer> server_;
    std::unique_ptr<Client> client_;
};

/// Two clients with separate profiles.
struct TwoClientFixture {
    TemporaryDirectory directory;
    TestClient ann{directory.get_path() / "ann"};
    TestClient bob{directory.get_path() / "bob"};

    /// Updates both clients while it waits.
    void wait_until(const std::function<bool()>& condition);
    void connect_to_server(const Address& server);
    void start_ranked_match();
    void wait_for_match();
    TestClient& get_client_by_color(Color color) {
        return ann.get_match().get_local_color() == color ? ann : bob;
    }
    /// Plays `moves`, in pos notation, and waits after each until both clients have it.
    void play_moves(std::string_view moves);
};

}  // namespace fivefold::net
