#include "game/storage/game_library.hpp"

#include <algorithm>
#include <future>
#include <tuple>
#include <utility>

#include "game/records/pos_text.hpp"

namespace fivefold {
namespace {

bool is_newer(const StoredGame& left, const StoredGame& right) {
    return std::tie(left.date, left.id) > std::tie(right.date, right.id);
}

}  // namespace

GameLibrary::GameLibrary(DiskWriter& writer, const std::filesystem::path& profile_directory,
                         WakeCallback wake)
    : writer_(writer),
      journal_(std::make_shared<Journal>(profile_directory / "games.jsonl")),
      loader_(std::move(wake)) {
    reload();
}

void GameLibrary::put_game(std::string id, const GameRecord& record) {
    submit_change(
        {{std::move(id), record.date.value_or(Date()), record.player_names, record.game.get_board_size(),
          to_pos_text(record.game), is_finished(record.result) ? record.result : std::nullopt}});
}

void GameLibrary::remove_game(std::string id) {
    submit_change({.game = {.id = std::move(id)}, .is_deletion = true});
}

void GameLibrary::reload() {
    is_reload_queued_ = is_loading();
    if (is_reload_queued_) {
        return;
    }
    // The writer runs jobs in order, so each earlier change is then either in the file or in this copy.
    const auto buffered_changes = std::make_shared<std::promise<std::vector<LibraryChange>>>();
    loader_.submit(
        [this, changes = buffered_changes->get_future().share()](const std::stop_token& stop) {
            StorageNotices notices;
            GameList list{journal_->read_games(changes.get(), notices, stop)};
            writer_.report_notices(notices);
            if (!std::ranges::is_sorted(list.games, is_newer)) {
                std::ranges::sort(list.games, is_newer);
            }
            list.date_by_id.reserve(list.games.size());
            for (const StoredGame& game : list.games) {
                list.date_by_id.emplace(game.id, game.date);
            }
            return list;
        },
        [this](GameList list) { finish_load(std::move(list)); });
    writer_.submit_job([journal = journal_, buffered_changes] {
        buffered_changes->set_value(journal->get_buffered_changes());
    });
}

void GameLibrary::finish_load(GameList list) {
    list_ = std::move(list);
    for (const LibraryChange& change : std::exchange(changes_during_load_, {})) {
        apply_change(change);
    }
    if (is_reload_queued_) {
        reload();
    }
}

void GameLibrary::apply_change(const LibraryChange& change) {
    auto& [games, date_by_id] = list_;
    if (const auto date = date_by_id.find(change.game.id); date != date_by_id.end()) {
        const auto stored = std::ranges::lower_bound(games, StoredGame{date->first, date->second}, is_newer);
        if (!change.is_deletion && !change.game.can_replace(*stored)) {
            return;
        }
        games.erase(stored);
        date_by_id.erase(date);
    }
    if (!change.is_deletion) {
        games.insert(std::ranges::lower_bound(games, change.game, is_newer), change.game);
        date_by_id.emplace(change.game.id, change.game.date);
    }
}

void GameLibrary::submit_change(LibraryChange change) {
    apply_change(change);
    if (is_loading()) {
        changes_during_load_.push_back(change);
    }
    writer_.submit_save(journal_,
                        [journal = journal_, change = std::move(change)] { journal->buffer_change(change); });
}

}  // namespace fivefold
