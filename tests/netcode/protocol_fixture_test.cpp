#include <sstream>

#include <fmt/core.h>

#include "game/base/enum_names.hpp"
#include "netcode/protocol/messages.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"

// The fixtures were encoded by Fivefold 0.1.0, whose clients and servers must keep working with this build.

namespace fivefold::net {
namespace {

/// An encoding holds every field, so a message that encodes as `expected` does is equal to it.
template <class Variant>
void check_wire_fixture(const char* fixture, const std::vector<Variant>& expected_messages,
                        Result<Variant> (*decode)(std::string_view)) {
    std::istringstream lines(read_fixture(fixture));
    std::string line;
    for (const Variant& expected : expected_messages) {
        REQUIRE(std::getline(lines, line));
        CAPTURE(line);
        CHECK(encode_message(expected) == line);
        CHECK(encode_message(decode(line).value()) == encode_message(expected));
    }
    CHECK_FALSE(std::getline(lines, line));
}

TEST_CASE("version 1 requests keep their encoding") {
    const std::vector<Request> requests{
        Hello{.public_key = "aa11",
              .signature = "bb22",
              .nickname = "Zoë",
              .last_match_id = 1799411996000001,
              .client_instance_id = 77,
              .is_resuming = true,
              .is_bot = false},
        Rename{.nickname = "小林"},
        FindOpponent{},
        CreateRoom{.rules = {.game_config = {9}, .time_control = {}}},
        JoinRoom{.code = "AFH 234"},
        MatchAck{.match_id = 11},
        Move{.match_id = 12, .index = 3, .point = {.x = 7, .y = 8}},
        Resign{.match_id = 13},
        Leave{.match_id = 14},
        Rematch{.match_id = 15},
    };
    check_wire_fixture("v1/protocol/requests.jsonl", requests, decode_request);
    CHECK(protocol_version == 1);
}

TEST_CASE("version 1 updates keep their encoding") {
    const LeaderboardEntry entry{.nickname = "Zoë",
                                 .stats = {.streak = 1, .best_streak = 2, .wins = 5, .losses = 4, .draws = 3},
                                 .rank = 6};
    const MatchSnapshot match{
        .id = 21,
        .rules = {.game_config = {15}, .time_control = standard_time_control},
        .is_ranked = true,
        .color = Color::White,
        .players =
            {{PlayerSlot{.nickname = "Ann", .streak = 2, .is_present = true, .has_rematch_offer = false},
              PlayerSlot{.nickname = "Bob", .streak = 0, .is_present = false, .has_rematch_offer = true}}},
        .moves = {{.x = 7, .y = 8}, {.x = 0, .y = 14}},
        .remaining_time = Milliseconds(61'500)};
    std::vector<Update> updates{
        PlayerStateSnapshot{.is_searching = true},
        PlayerStateSnapshot{.room =
                                Room{.code = "AFH 234",
                                     .rules = {.game_config = {19}, .time_control = standard_time_control}}},
        PlayerStateSnapshot{.match = match},
        Move{.match_id = 21, .index = 2, .point = {.x = 3, .y = 4}},
        LobbyOverview{.online_count = 9, .playing_count = 8, .player = entry},
        Leaderboard{.entries = {entry}},
    };
    for (const MatchResult& result :
         {MatchResult{EndReason::WinningLine, Color::Black}, MatchResult{EndReason::FullBoard},
          MatchResult{EndReason::Resignation, Color::White}, MatchResult{EndReason::Forfeit, Color::Black},
          MatchResult{EndReason::Timeout, Color::White}, MatchResult{EndReason::Aborted}}) {
        updates.emplace_back(PlayerStateSnapshot{
            .match =
                MatchSnapshot{.id = 22, .color = Color::Black, .players = match.players, .result = result}});
    }
    for (const RejectionReason reason :
         {RejectionReason::InvalidNickname, RejectionReason::NicknameTaken, RejectionReason::TooManyRenames,
          RejectionReason::InMatch, RejectionReason::IllegalMove, RejectionReason::RoomNotFound,
          RejectionReason::OwnRoom, RejectionReason::RoomOwnerOffline, RejectionReason::TooManyJoinAttempts,
          RejectionReason::RematchUnavailable}) {
        updates.emplace_back(Rejection{.reason = reason});
    }
    check_wire_fixture("v1/protocol/updates.jsonl", updates, decode_update);
}

TEST_CASE("version 1 disconnect codes keep their numbers") {
    std::string table;
    for (const DisconnectReason reason :
         {DisconnectReason::ConnectionLost, DisconnectReason::ClientTooOld, DisconnectReason::ServerTooOld,
          DisconnectReason::ServerFull, DisconnectReason::AddressLimitReached,
          DisconnectReason::TooManyConnections, DisconnectReason::TooManyNewPlayers, DisconnectReason::Banned,
          DisconnectReason::SessionReplaced, DisconnectReason::InvalidMessage,
          DisconnectReason::RateLimitExceeded, DisconnectReason::Stalled, DisconnectReason::ServerStopping,
          DisconnectReason::StorageFailed}) {
        table += fmt::format("{} {}\n", static_cast<int>(reason), get_enum_name(reason));
    }
    CHECK(table == read_fixture("v1/protocol/disconnect_codes.txt"));
}

}  // namespace
}  // namespace fivefold::net
