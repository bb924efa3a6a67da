#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "game/base/unicode.hpp"
#include "game/records/formats.hpp"
#include "game/records/text.hpp"

namespace fivefold {
namespace {

using text::npos;
constexpr std::string_view magic = "piskvorky";
/// Piskvork treats a name without this prefix as the path of an engine to run.
constexpr std::string_view human_prefix = "homo-";

/// `header` is such as "Piskvorky 15x15, 11:11, 0".
RecordResult<int> parse_board_size(std::string_view header) {
    const std::string sizes =
        text::to_ascii_lower(header.substr(magic.size(), header.find(',') - magic.size()));
    const std::size_t separator = sizes.find('x');
    const auto width = text::parse_int(std::string_view(sizes).substr(0, separator));
    const auto height = text::parse_int(std::string_view(sizes).substr(separator + 1));
    if (separator == npos || !width || !height) {
        return make_error(RecordError{RecordError::Kind::PsqMissingSize});
    }
    if (*width != *height) {
        return make_error(RecordError{.kind = RecordError::Kind::PsqNotSquare, .counts = {*width, *height}});
    }
    return *width;
}

/// `line` is "x,y,milliseconds" or "x,y", with coordinates from 1.
std::optional<Point> parse_move(std::string_view line) {
    const std::size_t comma = line.find(',');
    const std::string_view rest = line.substr(comma + 1);
    const auto x = text::parse_int(line.substr(0, comma));
    const auto y = text::parse_int(rest.substr(0, rest.find(',')));
    if (comma == npos || !x || !y) {
        return std::nullopt;
    }
    return Point{std::max(*x, 0) - 1, std::max(*y, 0) - 1};
}

/// An engine's name is its file name.
bool has_program_extension(std::string_view line) {
    const std::string lower = text::to_ascii_lower(line);
    return lower.ends_with(".zip") || lower.ends_with(".exe");
}

/// False for "-1" and for a league entry, such as "2,Freestyle1".
bool is_name_line(std::string_view line) {
    return has_program_extension(line) || !text::parse_int(line.substr(0, line.find(',')));
}

/// What follows `human_prefix` for a human who has no name.
std::string_view get_anonymous_suffix(Color color) {
    return color == Color::Black ? "1" : "2";
}

/// In a `header` such as "Piskvorky 15x15, 0:3, 0", the second field has each player's level, 0 for a human.
bool is_human_player(std::string_view header, Color color) {
    const std::size_t colon = header.find(':');
    if (colon == npos) {
        return false;
    }
    const std::size_t start = color == Color::Black ? header.rfind(',', colon) + 1 : colon + 1;
    return text::parse_int(header.substr(start, header.find_first_of(",:", start) - start)) == 0;
}

std::string parse_player_name(std::string_view line, std::string_view header, Color color) {
    // Version 0.1.0 wrote bare names under nonzero levels, and such a name may itself have the prefix.
    if (is_human_player(header, color) && line.starts_with(human_prefix)) {
        line.remove_prefix(human_prefix.size());
        line = line == get_anonymous_suffix(color) ? "" : line;
    } else if (has_program_extension(line)) {
        line.remove_suffix(4);
    }
    return text::sanitize_name(convert_to_utf8(line, "UTF-8").value_or(""));
}

/// A leading space, which reading trims, distinguishes a name that equals the anonymous suffix.
std::string format_name_line(std::string_view player_name, Color color) {
    const std::string name = text::sanitize_name(player_name);
    const std::string_view suffix = get_anonymous_suffix(color);
    return fmt::format("{}{}{}", human_prefix, name == suffix ? " " : "", name.empty() ? suffix : name);
}

/// The lines of a file after its header.
struct PsqBody {
    std::vector<Point> moves;
    std::vector<std::string_view> trailer_lines;
};

RecordResult<PsqBody> parse_body(std::span<const std::string_view> lines, int line_number) {
    PsqBody body;
    int trailer_line_number = 0;
    for (const std::string_view line : lines) {
        const auto move = has_program_extension(line) ? std::nullopt : parse_move(line);
        if (move && !body.trailer_lines.empty()) {
            return make_error(
                RecordError{.kind = RecordError::Kind::PsqInvalidMove, .line_number = trailer_line_number});
        }
        if (move) {
            body.moves.push_back(*move);
        } else if (!line.empty()) {
            trailer_line_number = body.trailer_lines.empty() ? line_number : trailer_line_number;
            body.trailer_lines.push_back(line);
        }
        ++line_number;
    }
    return body;
}

/// A complete file ends with a line break or has a trailer after the moves.
bool is_truncated_in_move(std::string_view text, const PsqBody& body) {
    if (text.ends_with('\n') || text.ends_with('\r') || body.trailer_lines.size() > 1) {
        return false;
    }
    return body.trailer_lines.empty() ||
           (body.trailer_lines[0] != "0" && body.trailer_lines[0].find_first_not_of("0123456789,") == npos);
}

/// The first illegal move ends a game, though a tournament manager may record further moves.
RecordResult<ImportedRecord> import_until_illegal_move(int board_size, std::span<const Point> moves) {
    std::set<Point> played;
    const auto illegal = std::find_if(moves.begin(), moves.end(), [&](Point point) {
        return !is_on_board(point, board_size) || !played.insert(point).second;
    });
    const auto end = illegal == moves.end() ? illegal : illegal + 1;
    RecordResult<ImportedRecord> imported = import_moves(board_size, {moves.begin(), end});
    if (imported && end != moves.end()) {
        imported->notices.push_back({ImportNotice::Kind::LaterMovesOmitted});
        imported->record.result = get_board_result(imported->record.game);
    }
    return imported;
}

}  // namespace

bool has_psq_header(std::string_view text) {
    return text::to_ascii_lower(text::trim_whitespace(text).substr(0, magic.size())) == magic;
}

RecordResult<ImportedRecord> parse_psq(std::string_view text) {
    if (text.size() > max_psq_bytes) {
        return make_error(RecordError{RecordError::Kind::PsqTooLarge});
    }
    const std::vector<std::string_view> lines = text::split_lines(text);
    const auto header = std::find_if(lines.begin(), lines.end(), [](auto line) { return !line.empty(); });
    const RecordResult<int> board_size = parse_board_size(*header);
    const RecordResult<PsqBody> body =
        parse_body({header + 1, lines.end()}, static_cast<int>(header - lines.begin()) + 2);
    if (!board_size || !body) {
        return make_error(board_size ? body.error() : board_size.error());
    }
    RecordResult<ImportedRecord> imported = import_until_illegal_move(*board_size, body->moves);
    const bool is_over = imported && imported->record.game.is_over();
    if (!is_over && is_valid_board_size(*board_size) && is_truncated_in_move(text, *body)) {
        return make_error(RecordError{.kind = RecordError::Kind::PsqTruncated,
                                      .line_number = static_cast<int>(lines.size())});
    }
    if (imported && body->trailer_lines.empty() && !imported->record.result) {
        imported->notices.push_back({ImportNotice::Kind::PossiblyTruncated});
    }
    if (imported && body->trailer_lines.size() >= 2 && is_name_line(body->trailer_lines[0]) &&
        is_name_line(body->trailer_lines[1])) {
        imported->record.player_names = {{parse_player_name(body->trailer_lines[0], *header, Color::Black),
                                          parse_player_name(body->trailer_lines[1], *header, Color::White)}};
    }
    return imported;
}

std::string serialize_psq(const GameRecord& record) {
    const int board_size = record.game.get_board_size();
    std::string text = fmt::format("Piskvorky {0}x{0}, 0:0, 0\r\n", board_size);
    for (const Point point : record.game.get_moves()) {
        text += fmt::format("{},{},0\r\n", point.x + 1, point.y + 1);
    }
    if (record.player_names != PerColor<std::string>{}) {
        for (const Color color : all_colors) {
            text += format_name_line(record.player_names[color], color) + "\r\n";
        }
    }
    return text + "-1\r\n";
}

}  // namespace fivefold
