#include "game/session/profile.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "game/records/pos_text.hpp"

namespace fivefold {
namespace {

using nlohmann::json;

int parse_bounded_int(const json& value, int min_value, int max_value) {
    if (!value.is_number_integer() || value < min_value || value > max_value) {
        throw std::out_of_range("value is not an integer from min_value to max_value");
    }
    return value;
}

template <class Enum>
Enum parse_enum_value(const json& value) {
    return parse_enum<Enum>(value.get<std::string>()).value();
}

int parse_board_size(const json& value) {
    return parse_bounded_int(value, min_board_size, max_board_size);
}

json serialize_difficulty(Difficulty difficulty) {
    return {{"level", get_enum_name(difficulty.level)}, {"strength", difficulty.strength}};
}

Difficulty parse_difficulty(const json& object) {
    return {parse_enum_value<Level>(object.at("level")),
            parse_bounded_int(object.at("strength"), 1, max_strength)};
}

json serialize_match(const LocalMatch& match) {
    json object = {{"id", match.id},
                   {"started", match.start_time.time_since_epoch().count()},
                   {"size", match.get_game().get_board_size()},
                   {"moves", to_pos_text(match.get_game())},
                   {"helped", match.was_assisted},
                   {"computer", nullptr}};
    if (match.computer) {
        object["computer"] = serialize_difficulty(*match.computer);
        object["computer"]["side"] = get_enum_name(match.state.get_color(computer_player));
    }
    return object;
}

LocalMatch parse_match(const json& object) {
    const json& computer = object.at("computer");
    const bool is_computer_black =
        !computer.is_null() && parse_enum_value<Color>(computer.at("side")) == Color::Black;
    const auto game =
        parse_pos_game(object.at("moves").get<std::string>(), parse_board_size(object.at("size")));
    return {.id = object.at("id"),
            .start_time = Date(std::chrono::seconds(object.at("started").get<std::uint32_t>())),
            .computer = computer.is_null() ? std::nullopt : std::optional(parse_difficulty(computer)),
            .state = MatchState(game.value(), is_computer_black ? computer_player : human_player),
            .was_assisted = object.at("helped")};
}

}  // namespace

WinRecord WinRecords::get_record(Difficulty difficulty, int board_size) const {
    const auto found = by_category.find({difficulty, board_size});
    return found == by_category.end() ? WinRecord{} : found->second;
}

void WinRecords::add_win(Difficulty difficulty, int board_size, int move_count) {
    WinRecord& record = by_category[{difficulty, board_size}];
    record.min_move_count = record.win_count == 0 ? move_count : std::min(record.min_move_count, move_count);
    ++record.win_count;
}

void WinRecords::add_win_once(const std::string& game_id, Difficulty difficulty, int board_size,
                              int move_count) {
    constexpr std::size_t max_id_count = 256;
    if (std::ranges::find(counted_game_ids, game_id) != counted_game_ids.end()) {
        return;
    }
    add_win(difficulty, board_size, move_count);
    counted_game_ids.push_back(game_id);
    if (counted_game_ids.size() > max_id_count) {
        counted_game_ids.erase(counted_game_ids.begin());
    }
}

void UnfinishedMatch::replace_match(const LocalMatch& previous, const LocalMatch& current) {
    remove_match(previous);
    remove_match(current);  // Another process may have reached the same state.
    if (current.state.is_over()) {
        unarchived.push_back(current);
    } else if (current.is_in_progress()) {
        if (match) {
            unarchived.push_back(std::move(*match));
        }
        match = current;
    }
}

void UnfinishedMatch::remove_match(const LocalMatch& removed) {
    std::erase(unarchived, removed);
    if (match != removed) {
        return;
    }
    match.reset();
    const auto latest =
        std::ranges::find_if(unarchived.rbegin(), unarchived.rend(), &LocalMatch::is_in_progress);
    if (latest != unarchived.rend()) {
        match = std::move(*latest);
        unarchived.erase(std::next(latest).base());
    }
}

void to_json(json& json, const Settings& settings) {
    json = {
        {"opponent", get_enum_name(settings.opponent)}, {"size", settings.board_size},
        {"level", get_enum_name(settings.level)},       {"master_strength", settings.master_strength},
        {"side", get_enum_name(settings.color)},        {"theme", get_enum_name(settings.theme)},
        {"sound", settings.is_sound_enabled},           {"reduced_motion", settings.is_motion_reduced},
        {"press_twice", settings.should_confirm_moves}, {"full_screen", settings.is_full_screen},
        {"show_threats", settings.should_show_threats}, {"window_width", settings.window.width},
        {"window_height", settings.window.height},      {"window_maximized", settings.window.is_maximized}};
}

void from_json(const json& json, Settings& settings) {
    // A missing setting keeps its default, so that adding one needs no new version.
    nlohmann::json merged = Settings{};
    merged.update(json);
    settings = {.opponent = parse_enum_value<Opponent>(merged["opponent"]),
                .board_size = parse_board_size(merged["size"]),
                .level = parse_enum_value<Level>(merged["level"]),
                .master_strength = parse_bounded_int(merged["master_strength"], 1, max_strength),
                .color = parse_enum_value<Color>(merged["side"]),
                .theme = parse_enum_value<ThemeName>(merged["theme"]),
                .is_sound_enabled = merged["sound"],
                .is_motion_reduced = merged["reduced_motion"],
                .should_confirm_moves = merged["press_twice"],
                .is_full_screen = merged["full_screen"],
                .should_show_threats = merged["show_threats"],
                .window = {parse_bounded_int(merged["window_width"], 0, std::numeric_limits<int>::max()),
                           parse_bounded_int(merged["window_height"], 0, std::numeric_limits<int>::max()),
                           merged["window_maximized"]}};
}

void to_json(json& json, const WinRecords& records) {
    json["counted_games"] = records.counted_game_ids;
    auto& rows = json["records"] = json::array();
    for (const auto& [key, record] : records.by_category) {
        rows.push_back(serialize_difficulty(key.first));
        rows.back().update(
            {{"size", key.second}, {"wins", record.win_count}, {"fewest_moves", record.min_move_count}});
    }
}

void from_json(const json& json, WinRecords& records) {
    records.counted_game_ids = json.value("counted_games", std::vector<std::string>());
    for (const auto& row : json.at("records").get_ref<const json::array_t&>()) {
        const int board_size = parse_board_size(row.at("size"));
        records.by_category[{parse_difficulty(row), board_size}] = {
            parse_bounded_int(row.at("wins"), 1, std::numeric_limits<int>::max() - 1),
            parse_bounded_int(row.at("fewest_moves"), 1, board_size * board_size)};
    }
}

void to_json(json& json, const UnfinishedMatch& unfinished) {
    json["match"] = unfinished.match ? serialize_match(*unfinished.match) : nlohmann::json();
    for (const LocalMatch& match : unfinished.unarchived) {
        json["unarchived"].push_back(serialize_match(match));
    }
}

void from_json(const json& json, UnfinishedMatch& unfinished) {
    if (const auto& object = json.at("match"); !object.is_null()) {
        LocalMatch match = parse_match(object);
        if (match.state.is_over()) {
            throw std::invalid_argument("the match to resume is over");
        }
        unfinished.match = std::move(match);
    }
    for (const auto& object : json.value("unarchived", json::array_t())) {
        unfinished.unarchived.push_back(parse_match(object));
    }
}

}  // namespace fivefold
