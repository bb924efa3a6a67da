#include <algorithm>
#include <ctime>
#include <deque>
#include <set>

#include <fmt/core.h>

#include "game/base/unicode.hpp"
#include "game/records/formats.hpp"
#include "game/records/sgf_syntax.hpp"
#include "game/records/text.hpp"

namespace fivefold {
namespace {

using text::npos;
constexpr PerColor<char> color_letters{{'B', 'W'}};

/// The letter after "B+" or "W+" in a result.
constexpr std::array<std::pair<EndReason, char>, 3> reason_letters{
    {{EndReason::Resignation, 'R'}, {EndReason::Timeout, 'T'}, {EndReason::Forfeit, 'F'}}};

std::optional<Point> parse_sgf_point(std::string_view letters) {
    const std::string lower = text::to_ascii_lower(text::trim_whitespace(letters));
    if (lower.size() != 2 || lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != npos) {
        return std::nullopt;
    }
    return Point{lower[0] - 'a', lower[1] - 'a'};
}

/// Reads the first three runs of digits, so "2024-04-25" and "2024年04月25日" are the same day.
std::optional<Date> parse_sgf_date(std::string_view value) {
    constexpr std::string_view digits = "0123456789";
    std::array<int, 3> parts{};
    for (int& part : parts) {
        value.remove_prefix(std::min(value.find_first_of(digits), value.size()));
        const std::string_view number = value.substr(0, value.find_first_not_of(digits));
        part = text::parse_int(number).value_or(0);
        value.remove_prefix(number.size());
    }
    const auto [year, month, day] = parts;
    if (year < 1900 || year > 9999 || month > 12 || day > 31 ||
        !(std::chrono::year(year) / month / day).ok()) {
        return std::nullopt;
    }
    std::tm noon{.tm_hour = 12, .tm_mday = day, .tm_mon = month - 1, .tm_year = year - 1900, .tm_isdst = -1};
    return Date(std::chrono::seconds(std::mktime(&noon)));
}

std::optional<MatchResult> parse_sgf_result(std::string_view value) {
    const std::string lower = text::to_ascii_lower(text::trim_whitespace(value));
    if (lower == "0" || lower == "draw") {
        return MatchResult{EndReason::Declared};
    }
    if (!lower.starts_with("b+") && !lower.starts_with("w+")) {
        return std::nullopt;
    }
    MatchResult result{EndReason::Declared, lower[0] == 'b' ? Color::Black : Color::White};
    for (const auto& [reason, letter] : reason_letters) {
        result.reason = lower[2] == letter - 'A' + 'a' ? reason : result.reason;
    }
    return result;
}

/// Converts the values of a main line to a record.
class SgfImporter {
public:
    SgfImporter(std::string_view text, std::vector<SgfValue> values)
        : text_(text), values_(std::move(values)) {}

    RecordResult<ImportedRecord> import_record(int default_size) {
        return read_size(default_size)
            .and_then([this] { return reject_go_properties(); })
            .and_then([this] { return read_stones(); })
            .and_then([this] { return reject_repeated_points(); })
            .and_then([this] { return import_moves(board_size_, moves_); })
            .map([this](ImportedRecord imported) { return add_metadata(std::move(imported)); });
    }

private:
    using Kind = RecordError::Kind;

    const SgfValue* find_property(std::string_view name) const {
        const auto found = std::find_if(values_.begin(), values_.end(),
                                        [name](const SgfValue& value) { return value.name == name; });
        return found == values_.end() ? nullptr : &*found;
    }

    std::string get_property_text(std::string_view name) const {
        const SgfValue* value = find_property(name);
        return value != nullptr ? value->get_unescaped_text() : "";
    }

    RecordResult<> reject_value(const SgfValue& value, Kind kind, Point point = {}) const {
        const int move_number = static_cast<int>(moves_.size()) + 1;
        return make_sgf_error({kind, {board_size_, std::nullopt, move_number, point}}, text_, value.offset);
    }

    RecordResult<> read_size(int default_size) {
        const SgfValue* value = find_property("SZ");
        if (value == nullptr || text::trim_whitespace(value->raw).empty()) {
            board_size_ = default_size;
            return {};
        }
        const std::size_t colon = value->raw.find(':');
        const auto width = text::parse_int(value->raw.substr(0, colon));
        if (!width || (colon != npos && text::parse_int(value->raw.substr(colon + 1)) != width)) {
            return reject_value(*value, Kind::SgfNotSquare);
        }
        board_size_ = *width;
        return is_valid_board_size(board_size_) ? RecordResult<>() : reject_value(*value, Kind::IllegalGame);
    }

    /// Accepts KM[0] and HA[0], which Go editors write into every game.
    RecordResult<> reject_go_properties() const {
        for (const auto& [name, kind] :
             {std::pair("KM", Kind::SgfKomi), std::pair("HA", Kind::SgfHandicap)}) {
            const SgfValue* value = find_property(name);
            if (value != nullptr && value->raw.find_first_of("123456789") != npos) {
                return reject_value(*value, kind);
            }
        }
        return {};
    }

    RecordResult<> read_stones() {
        for (const SgfValue& value : values_) {
            RecordResult<> result;
            if (value.name == "B" || value.name == "W") {
                result = convert_setup_to_moves().and_then([&] { return read_move(value); });
            } else if (value.name == "AB" || value.name == "AW") {
                result = read_setup(value);
            } else if (value.name == "AE" && (!moves_.empty() || last_setup_ != nullptr)) {
                result = reject_value(value, Kind::SgfStonesRemoved);
            }
            if (!result) {
                return result;
            }
        }
        return convert_setup_to_moves();
    }

    RecordResult<> read_move(const SgfValue& value) {
        const Color color = value.name == "B" ? Color::Black : Color::White;
        const auto point = parse_sgf_point(value.raw);
        if (text::trim_whitespace(value.raw).empty() || (point == Point{19, 19} && board_size_ < 20)) {
            return reject_value(value, Kind::SgfPass);
        }
        if (!point) {
            return reject_value(value, Kind::SgfInvalidMove);
        }
        first_color_ = moves_.empty() ? color : first_color_;
        if (color != get_color_to_move()) {
            return reject_value(value,
                                color == Color::Black ? Kind::SgfBlackOutOfTurn : Kind::SgfWhiteOutOfTurn);
        }
        moves_.push_back(*point);
        return {};
    }

    /// A value is a point, or a rectangle such as "aa:cc".
    RecordResult<> read_setup(const SgfValue& value) {
        const std::size_t colon = value.raw.find(':');
        const auto from = parse_sgf_point(value.raw.substr(0, colon));
        const auto to = colon == npos ? from : parse_sgf_point(value.raw.substr(colon + 1));
        if (!from || !to || !is_on_board(*from, board_size_) || !is_on_board(*to, board_size_)) {
            return reject_value(value, Kind::SgfSetupOffBoard);
        }
        for (int y = from->y; y <= to->y; ++y) {
            for (int x = from->x; x <= to->x; ++x) {
                if (!setup_points_.insert({x, y}).second) {
                    return reject_value(value, Kind::SgfSetupRepeated, {x, y});
                }
                pending_setup_stones_[value.name == "AB" ? Color::Black : Color::White].push_back({x, y});
            }
        }
        last_setup_ = &value;
        return {};
    }

    RecordResult<> convert_setup_to_moves() {
        const std::pair<int, int> stone_counts(pending_setup_stones_[Color::Black].size(),
                                               pending_setup_stones_[Color::White].size());
        while (!pending_setup_stones_[get_color_to_move()].empty()) {
            auto& stones = pending_setup_stones_[get_color_to_move()];
            moves_.push_back(stones.front());
            stones.pop_front();
        }
        if (pending_setup_stones_[get_opponent(get_color_to_move())].empty()) {
            return {};
        }
        return make_sgf_error({.kind = Kind::SgfSetupUnbalanced, .counts = stone_counts}, text_,
                              last_setup_->offset);
    }

    /// Skips the last move, which `import_moves` treats as a forfeit.
    RecordResult<> reject_repeated_points() const {
        std::set<Point> played;
        for (std::size_t index = 0; index + 1 < moves_.size(); ++index) {
            if (is_on_board(moves_[index], board_size_) && !played.insert(moves_[index]).second) {
                return make_error(
                    RecordError{Kind::SgfRepeatedPoint,
                                {board_size_, std::nullopt, static_cast<int>(index) + 1, moves_[index]}});
            }
        }
        return {};
    }

    Color get_color_to_move() const {
        return moves_.size() % 2 == 0 ? first_color_ : get_opponent(first_color_);
    }
    Color get_game_color(Color color) const { return color == first_color_ ? Color::Black : Color::White; }

    /// Programs that write UTF-8 often still declare the character set of their system.
    std::string get_player_name(std::string_view property) const {
        const std::string name = get_property_text(property);
        const std::string declared = find_property("CA") != nullptr ? get_property_text("CA") : "ISO-8859-1";
        return text::sanitize_name(
            convert_to_utf8(name, "UTF-8").value_or(convert_to_utf8(name, declared).value_or("")));
    }

    ImportedRecord add_metadata(ImportedRecord imported) const {
        GameRecord& record = imported.record;
        record.date = parse_sgf_date(get_property_text("DT"));
        record.player_names[get_game_color(Color::Black)] = get_player_name("PB");
        record.player_names[get_game_color(Color::White)] = get_player_name("PW");
        if (!record.result) {
            record.result = parse_sgf_result(get_property_text("RE"));
            if (auto& result = record.result; result && result->winner) {
                result->winner = get_game_color(*result->winner);
            }
        }
        if (first_color_ == Color::White) {
            imported.notices.push_back({ImportNotice::Kind::ColorsSwapped});
        }
        return imported;
    }

    std::string_view text_;
    std::vector<SgfValue> values_;
    int board_size_ = default_board_size;
    Color first_color_ = Color::Black;  ///< The colour that moves first in the file.
    std::vector<Point> moves_;
    PerColor<std::deque<Point>> pending_setup_stones_;
    std::set<Point> setup_points_;
    const SgfValue* last_setup_ = nullptr;
};

std::string escape_sgf_text(std::string_view value) {
    std::string text;
    for (const char character : value) {
        if (character == ']' || character == '\\') {
            text += '\\';
        }
        text += character;
    }
    return text;
}

std::string format_sgf_result(MatchResult result) {
    if (!result.winner) {
        return "0";
    }
    std::string value = {color_letters[*result.winner], '+'};
    for (const auto& [reason, letter] : reason_letters) {
        if (reason == result.reason) {
            value += letter;
        }
    }
    return value;
}

}  // namespace

RecordResult<ImportedRecord> parse_sgf(std::string_view text, int default_size) {
    return parse_sgf_main_line(text).and_then([&](std::vector<SgfValue> values) {
        return SgfImporter(text, std::move(values)).import_record(default_size);
    });
}

std::string serialize_sgf(const GameRecord& record) {
    constexpr std::size_t moves_per_line = 12;
    std::string text = fmt::format("(;FF[4]GM[4]CA[UTF-8]AP[Fivefold:{}]SZ[{}]", FIVEFOLD_VERSION,
                                   record.game.get_board_size());
    for (const Color color : all_colors) {
        if (const std::string name = text::sanitize_name(record.player_names[color]); !name.empty()) {
            text += fmt::format("P{}[{}]", color_letters[color], escape_sgf_text(name));
        }
    }
    if (record.date) {
        text += fmt::format("DT[{}]", format_date(*record.date));
    }
    if (record.result && is_finished(record.result)) {
        text += fmt::format("RE[{}]", format_sgf_result(*record.result));
    }
    for (std::size_t index = 0; const Point point : record.game.get_moves()) {
        text += fmt::format("{};{}[{:c}{:c}]", index % moves_per_line == 0 ? "\n" : "",
                            color_letters[get_color_at_ply(index)], 'a' + point.x, 'a' + point.y);
        ++index;
    }
    return text + ")\n";
}

}  // namespace fivefold
