#pragma once

#include "game/storage/disk_writer.hpp"

namespace fivefold {

/// In English. Empty if there is no error.
inline std::string get_save_error_text(const DiskWriter& writer) {
    const auto error = writer.get_save_error();
    return error ? describe(*error).format_english() : "";
}

/// Flushes `writer` and returns its notices in English, one per line.
inline std::string take_notice_text(DiskWriter& writer) {
    writer.flush();
    std::string text;
    for (const StorageNotice& notice : writer.take_notices()) {
        text += describe(notice).format_english() + '\n';
    }
    return text;
}

}  // namespace fivefold
