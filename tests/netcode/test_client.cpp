#include "tests/netcode/test_client.hpp"

#include "tests/support/catch.hpp"

namespace fivefold::net {

void wait_until(const std::function<bool()>& condition) {
    const Time deadline = Clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (Clock::now() > deadline) {
            FAIL("wait_until timed out after 60 s");
        }
        std::this_thread::sleep_for(Milliseconds(1));
    }
}

TestClient::TestClient(std::filesystem::path profile_directory)
    : profile_directory_(std::move(profile_directory)) {
    restart_client();
}

const OnlineState& TestClient::get_state() {
    if (const auto bind_address = client_->take_embedded_server_request()) {
        server_->start(*bind_address);
    }
    server_->update();
    if (const EmbeddedServerStatus& status = server_->get_status(); status.error) {
        execute(command::NotifyServerFailed{describe(*status.error)});
    } else if (status.phase == EmbeddedServerStatus::Phase::Running) {
        execute(command::NotifyServerRunning{status.local_address, status.fingerprint});
    }
    const ClientEvents events = client_->update(Clock::now());
    started_match_count += static_cast<int>(events.has_match_started);
    finished_match_count += static_cast<int>(events.finished_matches.size());
    return client_->get_state();
}

std::string TestClient::get_connection_error_text() {
    const auto& error = get_state().connection_error;
    return error ? describe(*error).format_english() : "";
}

std::string TestClient::get_command_error_text() {
    const auto& error = get_state().command_error;
    return error ? describe(*error).format_english() : "";
}

bool TestClient::try_resume_match() {
    execute(command::ResumeMatch{});
    return client_->has_running_match();
}

ConnectionStatus TestClient::connect_to_server(const Address& server) {
    execute(command::Connect{server});
    wait_until([&] { return !has_status(ConnectionStatus::Connecting); });
    return get_state().status;
}

Address TestClient::host_server() {
    execute(command::ConnectToEmbeddedServer{get_any_loopback_address()});
    wait_until([&] { return has_status(ConnectionStatus::Online); });
    return get_server_status().lan_address;
}

void TestClient::stop_hosting() {
    execute(command::NotifyServerStopped{});
    server_->stop();
}

void TestClient::restart_client() {
    client_.reset();
    server_ = std::make_unique<EmbeddedServer>(profile_directory_ / "server", WakeCallback());
    writer_.flush();
    client_ = std::make_unique<Client>(writer_, profile_directory_, WakeCallback());
}

void TwoClientFixture::wait_until(const std::function<bool()>& condition) {
    net::wait_until([&] {
        ann.get_state();
        bob.get_state();
        return condition();
    });
}

void TwoClientFixture::connect_to_server(const Address& server) {
    REQUIRE(ann.connect_to_server(server) == ConnectionStatus::Online);
    REQUIRE(bob.connect_to_server(server) == ConnectionStatus::Online);
}

void TwoClientFixture::start_ranked_match() {
    ann.execute(command::FindOpponent{});
    bob.execute(command::FindOpponent{});
    wait_for_match();
}

void TwoClientFixture::wait_for_match() {
    wait_until(
        [&] { return ann.get_state().is_in_running_match() && bob.get_state().is_in_running_match(); });
}

void TwoClientFixture::play_moves(std::string_view moves) {
    const std::vector<Point> points = parse_pos_moves(moves, ann.get_game().get_board_size()).value();
    for (const Point point : points) {
        Game game = ann.get_game();
        get_client_by_color(game.get_color_to_move()).execute(command::PlayMove{point});
        game.make_move(point);
        wait_until([&] { return ann.get_game() == game && bob.get_game() == game; });
    }
}

}  // namespace fivefold::net
