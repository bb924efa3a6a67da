#include "netcode/protocol/messages.hpp"

#include <cassert>
#include <limits>
#include <stdexcept>
#include <tuple>

#include <nlohmann/json.hpp>

#include "game/base/enum_names.hpp"
#include "netcode/protocol/nickname.hpp"
#include "netcode/protocol/room_code.hpp"

namespace fivefold::net {
namespace {

using Json = nlohmann::json;
using std::make_tuple;
using std::pair;

constexpr int max_depth = 6;

/// In the order of the variant's alternatives.
constexpr auto get_type_names(const Request& /*tag*/) {
    return std::to_array<std::string_view>({"hello", "rename", "find_opponent", "create_room", "join_room",
                                            "seen", "move", "resign", "leave", "rematch"});
}

constexpr auto get_type_names(const Update& /*tag*/) {
    return std::to_array<std::string_view>({"activity", "move", "overview", "leaderboard", "refused"});
}

using EndReasonName = std::pair<EndReason, std::string_view>;

inline constexpr auto end_reason_names = std::to_array<EndReasonName>({{EndReason::WinningLine, "line"},
                                                                       {EndReason::FullBoard, "full_board"},
                                                                       {EndReason::Resignation, "resigned"},
                                                                       {EndReason::Forfeit, "left"},
                                                                       {EndReason::Timeout, "out_of_time"},
                                                                       {EndReason::Aborted, "called_off"}});

/// The wire name and member pointer of each field of `T`, shared by the encoder and the decoder.
template <class T>
inline constexpr auto fields = nullptr;

template <class T>
concept HasFields = !std::same_as<decltype(fields<T>), const std::nullptr_t>;

// clang-format off
template <> inline constexpr auto fields<Point> = make_tuple(pair("x", &Point::x), pair("y", &Point::y));
template <> inline constexpr auto fields<MatchRules> = make_tuple(
    pair("size", &MatchRules::game_config), pair("timed", &MatchRules::time_control));
template <> inline constexpr auto fields<Room> = make_tuple(
    pair("code", &Room::code), pair("rules", &Room::rules));
template <> inline constexpr auto fields<PlayerStats> = make_tuple(
    pair("streak", &PlayerStats::streak), pair("best_streak", &PlayerStats::best_streak),
    pair("wins", &PlayerStats::wins), pair("losses", &PlayerStats::losses),
    pair("draws", &PlayerStats::draws));
template <> inline constexpr auto fields<LeaderboardEntry> = make_tuple(
    pair("nickname", &LeaderboardEntry::nickname), pair("record", &LeaderboardEntry::stats),
    pair("place", &LeaderboardEntry::rank));
template <> inline constexpr auto fields<PlayerSlot> = make_tuple(
    pair("nickname", &PlayerSlot::nickname), pair("streak", &PlayerSlot::streak),
    pair("present", &PlayerSlot::is_present), pair("offers_rematch", &PlayerSlot::has_rematch_offer));
template <> inline constexpr auto fields<MatchResult> = make_tuple(
    pair("ending", &MatchResult::reason), pair("winner", &MatchResult::winner));
template <> inline constexpr auto fields<MatchSnapshot> = make_tuple(
    pair("id", &MatchSnapshot::id), pair("rules", &MatchSnapshot::rules),
    pair("ranked", &MatchSnapshot::is_ranked), pair("side", &MatchSnapshot::color),
    pair("seats", &MatchSnapshot::players), pair("moves", &MatchSnapshot::moves),
    pair("ms_left", &MatchSnapshot::remaining_time), pair("result", &MatchSnapshot::result));

template <> inline constexpr auto fields<Hello> = make_tuple(
    pair("key", &Hello::public_key), pair("proof", &Hello::signature), pair("nickname", &Hello::nickname),
    pair("match", &Hello::last_match_id), pair("window", &Hello::client_instance_id),
    pair("resuming", &Hello::is_resuming), pair("bot", &Hello::is_bot));
template <> inline constexpr auto fields<Rename> = make_tuple(pair("nickname", &Rename::nickname));
template <> inline constexpr auto fields<FindOpponent> = make_tuple();
template <> inline constexpr auto fields<CreateRoom> = make_tuple(pair("rules", &CreateRoom::rules));
template <> inline constexpr auto fields<JoinRoom> = make_tuple(pair("code", &JoinRoom::code));
template <> inline constexpr auto fields<MatchAck> = make_tuple(pair("match", &MatchAck::match_id));
template <> inline constexpr auto fields<Move> = make_tuple(
    pair("match", &Move::match_id), pair("number", &Move::index), pair("point", &Move::point));
template <> inline constexpr auto fields<Resign> = make_tuple(pair("match", &Resign::match_id));
template <> inline constexpr auto fields<Leave> = make_tuple(pair("match", &Leave::match_id));
template <> inline constexpr auto fields<Rematch> = make_tuple(pair("match", &Rematch::match_id));

template <> inline constexpr auto fields<PlayerStateSnapshot> = make_tuple(
    pair("searching", &PlayerStateSnapshot::is_searching), pair("room", &PlayerStateSnapshot::room),
    pair("match", &PlayerStateSnapshot::match));
template <> inline constexpr auto fields<LobbyOverview> = make_tuple(
    pair("online", &LobbyOverview::online_count), pair("playing", &LobbyOverview::playing_count),
    pair("me", &LobbyOverview::player));
template <> inline constexpr auto fields<Leaderboard> = make_tuple(pair("rows", &Leaderboard::entries));
template <> inline constexpr auto fields<Rejection> = make_tuple(pair("reason", &Rejection::reason));
// clang-format on

void require(bool condition, const char* error_message) {
    if (!condition) {
        throw std::invalid_argument(error_message);
    }
}

template <class Enum>
Enum require_enumerator(std::optional<Enum> parsed) {
    require(parsed.has_value(), "an enumerator name is unknown");
    return parsed.value_or(Enum{});
}

// Range checks, applied after a value has been decoded.
bool is_valid(const auto& /*value*/) {
    return true;
}
bool is_valid(const Point& point) {
    return is_on_board(point, max_board_size);
}
bool is_valid(const MatchRules& rules) {
    return is_valid_board_size(rules.game_config.board_size);
}
bool is_valid(const Room& room) {
    return normalize_room_code(room.code) == room.code;
}
bool is_valid(const LeaderboardEntry& entry) {
    return is_safe_to_display(entry.nickname);
}
bool is_valid(const PlayerSlot& slot) {
    return is_safe_to_display(slot.nickname);
}
bool is_valid(const MatchResult& result) {
    return result.winner.has_value() ==
           (result.reason != EndReason::FullBoard && result.reason != EndReason::Aborted);
}
bool is_valid(const MatchSnapshot& match) {
    return match.id != 0;
}
bool is_valid(const PlayerStateSnapshot& snapshot) {
    return int{snapshot.is_searching} + int{snapshot.room.has_value()} + int{snapshot.match.has_value()} <= 1;
}
bool is_valid(const Leaderboard& leaderboard) {
    return leaderboard.entries.size() <= max_leaderboard_entries;
}

template <class T, template <class...> class Template>
constexpr bool is_specialization_of = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_specialization_of<Template<Arguments...>, Template> = true;

template <class T>
Json write_value(const T& value) {
    if constexpr (HasFields<T>) {
        Json object = Json::object();
        std::apply(
            [&](auto... field) { (object.emplace(field.first, write_value(value.*field.second)), ...); },
            fields<T>);
        return object;
    } else if constexpr (is_specialization_of<T, std::optional>) {
        return value ? write_value(*value) : Json();
    } else if constexpr (is_specialization_of<T, std::vector>) {
        Json array = Json::array();
        for (const auto& element : value) {
            array.push_back(write_value(element));
        }
        return array;
    } else if constexpr (is_specialization_of<T, EnumPair>) {
        return Json::array({write_value(value[Color::Black]), write_value(value[Color::White])});
    } else if constexpr (std::same_as<T, GameConfig>) {
        return value.board_size;
    } else if constexpr (std::same_as<T, TimeControl>) {
        return value.is_timed();
    } else if constexpr (std::same_as<T, EndReason>) {
        return get_wire_name(value);
    } else if constexpr (std::is_enum_v<T>) {
        return get_enum_name(value);
    } else if constexpr (std::same_as<T, Milliseconds>) {
        return value.count();
    } else {
        return value;
    }
}

/// Stricter than nlohmann's conversions, which wrap an out-of-range number and truncate a fraction.
template <class T>
void read_value(const Json& json, T& value) {
    if constexpr (HasFields<T>) {
        require(json.is_object(), "an object is expected");
        std::apply([&](auto... field) { (read_value(json.at(field.first), value.*field.second), ...); },
                   fields<T>);
        require(is_valid(value), "a value is out of range");
    } else if constexpr (is_specialization_of<T, std::optional>) {
        if (!json.is_null()) {
            read_value(json, value.emplace(typename T::value_type{}));
        }
    } else if constexpr (is_specialization_of<T, std::vector>) {
        require(json.is_array(), "an array is expected");
        for (const Json& element : json) {
            read_value(element, value.emplace_back());
        }
    } else if constexpr (is_specialization_of<T, EnumPair>) {
        read_value(json.at(0), value[Color::Black]);
        read_value(json.at(1), value[Color::White]);
    } else if constexpr (std::same_as<T, GameConfig>) {
        read_value(json, value.board_size);
    } else if constexpr (std::same_as<T, TimeControl>) {
        value = make_time_control(json.get<bool>());
    } else if constexpr (std::same_as<T, EndReason>) {
        value = require_enumerator(parse_wire_end_reason(json.get_ref<const std::string&>()));
    } else if constexpr (std::is_enum_v<T>) {
        value = require_enumerator(parse_enum<T>(json.get_ref<const std::string&>()));
    } else if constexpr (std::same_as<T, Milliseconds>) {
        int count = 0;
        read_value(json, count);
        value = Milliseconds(count);
    } else if constexpr (std::signed_integral<T>) {
        constexpr std::uint64_t max_value = std::numeric_limits<T>::max();
        require(json.is_number_unsigned() && json.get<std::uint64_t>() <= max_value,
                "a non-negative integer is expected");
        json.get_to(value);
    } else {
        json.get_to(value);
    }
}

template <class Variant>
std::string encode_variant(const Variant& message) {
    Json json = std::visit([](const auto& body) { return write_value(body); }, message);
    json.emplace("type", get_type_names(message)[message.index()]);
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Variant, std::size_t index = 0>
Variant read_alternative(std::string_view type, const Json& json) {
    if constexpr (index == std::variant_size_v<Variant>) {
        throw std::invalid_argument("the type is unknown");
    } else {
        Variant message(std::in_place_index<index>);
        if (type != get_type_names(message)[index]) {
            return read_alternative<Variant, index + 1>(type, json);
        }
        read_value(json, std::get<index>(message));
        return message;
    }
}

template <class Variant>
Result<Variant> decode_variant(std::string_view line, std::size_t max_bytes) try {
    require(line.size() <= max_bytes, "the line is too long");
    const Json json = Json::parse(line, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        require(depth <= max_depth, "it is nested too deeply");
        return true;
    });
    return read_alternative<Variant>(json.at("type").get_ref<const std::string&>(), json);
} catch (const std::invalid_argument& error) {
    return make_error(error.what());
} catch (const Json::exception&) {
    // The exception's text quotes the input, which must not reach a log or a screen.
    return make_error("it is not JSON of the expected shape");
}

}  // namespace

std::string_view get_wire_name(EndReason reason) {
    const auto entry = std::ranges::find(end_reason_names, reason, &EndReasonName::first);
    assert(entry != end_reason_names.end());
    return entry->second;
}

std::optional<EndReason> parse_wire_end_reason(std::string_view name) {
    const auto entry = std::ranges::find(end_reason_names, name, &EndReasonName::second);
    return entry == end_reason_names.end() ? std::nullopt : std::optional(entry->first);
}

std::string encode_message(const Request& request) {
    return encode_variant(request);
}

std::string encode_message(const Update& update) {
    return encode_variant(update);
}

Result<Request> decode_request(std::string_view line) {
    return decode_variant<Request>(line, max_request_bytes);
}

Result<Update> decode_update(std::string_view line) {
    return decode_variant<Update>(line, max_update_bytes);
}

}  // namespace fivefold::net
