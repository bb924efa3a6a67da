#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "tests/netcode/simulation.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

using namespace std::chrono_literals;

/// Oracle for `PlayerStats`, from a history such as "WWLD".
PlayerStats compute_stats(const std::string& history) {
    int best_streak = 0;
    while (history.find(std::string(best_streak + 1, 'W')) != std::string::npos) {
        ++best_streak;
    }
    const auto count = [&](char letter) { return static_cast<int>(std::ranges::count(history, letter)); };
    const auto streak = static_cast<int>(history.size() - (history.find_last_not_of('W') + 1));
    return {streak, best_streak, count('W'), count('L'), count('D')};
}

bool is_ranked_above(const PlayerStats& left, const PlayerStats& right) {
    return std::tuple(left.best_streak, left.wins, right.losses) >
           std::tuple(right.best_streak, right.wins, left.losses);
}

/// Applies random commands and faults to a few players, and expected_stats the matches that they observe.
class LobbyModel {
public:
    explicit LobbyModel(unsigned seed) : simulation_({}, seed), random_(seed) {}

    void run_step() {
        if (simulation_.players.size() < 6 && (simulation_.players.empty() || roll_percent(1))) {
            add_player();
        }
        SimulatedPlayer& player = simulation_.players[random_() % simulation_.players.size()];
        if (player.connection_id == 0) {
            simulation_.connect_player(player);
        }
        send_random_command(player);
        if (roll_percent(70)) {
            simulation_.deliver_request(player);
        }
        inject_fault(player);
        if (roll_percent(70)) {
            simulation_.commit();
        }
        while (roll_percent(80) && simulation_.deliver_update(player)) {
            check_observed_match(player);
        }
    }

    /// Ends every match, and delivers all pending updates.
    void finish_all_matches() {
        for (int round = 0; round < 100; ++round) {
            for (SimulatedPlayer& player : simulation_.players) {
                if (player.connection_id == 0) {
                    simulation_.connect_player(player);
                }
                player.execute(command::CancelSearch{});
                player.execute(command::Resign{});
                simulation_.deliver_request(player);
                simulation_.commit();
                while (simulation_.deliver_update(player)) {
                    check_observed_match(player);
                }
            }
            simulation_.advance_clock(1s);
        }
    }

    void check_stats() {
        std::map<std::string, PlayerStats> expected_stats;
        for (const SimulatedPlayer& player : simulation_.players) {
            expected_stats[player.get_state().player.nickname] =
                compute_stats(get_outcome_history(player.get_state().player.nickname));
        }
        for (const SimulatedPlayer& player : simulation_.players) {
            const LeaderboardEntry& entry = player.get_state().player;
            const auto higher_ranked_count = std::ranges::count_if(expected_stats, [&](const auto& other) {
                return other.second.has_played() && is_ranked_above(other.second, entry.stats);
            });
            CHECK(entry.stats == expected_stats[entry.nickname]);
            CHECK(entry.rank == (entry.stats.has_played() ? higher_ranked_count + 1 : 0));
            CHECK(std::ranges::count(player.get_state().leaderboard, entry) == int{entry.stats.has_played()});
        }
        CHECK(observed_matches_.size() > 20);
        CHECK(simulation_.lobby->get_running_match_count() == 0);
    }

private:
    bool roll_percent(double percent) { return std::bernoulli_distribution(percent / 100)(random_); }

    void add_player() {
        const std::string name = fmt::format("Player {}", simulation_.players.size());
        simulation_.players.push_back({Session(name), name});
    }

    void send_random_command(SimulatedPlayer& player) {
        const OnlineState& state = player.get_state();
        const OnlineState& other_state =
            simulation_.players[random_() % simulation_.players.size()].get_state();
        if (roll_percent(2)) {
            roll_percent(50) ? player.execute(command::Leave{}) : player.execute(command::Resign{});
        } else if (state.match && state.match->can_move()) {
            const int row = state.match->get_local_color() == Color::Black ? 0 : 1;
            player.execute(
                command::PlayMove{{roll_percent(60) ? state.match->state.get_game().get_move_count() / 2
                                                    : static_cast<int>(random_() % 15),
                                   row}});
        } else if (state.is_searching && roll_percent(20)) {
            player.execute(command::CancelSearch{});
        } else if (other_state.room && roll_percent(30)) {
            player.execute(command::JoinRoom{other_state.room->code});
        } else if (state.match && !state.match->is_ranked && roll_percent(40)) {
            player.execute(command::Rematch{});
        } else if (roll_percent(15)) {
            roll_percent(85) ? player.execute(command::FindOpponent{})
                             : player.execute(command::CreateRoom{{}});
        }
    }

    void inject_fault(SimulatedPlayer& player) {
        if (roll_percent(0.15)) {
            simulation_.restart_server(Milliseconds(random_() % 200'000));
        } else if (roll_percent(2)) {
            simulation_.drop_connection(player);
        } else {
            simulation_.advance_clock(roll_percent(0.3) ? Milliseconds(random_() % 120'000) : 50ms);
        }
    }

    /// No move or result that any player observed may be reverted.
    void check_observed_match(const SimulatedPlayer& player) {
        REQUIRE(player.get_state().status != ConnectionStatus::Failed);
        if (!player.get_state().match) {
            return;
        }
        const OnlineMatch& match = player.get_match();
        OnlineMatch& previous =
            observed_matches_.try_emplace(player.session.get_match_id(), match).first->second;
        const auto& moves = match.state.get_game().get_moves();
        const auto common = std::ranges::mismatch(previous.state.get_game().get_moves(), moves);
        REQUIRE((common.in1 == previous.state.get_game().get_moves().end() || common.in2 == moves.end()));
        REQUIRE(match.get_local_player().nickname != match.get_remote_player().nickname);
        if (const auto result = match.state.get_result()) {
            REQUIRE(previous.state.get_result().value_or(*result) == *result);
            REQUIRE(moves.size() >= previous.state.get_game().get_moves().size());
        }
        if (!previous.state.get_result() && moves.size() >= previous.state.get_game().get_moves().size()) {
            previous = match;
        }
    }

    std::string get_outcome_history(const std::string& nickname) const {
        std::string history;
        for (const auto& [id, match] : observed_matches_) {
            const MatchResult result = require_value(match.state.get_result());
            for (const PlayerIndex player : all_players) {
                if (match.is_ranked && result.reason != EndReason::Aborted &&
                    match.players[player].nickname == nickname) {
                    history += !result.winner                                   ? 'D'
                               : result.winner == match.state.get_color(player) ? 'W'
                                                                                : 'L';
                }
            }
        }
        return history;
    }

    Simulation simulation_;
    std::mt19937 random_;
    std::map<MatchId, OnlineMatch> observed_matches_;
};

TEST_CASE("under random commands, disconnects and crashes, stats agree with the observed results") {
    const unsigned seed = GENERATE(range(1U, 7U));
    CAPTURE(seed);
    LobbyModel model(seed);
    for (int step = 0; step < 5000; ++step) {
        model.run_step();
    }
    model.finish_all_matches();
    model.check_stats();
}

}  // namespace
}  // namespace fivefold::net
