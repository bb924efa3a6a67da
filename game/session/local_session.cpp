#include "game/session/local_session.hpp"

namespace fivefold {

GameRecord LocalMatch::to_record() const {
    constexpr auto level_names = std::to_array<std::string_view>({"Easy", "Medium", "Hard", "Master"});
    GameRecord record{get_game(), start_time, {}, state.get_result()};
    if (computer) {
        std::string difficulty_name(level_names[static_cast<std::size_t>(computer->level)]);
        difficulty_name += computer->level == Level::Master ? ' ' + std::to_string(computer->strength) : "";
        record.player_names[state.get_color(computer_player)] = "Computer (" + difficulty_name + ')';
        record.player_names[state.get_color(human_player)] = "You";
    }
    return record;
}

LocalSession::LocalSession(Profile& profile, GameLibrary& library)
    : profile_(profile), library_(library), match_(profile.unfinished->match.value_or(LocalMatch{})) {
    // Iterates over a copy, because archiving erases the entry.
    for (const LocalMatch& match : std::vector(profile.unfinished->unarchived)) {
        archive_match(match);
    }
}

Tally LocalSession::get_tally() const {
    const auto found = tallies_.find(match_.computer);
    return found == tallies_.end() ? Tally{} : found->second;
}

void LocalSession::start_match(LocalMatch match) {
    if (match_.is_in_progress()) {
        archive_match(match_);
    }
    match_ = std::move(match);
    is_new_best_ = false;
    save_match(match_);
}

void LocalSession::play_move(Point point) {
    const LocalMatch previous = match_;
    match_.state.make_move(point);
    save_match(previous);
    if (const auto result = match_.state.get_result()) {
        finish_match(*result);
    }
}

void LocalSession::undo_turn() {
    const LocalMatch previous = match_;
    match_.undo_turn();
    save_match(previous);
}

void LocalSession::mark_assisted() {
    if (!match_.was_assisted && !match_.state.is_over()) {
        const LocalMatch previous = match_;
        match_.was_assisted = true;
        save_match(previous);
    }
}

void LocalSession::save_match(const LocalMatch& previous) {
    profile_.unfinished.modify(
        [previous, current = match_](UnfinishedMatch& saved) { saved.replace_match(previous, current); });
}

void LocalSession::finish_match(MatchResult result) {
    Tally& tally = tallies_[match_.computer];
    ++(result.winner ? tally.win_counts[match_.state.get_player(*result.winner)] : tally.draw_count);

    if (match_.computer && match_.is_unassisted_win()) {
        const Game& game = match_.get_game();
        const WinRecord previous = profile_.wins->get_record(*match_.computer, game.get_board_size());
        is_new_best_ = previous.win_count > 0 && game.get_move_count() < previous.min_move_count;
    }
    archive_match(match_);
}

void LocalSession::archive_match(const LocalMatch& match) {
    const Game& game = match.get_game();
    const std::string game_id = make_snapshot_id(match.id, game);
    library_.put_game(game_id, match.to_record());
    std::vector prerequisites{library_.get_file()};
    if (match.computer && match.is_unassisted_win()) {
        profile_.wins.modify([game_id, difficulty = *match.computer, game](WinRecords& records) {
            records.add_win_once(game_id, difficulty, game.get_board_size(), game.get_move_count());
        });
        prerequisites.push_back(profile_.wins.get_file());
    }
    profile_.unfinished.modify([match](UnfinishedMatch& saved) { saved.remove_match(match); }, prerequisites);
}

}  // namespace fivefold
