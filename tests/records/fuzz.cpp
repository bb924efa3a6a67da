#include <cstdint>
#include <cstdlib>

#include "game/records/formats.hpp"

// Every record that parses must round-trip through each supported format.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace fivefold;
    const auto imported = parse_record({reinterpret_cast<const char*>(data), size});
    if (!imported || imported->record.game.get_moves().empty()) {
        return 0;
    }
    const GameRecord& record = imported->record;
    for (const RecordFormat format : get_supported_formats(record.game.get_board_size())) {
        const auto reparsed = parse_record(serialize_record(record, format));
        if (!reparsed || !reparsed->notices.empty() || reparsed->record.game != record.game ||
            (format != RecordFormat::Pos && reparsed->record.player_names != record.player_names)) {
            std::abort();
        }
    }
    return 0;
}
