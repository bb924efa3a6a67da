#include <random>

#include "game/base/enum_names.hpp"
#include "netcode/protocol/address.hpp"
#include "netcode/protocol/messages.hpp"
#include "netcode/protocol/nickname.hpp"
#include "netcode/protocol/room_code.hpp"
#include "netcode/transport/rate_limiter.hpp"
#include "netcode/transport/signing_key.hpp"
#include "tests/support/catch.hpp"

namespace fivefold::net {
namespace {

template <class T, class Error>
std::string get_error_text(const Result<T, Error>& result) {
    if constexpr (std::same_as<Error, std::string>) {
        return result ? "" : result.error();
    } else {
        return result ? "" : describe(result.error()).format_english();
    }
}

std::string repeat_text(std::string_view text, int count) {
    std::string result;
    while (count-- > 0) {
        result += text;
    }
    return result;
}

TEST_CASE("parse_address accepts typed and pasted variants") {
    for (const char* input :
         {"play.example:4000", " Play.Example : 4000\n", "udp://play.example:4000/", "play.example 4000",
          "\"play.example.:4000\"", "ｐｌａｙ．example：４０００", "\uFEFFplay.example:4000."}) {
        CAPTURE(input);
        CHECK(parse_address(input) == Address{"play.example", 4000});
    }
    CHECK(parse_address("192.168.001.020") == Address{"192.168.1.20", default_port});
    CHECK(Address{"my-pc"}.to_string() == "my-pc");
    CHECK(Address{"my-pc", 9}.to_string() == "my-pc:9");
}

TEST_CASE("parse_address names the cause of an error") {
    CHECK_THAT(get_error_text(parse_address(" ")), contains_text("Type the server's name"));
    CHECK_THAT(get_error_text(parse_address(":4000")), contains_text("Type the server's name"));
    CHECK_THAT(get_error_text(parse_address("[::1]:4000")), contains_text("IPv6"));
    CHECK_THAT(get_error_text(parse_address("a;b")), contains_text("only the letters"));
    CHECK_THAT(get_error_text(parse_address(repeat_text("a", 400))), contains_text("too long"));
    for (const char* input : {"pc:0", "pc:65536", "pc:-1", "pc:4x", "my pc"}) {
        CHECK_THAT(get_error_text(parse_address(input)), contains_text("from 1 to 65535"));
    }
    for (const char* input : {"192.168.1", "192.168.1.256", "1.2..4", "1.2.3.4.5", "4000"}) {
        CHECK_THAT(get_error_text(parse_address(input)), contains_text("four numbers"));
    }
}

TEST_CASE("normalize_nickname accepts any script") {
    for (const std::string name : {"Zoë 100%s", "小林##x", "小林", "Дина", "လျှော်မေ", "می\u200Cخواهم", "हिन्दी",
                                   "a👩\u200D👩\u200D👧", "❤\uFE0F❤\uFE0F", "'); DROP--"}) {
        CHECK(normalize_nickname(name) == name);
        CHECK(is_safe_to_display(name));
    }
    CHECK(normalize_nickname(repeat_text("e\u0301", 20)) == repeat_text("é", 20));
    CHECK(normalize_nickname(" Quiet\u00A0\u3000 Heron\r\n") == "Quiet Heron");
    for (std::uint64_t random = 0; random < 1000; ++random) {
        REQUIRE(normalize_nickname(suggest_nickname(random)));
    }
}

TEST_CASE("normalize_nickname rejects invalid lengths, invisible characters and stray marks") {
    CHECK_THAT(get_error_text(normalize_nickname(" e\u0301 ")), contains_text("at least 2"));
    CHECK_THAT(get_error_text(normalize_nickname(repeat_text("a", 21))), contains_text("at most 20"));
    CHECK_THAT(get_error_text(normalize_nickname("ab\xFF")), contains_text("UTF-8"));
    CHECK_THAT(get_error_text(normalize_nickname("ab" + repeat_text("\u0301", 9))), contains_text("accents"));
    CHECK_THAT(get_error_text(normalize_nickname("\uFE0F \uFE0F")), contains_text("accents"));
    const std::string right_to_left_override{'\xE2', '\x80', '\xAE'};
    for (const std::string& invisible_character :
         std::vector<std::string>{"\n", "\x1B", std::string(1, '\0'), "\u200B", "\u200F", "\u3164", "\u2028",
                                  right_to_left_override}) {
        const std::string name = std::string("ab").insert(1, invisible_character);
        CHECK_THAT(get_error_text(normalize_nickname(name)), contains_text("invisible"));
        CHECK_FALSE(is_safe_to_display(name));
    }
}

TEST_CASE("nickname keys ignore case, width and joiners") {
    CHECK(get_nickname_key("ZOË") == get_nickname_key("zoe\u0308"));
    CHECK(get_nickname_key("ＭＩＲＡ") == get_nickname_key("mi\u200Dra"));
    CHECK(get_nickname_key("Zoë") != get_nickname_key("Zoe"));
}

TEST_CASE("a room code ignores case, spaces and dashes") {
    for (const char* input : {"KQ7 MX4", "kq7mx4", " k q 7 – m x 4\n", "ｋｑ７-ｍｘ４"}) {
        CHECK(normalize_room_code(input) == "KQ7 MX4");
    }
    CHECK_THAT(get_error_text(normalize_room_code("KQ7 MX")), contains_text("has 6"));
    CHECK_THAT(get_error_text(normalize_room_code("KQ7 MXo")), contains_text("“O”"));
    std::mt19937_64 random(1);
    for (int i = 0; i < 100; ++i) {
        const std::string code = make_room_code(random());
        REQUIRE(normalize_room_code(code) == code);
    }
}

TEST_CASE("a message is encoded as specified") {
    CHECK(encode_message(Request(Move{12, 0, {7, 8}})) ==
          R"({"match":12,"number":0,"point":{"x":7,"y":8},"type":"move"})");
    CHECK(get_enum_name(DisconnectReason::StorageFailed) == "storage_failed");
    CHECK(static_cast<int>(DisconnectReason::ClientTooOld) == 1);
    CHECK(static_cast<int>(DisconnectReason::ServerTooOld) == 2);
}

TEST_CASE("the largest updates fit the limit") {
    const std::string name = repeat_text("𠀀\u200D𠀀\u200D𠀀", 22);
    const int max_count = std::numeric_limits<int>::max();
    const Update leaderboard = Leaderboard{std::vector<LeaderboardEntry>(
        max_leaderboard_entries, {name, {max_count, max_count, max_count, max_count, max_count}, max_count})};
    const Update match =
        PlayerStateSnapshot{.match = MatchSnapshot{.id = 1,
                                                   .players = {{PlayerSlot{name}, PlayerSlot{name}}},
                                                   .moves = Board(max_board_size).get_points()}};
    for (const Update& update : {leaderboard, match}) {
        CHECK(encode_message(decode_update(encode_message(update)).value()) == encode_message(update));
    }
}

TEST_CASE("a malformed request is rejected") {
    for (const char* line :
         {"", "[]", "null", "{", R"({"type":7})", R"({"type":"shout"})", R"({"type":"resign"})",
          R"({"type":"resign","match":-1})", R"({"type":"resign","match":1.5})",
          R"({"type":"resign","match":1e400})", R"({"type":"resign","match":18446744073709551615})",
          R"({"type":"rename","nickname":3})",
          R"({"type":"move","match":1,"number":4294967296,"point":{"x":0,"y":0}})",
          R"({"type":"move","match":1,"number":0,"point":{"x":20,"y":0}})",
          R"({"type":"create_room","rules":{"size":21,"timed":true}})"}) {
        CAPTURE(line);
        CHECK_FALSE(decode_request(line));
    }
    CHECK_THAT(get_error_text(decode_request(repeat_text("[", 1000))), contains_text("nested"));
    CHECK_THAT(get_error_text(decode_request(encode_message(Rename{repeat_text("a", 3000)}))),
               contains_text("too long"));
}

TEST_CASE("an update with an invalid value is rejected") {
    const std::vector<Update> updates{
        LobbyOverview{.player = {"a\nb"}},
        Leaderboard{std::vector<LeaderboardEntry>(max_leaderboard_entries + 1, {"ab"})},
        PlayerStateSnapshot{.room = Room{"%s%n"}},
        PlayerStateSnapshot{.is_searching = true, .room = Room{"KQ7 MX4"}},
        PlayerStateSnapshot{.match = MatchSnapshot{.id = 1, .result = MatchResult{EndReason::Resignation}}}};
    for (const Update& update : updates) {
        CHECK_FALSE(decode_update(encode_message(update)));
    }
}

TEST_CASE("a player's key differs at each server, and a signature is valid for one message only") {
    const std::string secret = generate_secret();
    const SigningKey key = SigningKey::derive_for_server(secret, "here");
    const std::string other_server_key = SigningKey::derive_for_server(secret, "there").get_public_key();
    CHECK(key.get_public_key() == SigningKey::derive_for_server(secret, "here").get_public_key());
    CHECK(is_valid_signature(key.get_public_key(), "this", key.sign_message("this")));
    CHECK_FALSE(is_valid_signature(key.get_public_key(), "that", key.sign_message("this")));
    CHECK_FALSE(is_valid_signature(other_server_key, "this", key.sign_message("this")));
    CHECK_FALSE(is_valid_signature("zz", "this", ""));
}

TEST_CASE("every later version must derive the same key from a secret") {
    CHECK(SigningKey::derive_for_server(repeat_text("01", 32), "abcd").get_public_key() ==
          "07847ddce3382c223df8811be731c6499dd99df87135cda2265f75e1473e528b");
}

TEST_CASE("a rate limiter allows a burst of its capacity, and refills evenly") {
    RateLimiter limiter({3, std::chrono::seconds(3)});
    const Time start{};
    for (int i = 0; i < 3; ++i) {
        CHECK(limiter.try_consume_token(1, start));
    }
    CHECK_FALSE(limiter.try_consume_token(1, start + Milliseconds(999)));
    CHECK(limiter.try_consume_token(2, start));
    CHECK(limiter.try_consume_token(1, start + Milliseconds(1000)));
    CHECK_FALSE(limiter.has_token(1, start + Milliseconds(1000)));
}

}  // namespace
}  // namespace fivefold::net
