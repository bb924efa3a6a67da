#include <algorithm>
#include <csignal>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/netcode/test_client.hpp"
#include "tests/support/catch.hpp"

// The real programs, on loopback.

namespace fivefold::net {
namespace {

/// A child process whose output goes to a file. The destructor kills it.
class Process {
public:
    explicit Process(std::vector<std::string> arguments) {
        std::vector<char*> argv(arguments.size() + 1);
        std::ranges::transform(arguments, argv.begin(),
                               [](std::string& argument) { return argument.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        output_directory_.write_file("output", "");
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO,
                                         (output_directory_.get_path() / "output").c_str(), O_WRONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
        const int error = posix_spawn(&process_id_, argv[0], &actions, nullptr, argv.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        REQUIRE(error == 0);
    }
    ~Process() { send_signal_and_wait(SIGKILL); }

    std::string read_output() const { return output_directory_.read_file("output"); }
    bool has_printed(std::string_view text) const { return read_output().find(text) != std::string::npos; }

    /// The exit status, or -1 after a signal.
    int wait_for_exit() {
        int status = 0;
        waitpid(std::exchange(process_id_, 0), &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    int send_signal_and_wait(int signal) {
        return process_id_ != 0 && kill(process_id_, signal) == 0 ? wait_for_exit() : -1;
    }

    /// Writing past this size fails, as on a full disk.
    void set_file_size_limit(rlim_t bytes) const {
        const rlimit limit{bytes, RLIM_INFINITY};
        REQUIRE(prlimit(process_id_, RLIMIT_FSIZE, &limit, nullptr) == 0);
    }

private:
    TemporaryDirectory output_directory_;
    pid_t process_id_ = 0;
};

struct ServerProcessFixture : TwoClientFixture {
    std::unique_ptr<Process> server;
    Address address = get_any_loopback_address();

    std::string get_path(const char* name) const { return directory.get_path() / name; }

    std::vector<std::string> make_server_command(const char* data_directory, int port,
                                                 const char* max_players = "300") const {
        return {SERVER_PROGRAM,          "--bind",        address.host, "--port",
                std::to_string(port),    "--max-players", max_players,  "--data",
                get_path(data_directory)};
    }

    /// On the same port as before, if there was one.
    void start_server(const char* data_directory = "data", const char* max_players = "300") {
        server.reset();
        server = std::make_unique<Process>(make_server_command(data_directory, address.port, max_players));
        net::wait_until([&] { return server->has_printed("Running matches"); });
        const std::string output = server->read_output();
        address.port = std::stoi(output.substr(output.find("127.0.0.1:") + 10));
    }

    void wait_for_both(ConnectionStatus link) {
        wait_until([&] { return ann.has_status(link) && bob.has_status(link); });
    }

    std::vector<std::string> make_load_command(const char* seconds) const {
        return {TOOL_PROGRAM, "load",  "--server", address.to_string(), "--players", "8", "--think-ms", "5",
                "--seconds",  seconds, "--json"};
    }
};

std::string run_failing_command(std::vector<std::string> command) {
    Process process(std::move(command));
    CHECK(process.wait_for_exit() == 1);
    return process.read_output();
}

TEST_CASE_METHOD(ServerProcessFixture,
                 "a match resumes after the server is killed, and its result counts once") {
    start_server();
    connect_to_server(address);
    start_ranked_match();
    play_moves("e6 a1 f6 a2");
    server->send_signal_and_wait(SIGKILL);
    get_client_by_color(Color::Black).execute(command::PlayMove{parse_point("g6")});
    start_server();
    const Game game = parse_game("e6 a1 f6 a2 g6");
    wait_until([&] { return ann.get_game() == game && bob.get_game() == game; });
    play_moves("a3 h6 a4 i6");

    start_server();
    TestClient& winner = get_client_by_color(Color::Black);
    winner.restart_client();
    winner.connect_to_server(address);
    CHECK(winner.get_state().player.stats == PlayerStats{.streak = 1, .best_streak = 1, .wins = 1});
    CHECK(server->send_signal_and_wait(SIGTERM) == 0);
    CHECK(server->has_printed("Stopped"));
}

TEST_CASE_METHOD(ServerProcessFixture,
                 "client processes lose nothing when the server is killed during their matches") {
    start_server();
    Process load(make_load_command("1"));
    net::wait_until([&] { return server->has_printed("ended"); });
    start_server();
    CHECK(load.wait_for_exit() == 0);
    CHECK_FALSE(load.has_printed("lost a move"));
    CHECK_FALSE(load.has_printed("does not agree"));
    CHECK(load.has_printed("\"moves\""));
}

TEST_CASE_METHOD(ServerProcessFixture,
                 "a load run reports its statistics, and refuses a server that is in use") {
    start_server();
    Process load(make_load_command("1"));
    CHECK(load.wait_for_exit() == 0);
    CHECK(load.has_printed(R"("players": 8,)"));
    CHECK(load.has_printed(R"("errors": 0})"));
    CHECK_FALSE(load.has_printed(R"("moves": 0,)"));

    ann.connect_to_server(address);
    CHECK(ann.get_state().leaderboard.empty());
    CHECK_THAT(run_failing_command(make_load_command("1")), contains_text("Someone else is using"));
}

TEST_CASE_METHOD(ServerProcessFixture, "a second server on the same data or port refuses to start") {
    start_server();
    CHECK_THAT(run_failing_command(make_server_command("data", 0)),
               contains_text("another program is using"));
    CHECK_THAT(run_failing_command(make_server_command("other", address.port)),
               contains_text("in use by another server"));
    CHECK(ann.connect_to_server(address) == ConnectionStatus::Online);
}

TEST_CASE_METHOD(ServerProcessFixture, "a full server reports the reason") {
    start_server("data", "1");
    ann.connect_to_server(address);
    CHECK(bob.connect_to_server(address) == ConnectionStatus::Failed);
    CHECK(bob.get_connection_error_text() == "The server is full.");
}

TEST_CASE_METHOD(ServerProcessFixture, "a backup of a running server restores its key, stats and matches") {
    start_server();
    connect_to_server(address);
    start_ranked_match();
    bob.execute(command::Resign{});
    wait_until([&] { return ann.get_result() && bob.get_result(); });
    start_ranked_match();
    play_moves("h8 i9");
    const std::vector<std::string> backup{SERVER_PROGRAM, "backup", get_path("backup"), "--data",
                                          get_path("data")};
    const std::vector<std::string> restore{SERVER_PROGRAM, "restore", get_path("backup"), "--data",
                                           get_path("moved")};
    REQUIRE(Process(backup).wait_for_exit() == 0);
    REQUIRE(Process(restore).wait_for_exit() == 0);
    CHECK_THAT(run_failing_command(backup), contains_text("exists"));
    CHECK_THAT(run_failing_command(restore), contains_text("holds a server's data"));
    for (const char* file : {"backup", "data/server.db", "data/server.db-wal", "moved/server.db"}) {
        using std::filesystem::perms;
        CHECK(std::filesystem::status(get_path(file)).permissions() ==
              (perms::owner_read | perms::owner_write));
    }

    start_server("moved");
    ann.restart_client();
    REQUIRE(ann.connect_to_server(address) == ConnectionStatus::Online);
    CHECK(ann.get_state().player.stats.wins == 1);
    CHECK(ann.get_game() == parse_game("h8 i9"));

    REQUIRE(Process({SERVER_PROGRAM, "ban", ann.get_state().player.nickname, "--data", get_path("moved")})
                .wait_for_exit() == 0);
    wait_until([&] { return ann.has_status(ConnectionStatus::Failed); });
    CHECK_THAT(ann.get_connection_error_text(), contains_text("banned"));
}

TEST_CASE_METHOD(ServerProcessFixture, "a truncated or foreign database is rejected, and left unchanged") {
    start_server();
    server->send_signal_and_wait(SIGTERM);
    const std::string database = directory.read_file("data/server.db");
    for (const std::string& bytes : {std::string("notes"), database.substr(0, database.size() / 2)}) {
        directory.write_file("data/server.db", bytes);
        CHECK_THAT(run_failing_command(
                       {SERVER_PROGRAM, "restore", get_path("data/server.db"), "--data", get_path("new")}),
                   contains_text("server.db is damaged"));
        CHECK_THAT(run_failing_command(make_server_command("data", 0)),
                   contains_text("server.db is damaged"));
        CHECK_THAT(
            run_failing_command({SERVER_PROGRAM, "backup", get_path("backup"), "--data", get_path("data")}),
            contains_text("server.db is damaged"));
        CHECK(directory.read_file("data/server.db") == bytes);
    }
}

TEST_CASE_METHOD(ServerProcessFixture,
                 "on a storage failure the server reports it, confirms nothing, and recovers") {
    start_server();
    connect_to_server(address);
    start_ranked_match();
    play_moves("h8 i9");
    server->set_file_size_limit(1024);
    get_client_by_color(Color::Black).execute(command::PlayMove{parse_point("g7")});
    wait_for_both(ConnectionStatus::Reconnecting);
    CHECK_THAT(ann.get_connection_error_text(), contains_text("disk is full"));
    CHECK(ann.get_game() == parse_game("h8 i9"));
    CHECK(bob.get_game() == parse_game("h8 i9"));
    server->set_file_size_limit(RLIM_INFINITY);
    wait_until([&] { return server->has_printed("Storing works again"); });
    const Game game = parse_game("h8 i9 g7");
    wait_until([&] { return ann.get_game() == game && bob.get_game() == game; });
}

}  // namespace
}  // namespace fivefold::net
