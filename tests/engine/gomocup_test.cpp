#include <sstream>
#include <utility>

#include "engine/gomocup/gomocup_config.hpp"
#include "engine/gomocup/gomocup_session.hpp"
#include "engine/position/cell.hpp"
#include "game/platform/resources.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::engine {
namespace {

using Lines = std::vector<std::string>;

std::string run_commands(const std::string& commands) {
    std::istringstream input("INFO max_node 2000\r\n" + commands);
    std::ostringstream output;
    CommandReader reader(input);
    run_gomocup_session(reader, output, {Level::Master}, 1);
    return output.str();
}

/// Omits MESSAGE lines.
Lines get_replies(const std::string& commands) {
    std::istringstream output(run_commands(commands));
    Lines lines;
    for (std::string line; std::getline(output, line);) {
        if (!line.starts_with("MESSAGE ")) {
            lines.push_back(line);
        }
    }
    return lines;
}

/// The opponent has a four on the top row, which only 4,0 blocks.
const std::string opponent_four_board = "BOARD\r\n2,0,2\r\n0,0,2\r\n9,9,1\r\n3,0,2\r\n1,0,2\r\nDONE\r\n";

GomocupConfig make_config(std::initializer_list<std::pair<std::string, std::string>> settings) {
    GomocupConfig config;
    for (const auto& [key, value] : settings) {
        config.set_value(key, value);
    }
    return config;
}

TEST_CASE("A manager's handshake gets the expected replies") {
    const Lines replies = get_replies(
        "ABOUT\r\nSTART 20\r\nINFO timeout_match 180000\r\nINFO timeout_turn 30000\r\nINFO max_memory "
        "367001600\r\n"
        "INFO game_type 1\r\nINFO folder C:\\Program Files\\piskvork\r\nINFO rule 0\r\nINFO time_left "
        "179980\r\n"
        "BEGIN\r\nEND\r\nABOUT\r\n");
    REQUIRE(replies.size() == 3);
    CHECK_THAT(replies[0], contains_text("name=\"Fivefold\""));
    CHECK(replies[1] == "OK");
    CHECK(replies[2] == "10,10");
}

TEST_CASE("BOARD replaces the position, with stones in any order and number") {
    CHECK(get_replies("START 15\r\nBEGIN\r\n" + opponent_four_board + opponent_four_board) ==
          Lines{"OK", "7,7", "4,0", "4,0"});
    CHECK(get_replies("\nstart 15\n\nboard\n0, 0, 1\n 0,1,1 \n0,2,1\n0,3,1\ndone") == Lines{"OK", "0,4"});
    CHECK(get_replies("START 5\nBOARD\nDONE\n") == Lines{"OK", "2,2"});
}

TEST_CASE("TAKEBACK and RESTART remove stones") {
    CHECK(get_replies("START 15\r\n" + opponent_four_board +
                      "TAKEBACK 4,0\r\nTAKEBACK 3,0\r\nTURN 4,0\r\nRESTART\r\nBEGIN\r\n") ==
          Lines{"OK", "4,0", "OK", "OK", "3,0", "OK", "7,7"});
}

TEST_CASE("A searched move is reported with its depth, score and PV") {
    CHECK_THAT(run_commands("START 15\nTURN 7,7\n"),
               contains_text("MESSAGE depth ") && contains_text(" score ") && contains_text(" line "));
}

TEST_CASE("An invalid command gets an ERROR with the cause, and the session continues") {
    const auto [command, reason] = GENERATE(table<std::string, std::string>({
        {"START 4", "from 5 to 20"},
        {"START 21", "from 5 to 20"},
        {"START big", "board size"},
        {"RECTSTART 15,10", "square"},
        {"TURN 15,3", "off the 15x15 board"},
        {"TURN -1,0", "off the 15x15 board"},
        {"TURN 7,7", "already has a stone"},
        {"TURN 3", "expected x,y"},
        {"TURN 3,4,5", "expected x,y"},
        {"TURN 99999999999,1", "expected x,y"},
        {"TAKEBACK 1,1", "has no stone"},
        {"BOARD\n1,1,1\n1,1,2\n2,2,1\nDONE", "already has a stone"},
        {"BOARD\n1,1,3\nDONE", "1 or 2"},
        {"INFO rule 4\nTURN 1,1\nINFO rule 0", "only freestyle"},
        {"INFO timeout_turn soon\nTURN 1,1\nINFO timeout_turn 5000", "whole number"},
        {"INFO max_memory 1000\nTURN 1,1\nINFO max_memory 0", "at least"},
    }));
    const Lines replies = get_replies("START 15\nBEGIN\n" + command + "\nTAKEBACK 7,7\nBEGIN\n");
    REQUIRE(replies.size() == 5);
    CHECK(replies[2].starts_with("ERROR "));
    CHECK_THAT(replies[2], contains_text(reason));
    CHECK(replies[4] == "7,7");
}

TEST_CASE("Commands before START and unknown commands are rejected") {
    CHECK(get_replies("BEGIN\nSWAP2BOARD\n") ==
          Lines{"ERROR START must come first", "UNKNOWN command \"swap2board\""});
}

TEST_CASE("Search limits respect the INFO settings") {
    CHECK(make_config({}).get_search_limits().thread_count == 1);
    CHECK(make_config({{"thread_num", "2"}}).get_search_limits().thread_count ==
          std::min(2, get_core_count()));
    CHECK(make_config({{"timeout_turn", "100"}}).get_search_limits().max_time < Milliseconds(90));
    CHECK(make_config({{"timeout_turn", "0"}}).get_search_limits().max_time <= Milliseconds(1));
    CHECK(make_config({{"timeout_turn", "5000"}, {"timeout_match", "0"}}).get_search_limits().max_time >
          Milliseconds(4000));
    CHECK(make_config({{"timeout_turn", "30000"}, {"max_memory", "20000000"}}).get_table_bytes() <
          15'000'000);

    // A manager that never sends the time left, in a game that fills the largest board.
    GomocupConfig config = make_config({{"timeout_turn", "30000"}, {"timeout_match", "5000"}});
    Milliseconds elapsed_time{};
    for (int move = 0; move < cell_count / 2; ++move) {
        const Milliseconds time = config.get_search_limits().max_time.value();
        config.add_elapsed_time(time);
        elapsed_time += time;
    }
    CHECK(elapsed_time < Milliseconds(5000));
}

TEST_CASE("Threads are limited by the cores, the memory and the time") {
    CHECK(
        make_config({{"thread_num", "100000"}, {"timeout_turn", "30000"}}).get_search_limits().thread_count ==
        get_core_count());
    CHECK(make_config({{"thread_num", "64"}, {"max_memory", "20000000"}}).get_search_limits().thread_count ==
          1);
    CHECK(make_config({{"thread_num", "64"}, {"time_left", "100"}}).get_search_limits().thread_count == 1);
}

TEST_CASE("The default turn time applies only when no node or depth limit is set") {
    CHECK_FALSE(make_config({{"max_node", "5000000"}}).get_search_limits().max_time);
    CHECK_FALSE(make_config({{"max_depth", "20"}, {"timeout_match", "0"}}).get_search_limits().max_time);
    CHECK(make_config({{"max_node", "5000000"}, {"timeout_turn", "100"}})
              .get_search_limits()
              .max_time.has_value());
    CHECK(make_config({{"max_node", "5000000"}, {"time_left", "9000"}})
              .get_search_limits()
              .max_time.has_value());
    CHECK(make_config({{"max_node", "-1"}, {"max_depth", "225"}}).get_search_limits().max_time ==
          make_config({}).get_search_limits().max_time);
}

TEST_CASE("max_depth and max_node end the search") {
    CHECK_THAT(run_commands("INFO max_depth 2\nSTART 15\nTURN 7,7\n"), contains_text("MESSAGE depth 2 "));
    CHECK_THAT(run_commands("START 15\nTURN 7,7\nEND\n"), contains_text(" nodes 2000 "));
}

TEST_CASE("Piped commands beyond the reader's queue are all answered", "[threads]") {
    std::string commands = "START 15\n";
    for (int i = 0; i < 3000; ++i) {
        commands += "RESTART\n";
    }
    CHECK(get_replies(commands + "END\n").size() == 3001);
}

/// Delivers `first_batch`, and `second_batch` after a pause.
class PausingBuffer final : public std::stringbuf {
public:
    PausingBuffer(const std::string& first_batch, std::string second_batch)
        : std::stringbuf(first_batch, std::ios::in), second_batch_(std::move(second_batch)) {}

private:
    int_type underflow() override {
        if (gptr() == egptr() && !second_batch_.empty()) {
            std::this_thread::sleep_for(Milliseconds(100));
            str(std::exchange(second_batch_, {}));
        }
        return std::stringbuf::underflow();
    }

    std::string second_batch_;
};

TEST_CASE("END after a pause interrupts a search that has no practical limit", "[threads]") {
    PausingBuffer buffer("INFO timeout_turn 86400000\nINFO thread_num 2\nSTART 15\nTURN 7,7\n\n",
                         GENERATE("END\n", "INFO time_left 5\nRESTART\nEND\n"));
    std::istream input(&buffer);
    std::ostringstream output;
    CommandReader reader(input);
    run_gomocup_session(reader, output, {Level::Master}, 1);
    // On a loaded machine END can cancel START as well.
    CHECK(std::string_view("OK\n").starts_with(output.str()));
}

}  // namespace
}  // namespace fivefold::engine
