#include "game/records/formats.hpp"

#include <algorithm>

#include "game/base/unicode.hpp"
#include "game/records/pos_text.hpp"
#include "game/records/sgf_syntax.hpp"
#include "game/records/text.hpp"

namespace fivefold {
namespace {

RecordResult<ImportedRecord> parse_pos_record(std::string_view text, int board_size) {
    const auto moves = parse_pos_moves(text, board_size);
    if (!moves) {
        constexpr std::size_t first_move_bytes = 2;
        const bool starts_as_pos =
            parse_pos_moves(text::trim_whitespace(text).substr(0, first_move_bytes), board_size).has_value();
        return make_error(starts_as_pos ? moves.error() : RecordError{RecordError::Kind::UnknownFormat});
    }
    if (moves->empty()) {
        return make_error(RecordError{RecordError::Kind::Empty});
    }
    // A last move off the board is a forfeit, unless it is the only move.
    const auto last = moves->end() - (moves->size() > 1 ? 1 : 0);
    const auto off_board_move = std::find_if(
        moves->begin(), last, [board_size](Point point) { return !is_on_board(point, board_size); });
    if (off_board_move != last) {
        const int move_number = static_cast<int>(off_board_move - moves->begin()) + 1;
        return make_error(RecordError{RecordError::Kind::PosOffBoard,
                                      {.board_size = board_size, .move_number = move_number}});
    }
    return import_moves(board_size, *moves);
}

RecordResult<ImportedRecord> parse_record_text(std::string_view text, int default_size) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) {
        text.remove_prefix(byte_order_mark.size());
    }
    if (has_psq_header(text)) {
        return parse_psq(text);
    }
    return find_sgf_game(text) != std::string_view::npos ? parse_sgf(text, default_size)
                                                         : parse_pos_record(text, default_size);
}

}  // namespace

RecordResult<ImportedRecord> parse_record(std::string_view bytes, int default_size) {
    if (bytes.size() > max_record_bytes) {
        return make_error(RecordError{RecordError::Kind::TooLarge});
    }
    if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) {
        return parse_record_text(bytes, default_size);
    }
    const auto text = convert_to_utf8(bytes, "UTF-16");
    return text ? parse_record_text(*text, default_size)
                : make_error(RecordError{RecordError::Kind::InvalidUtf16});
}

std::string serialize_record(const GameRecord& record, RecordFormat format) {
    switch (format) {
        case RecordFormat::Sgf: return serialize_sgf(record);
        case RecordFormat::Psq: return serialize_psq(record);
        case RecordFormat::Pos: break;
    }
    return to_pos_text(record.game) + '\n';
}

std::vector<RecordFormat> get_supported_formats(int board_size) {
    std::vector formats{RecordFormat::Sgf, RecordFormat::Psq};
    if (board_size == default_board_size) {
        formats.push_back(RecordFormat::Pos);
    }
    return formats;
}

}  // namespace fivefold
