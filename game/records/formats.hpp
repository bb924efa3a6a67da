#pragma once

#include "game/records/game_record.hpp"

namespace fivefold {

/// The names are also the file extensions.
enum class RecordFormat : std::uint8_t { Sgf, Psq, Pos };

constexpr auto get_enum_names(RecordFormat /*tag*/) {
    return std::to_array<std::string_view>({"sgf", "psq", "pos"});
}

/// Detects the format and encoding of `bytes`. `default_size` applies if they state no board size.
RecordResult<ImportedRecord> parse_record(std::string_view bytes, int default_size = default_board_size);
std::string serialize_record(const GameRecord& record, RecordFormat format);
/// The formats in which a game of `board_size` round-trips, the default first.
std::vector<RecordFormat> get_supported_formats(int board_size);

/// Imports the main line of the first game. `default_size` applies if there is no SZ property.
RecordResult<ImportedRecord> parse_sgf(std::string_view text, int default_size);
/// Writes FF[4] and GM[4], in UTF-8.
std::string serialize_sgf(const GameRecord& record);

bool has_psq_header(std::string_view text);
/// Requires `has_psq_header(text)`.
RecordResult<ImportedRecord> parse_psq(std::string_view text);
/// Marks both players as humans, so that Piskvork starts no engine. Omits the date and the result.
std::string serialize_psq(const GameRecord& record);

}  // namespace fivefold
