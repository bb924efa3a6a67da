#include "game/storage/journal.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "game/platform/files.hpp"
#include "game/records/pos_text.hpp"
#include "game/records/text.hpp"

namespace fivefold {
namespace {

constexpr int format_version = 1;
constexpr std::int64_t max_unix_time = 253'402'300'799;  // The end of the year 9999.
constexpr char snapshot_separator = '#';
/// Indexed by `EndReason`.
constexpr auto finish_names = std::to_array<std::string_view>(
    {"line", "full_board", "resignation", "timeout", "forfeit", "declared", "unfinished"});

/// The line break comes first, so that a torn write cannot corrupt the next line.
std::string serialize_change(const LibraryChange& change) {
    const StoredGame& game = change.game;
    nlohmann::ordered_json json{{"version", format_version}, {"id", game.id}};
    if (change.is_deletion) {
        json["deleted"] = true;
    } else {
        json["date"] = game.date.time_since_epoch().count();
        json["first"] = game.player_names[Color::Black];
        json["second"] = game.player_names[Color::White];
        json["size"] = game.board_size;
        json["finish"] = get_finish_name(game.result);
        if (game.result && game.result->winner) {
            json["winner"] = get_enum_name(*game.result->winner);
        }
        json["moves"] = game.moves;
    }
    return '\n' + json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// A SAX parser for one line, which takes half the time of building a DOM.
class JournalLineParser final : public nlohmann::json::json_sax_t {
public:
    explicit JournalLineParser(std::string_view line) : is_json_(nlohmann::json::sax_parse(line, this)) {}

    bool is_newer_version() const { return is_json_ && version_ > format_version; }
    bool is_valid() const {
        return is_json_ && version_ == format_version && has_id_ && !has_invalid_value_ &&
               (change_.is_deletion || (has_moves_ && is_valid_board_size(change_.game.board_size)));
    }
    LibraryChange take_change() {
        change_.game.result = is_finished(result_) ? std::optional(result_) : std::nullopt;
        return std::move(change_);
    }

    bool key(std::string& key) override {
        key_ = key;
        return true;
    }

    bool string(std::string& value) override {
        StoredGame& game = change_.game;
        if (key_ == "id") {
            game.id = value;
            has_id_ = true;
        } else if (key_ == "moves") {
            game.moves = value;
            has_moves_ = true;
        } else if (const auto color = parse_enum<Color>(key_)) {
            game.player_names[*color] = value;
        } else if (key_ == "finish") {
            const auto found = std::ranges::find(finish_names, value);
            result_.reason = static_cast<EndReason>(found - finish_names.begin());
            has_invalid_value_ |= found == finish_names.end();
        } else if (key_ == "winner") {
            result_.winner = parse_enum<Color>(value);
            has_invalid_value_ |= !result_.winner;
        }
        return true;
    }

    bool number_integer(std::int64_t value) override {
        if (key_ == "version") {
            version_ = value;
        } else if (key_ == "date") {
            change_.game.date = Date(std::chrono::seconds(value));
            has_invalid_value_ |= value < -max_unix_time || value > max_unix_time;
        } else if (key_ == "size") {
            change_.game.board_size = static_cast<int>(value);
        }
        return true;
    }

    bool boolean(bool value) override {
        change_.is_deletion |= key_ == "deleted" && value;
        return true;
    }

    bool number_unsigned(std::uint64_t value) override {
        return number_integer(static_cast<std::int64_t>(value));
    }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
    bool null() override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return ++depth_ <= max_json_depth; }
    bool end_object() override { return --depth_ >= 0; }
    bool start_array(std::size_t size) override { return start_object(size); }
    bool end_array() override { return end_object(); }
    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

private:
    std::string key_;
    LibraryChange change_{.game = {.board_size = 0}};
    MatchResult result_;
    std::int64_t version_ = 0;
    int depth_ = 0;
    bool has_id_ = false;
    bool has_moves_ = false;
    bool has_invalid_value_ = false;
    bool is_json_;  ///< Declared last, since its initializer writes the other members.
};

bool is_continuation(std::string_view earlier_moves, std::string_view later_moves) {
    // The next character must start a move: "h1" is not a prefix of the game "h10".
    return later_moves.size() > earlier_moves.size() && later_moves.starts_with(earlier_moves) &&
           later_moves[earlier_moves.size()] >= 'a';
}

/// The latest change for each id, and the statistics that decide compaction.
struct JournalContent {
    struct Entry {
        LibraryChange change;
        std::string_view line;
    };

    std::vector<Entry> entries;
    std::unordered_map<std::string, std::size_t> index_by_id;
    std::size_t replaced_count = 0;
    std::size_t deletion_count = 0;
    std::size_t corrupt_count = 0;
    std::size_t newer_version_count = 0;

    void add_change(LibraryChange change, std::string_view line) {
        deletion_count += change.is_deletion ? 1 : 0;
        const auto [found, is_new] = index_by_id.try_emplace(change.game.id, entries.size());
        if (is_new) {
            entries.push_back({std::move(change), line});
            return;
        }
        Entry& stored = entries[found->second];
        if (change.is_deletion || stored.change.is_deletion || change.game.can_replace(stored.change.game)) {
            stored = {std::move(change), line};
        }
        ++replaced_count;
    }

    /// Deletes each unfinished snapshot that another snapshot of the same match continues.
    void delete_continued_snapshots() {
        std::unordered_multimap<std::string_view, LibraryChange*> unfinished_by_match;
        for (Entry& entry : entries) {
            if (!entry.change.is_deletion && !entry.change.game.result) {
                unfinished_by_match.emplace(entry.change.game.get_match_id(), &entry.change);
            }
        }
        for (const Entry& later : entries) {
            const auto [begin, end] = unfinished_by_match.equal_range(later.change.game.get_match_id());
            for (auto earlier = begin; earlier != end; ++earlier) {
                if (is_continuation(earlier->second->game.moves, later.change.game.moves)) {
                    earlier->second->is_deletion = true;
                    ++deletion_count;
                }
            }
        }
    }

    void add_lines(std::string_view bytes, const std::stop_token& stop) {
        while (!bytes.empty() && !stop.stop_requested()) {
            const std::size_t length = std::min(bytes.find('\n'), bytes.size());
            const std::string_view line = text::trim_whitespace(bytes.substr(0, length));
            bytes.remove_prefix(std::min(length + 1, bytes.size()));
            if (line.empty()) {
                continue;
            }
            if (JournalLineParser parser(line); parser.is_valid()) {
                add_change(parser.take_change(), line);
            } else {
                ++(parser.is_newer_version() ? newer_version_count : corrupt_count);
            }
        }
    }

    bool should_compact() const {
        return corrupt_count > 0 || deletion_count > 0 || replaced_count > entries.size() / 4;
    }

    std::string serialize_compacted() const {
        std::string bytes;
        for (const Entry& entry : entries) {
            if (!entry.change.is_deletion) {
                bytes.append(1, '\n').append(entry.line);
            }
        }
        return bytes;
    }
};

/// Locks out appends, so that no partly written line is read.
FileResult<std::string> read_journal_bytes(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return "";
    }
    const auto lock = lock_directory(path.parent_path(), profile_lock_timeout);
    return read_file(path, max_journal_bytes);
}

/// `content` was parsed from `parsed_bytes` without the lock, so lines appended since are kept, and a file
/// rewritten since is not modified. A file with corrupt lines is backed up first.
void compact_journal(const std::filesystem::path& path, std::string_view parsed_bytes,
                     const JournalContent& content, StorageNotices& notices) {
    std::string compacted_bytes = content.serialize_compacted();
    const auto lock = lock_directory(path.parent_path(), profile_lock_timeout);
    const auto bytes = lock ? read_file(path, max_journal_bytes) : make_error(lock.error());
    if (!bytes || !bytes->starts_with(parsed_bytes)) {
        return;
    }
    if (content.corrupt_count > 0) {
        const std::filesystem::path backup_path = make_corrupt_file_path(path);
        const bool has_backup = write_file_atomically(backup_path, *bytes).has_value();
        notices.push_back({StorageNotice::Kind::LibraryCorrupt, path, {}, has_backup ? backup_path : path});
        if (!has_backup) {
            return;
        }
    }
    // On failure the uncompacted file remains, and has the same games.
    std::ignore = write_file_atomically(path, compacted_bytes.append(*bytes, parsed_bytes.size()));
}

}  // namespace

std::string make_snapshot_id(std::string_view match_id, const Game& game) {
    return fmt::format("{}{}{:x}", match_id, snapshot_separator, std::hash<std::string>()(to_pos_text(game)));
}

std::string_view get_finish_name(const std::optional<MatchResult>& result) {
    return finish_names[static_cast<std::size_t>(result ? result->reason : EndReason::Aborted)];
}

int StoredGame::get_move_count() const {
    return static_cast<int>(std::ranges::count_if(moves, [](char character) { return character >= 'a'; }));
}

std::string_view StoredGame::get_match_id() const {
    return std::string_view(id).substr(0, id.find(snapshot_separator));
}

Result<GameRecord, CorruptGameError> StoredGame::to_record() const {
    auto game = parse_pos_game(moves, board_size);
    if (!game) {
        return make_error(CorruptGameError{game.error()});
    }
    return GameRecord{std::move(*game), date, player_names, result};
}

SaveResult Journal::write_changes(StorageNotices& /*notices*/) {
    std::string lines;
    for (const LibraryChange& change : buffered_changes_) {
        lines += serialize_change(change);
    }
    const auto lock = lock_directory(path_.parent_path(), profile_lock_timeout);
    const FileResult<> stored = lock ? append_to_file(path_, lines) : make_error(lock.error());
    if (!stored) {
        return make_error(SaveError{path_, stored.error()});
    }
    buffered_changes_.clear();
    return {};
}

std::deque<StoredGame> Journal::read_games(const std::vector<LibraryChange>& buffered_changes,
                                           StorageNotices& notices, const std::stop_token& stop) const {
    JournalContent content;
    const auto bytes = read_journal_bytes(path_);
    if (bytes) {
        content.add_lines(*bytes, stop);
    } else {
        notices.push_back({StorageNotice::Kind::LibraryUnreadable, path_, bytes.error()});
    }
    if (stop.stop_requested()) {
        return {};
    }
    content.delete_continued_snapshots();
    if (content.newer_version_count > 0) {
        notices.push_back({StorageNotice::Kind::LibraryNewerVersion, path_});
    } else if (content.should_compact()) {
        compact_journal(path_, *bytes, content, notices);
    }
    for (const LibraryChange& change : buffered_changes) {
        content.add_change(change, {});
    }
    std::deque<StoredGame> games;
    for (JournalContent::Entry& entry : content.entries) {
        if (!entry.change.is_deletion) {
            games.push_front(std::move(entry.change.game));
        }
    }
    return games;
}

}  // namespace fivefold
