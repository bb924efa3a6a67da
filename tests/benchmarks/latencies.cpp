#include <algorithm>
#include <ctime>
#include <list>

#include <fmt/core.h>

#include "game/records/pos_text.hpp"
#include "tests/benchmarks/benchmarks.hpp"
#include "tests/end_to_end/driver.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold::render {
namespace {

void measure_latency(std::string_view name, const std::function<void()>& operation) {
    const Time start_time = Clock::now();
    operation();
    fmt::print("  {:<52} {:7.1f} ms\n", name, get_elapsed_milliseconds(start_time));
}

void measure_screens() {
    struct Page {
        std::string_view id;
        std::string_view name;
    };
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {}, Driver::Display::Real);
    for (const Page page : std::initializer_list<Page>{{"help", "How to play"},
                                                       {"settings", "Settings"},
                                                       {"online", "Online"},
                                                       {"puzzles", "Puzzles"},
                                                       {"library", "My games"}}) {
        measure_latency(fmt::format("opening {}", page.name), [&] { driver.click(page.id); });
        driver.press_key(SDLK_ESCAPE);
    }
    driver.click("friend");
    measure_latency("opening a game", [&] { driver.click("start"); });
    measure_latency("placing a stone", [&] { driver.press_key(SDLK_RETURN); });
    const auto opening = parse_pos_moves("i9 g9 i7 i8 g8 j10", default_board_size);
    for (const Point point : opening.value()) {
        driver.click(driver.get_pixel_position(point));
    }
    measure_latency("a hint in a quiet position", [&] {
        driver.press_key(SDLK_h);
        driver.wait_for_title("Hint:");
    });
}

void measure_records() {
    const TemporaryDirectory profile;
    std::string journal;
    {
        DiskWriter writer;
        GameLibrary(writer, profile.get_path())
            .put_game("ID", {parse_pos_game("h8i9g9i7i8g8j10h9f10e11g10h10g11g12f11f12e12d13h12i13").value(),
                             Date{},
                             {{"Zoë", "小林"}}});
    }
    const std::string game_line = profile.read_file("games.jsonl");
    for (int i = 0; i < 10'000; ++i) {
        journal += std::string(game_line).replace(game_line.find("ID"), 2, std::to_string(i));
    }
    profile.write_file("games.jsonl", journal);
    std::string tree = "(;GM[4]SZ[15];B[hh](;W[ig];B[gg])";
    while (tree.size() < 10'000'000) {
        tree += "(;W[ii]C[Another way to answer.];B[gi];W[gg];B[ig])";
    }
    profile.write_file("large.sgf", tree + ')');

    Driver driver(profile.get_path(), {}, Driver::Display::Real);
    const GameLibrary& library = driver.get_model().library;
    driver.wait_until([&] { return !library.is_loading(); });
    measure_latency(fmt::format("opening My games with {} games", library.get_games().size()),
                    [&] { driver.click("library"); });
    driver.wait_until([&] { return !library.is_loading(); });
    measure_latency("jumping to the end of that list", [&] { driver.press_key(SDLK_END); });
    measure_latency("opening a review", [&] { driver.press_key(SDLK_RETURN); });
    measure_latency("finishing that review, of 20 moves", [&] { driver.wait_for_title("Review:"); });
    measure_latency("opening a 10 MB SGF file", [&] {
        driver.drop_file(profile.get_path() / "large.sgf");
        driver.wait_for_title("3. G9");
    });
}

/// Plays one ranked game, by resigning it.
struct LeaderboardClient {
    TemporaryDirectory profile;
    DiskWriter writer;
    OnlinePlay client{writer, profile.get_path(), [] {}};

    bool advance_ranked_game() {
        client.update(Clock::now());
        const net::OnlineState& state = client.get_state();
        if (!state.is_searching && !state.match) {
            client.execute(net::command::FindOpponent{});
        } else if (state.is_in_running_match() && state.match->can_move()) {
            state.match->state.get_game().get_move_count() < 2
                ? client.execute(net::command::PlayMove{{state.match->state.get_game().get_move_count(), 0}})
                : client.execute(net::command::Resign{});
        }
        return state.player.stats.has_played();
    }
};

void measure_online() {
    constexpr auto names =
        std::to_array<std::string_view>({"Zoë", "小林", "Дина", "Νίκος", "سلمى", "נועה", "민준", "さくら"});
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--opponent", "online"}, Driver::Display::Real);
    OnlinePlay& client = driver.get_model().online;
    measure_latency("hosting, up to the lobby", [&] {
        client.start_hosting({"127.0.0.1", 0});
        driver.wait_for_title("Online lobby");
    });
    const net::Address server = client.get_state().server;
    client.execute(net::command::Disconnect{});
    driver.run_frame();

    std::list<LeaderboardClient> entrants(net::max_leaderboard_entries);
    for (int i = 0; LeaderboardClient & entrant : entrants) {
        entrant.client.execute(net::command::SetNickname{fmt::format("{} {}", names[i % names.size()], i)});
        entrant.client.connect(server);
        ++i;
    }
    driver.wait_until([&] {
        return std::ranges::count_if(entrants, &LeaderboardClient::advance_ranked_game) ==
               net::max_leaderboard_entries;
    });
    entrants.clear();
    std::this_thread::sleep_for(std::chrono::seconds(3));  // Exceeds the leaderboard refresh interval.
    measure_latency("connecting, up to a leaderboard in eight scripts", [&] {
        client.connect(server);
        driver.wait_until(
            [&] { return client.get_state().leaderboard.size() == net::max_leaderboard_entries; });
        driver.wait_for_title("Online lobby");
    });
}

}  // namespace

void measure_latencies() {
    fmt::print("Waits at 1280×800\n");
    measure_screens();
    measure_records();
    measure_online();
}

void measure_idle_cpu() {
    constexpr std::chrono::seconds period{20};
    const TemporaryDirectory profile;
    Driver driver(profile.get_path(), {"--opponent", "friend"}, Driver::Display::Real);
    const VirtualGamepad pad(driver);
    const std::clock_t start_cpu_time = std::clock();
    driver.run_for(period);
    const double seconds = static_cast<double>(std::clock() - start_cpu_time) / CLOCKS_PER_SEC;
    fmt::print("At rest with a gamepad: {:.2f}% of a core\n",
               100 * seconds / static_cast<double>(period.count()));
}

}  // namespace fivefold::render
