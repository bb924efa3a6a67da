#pragma once

#include <set>

#include "game/records/pos_text.hpp"
#include "game/session/local_session.hpp"

namespace fivefold {

/// The storage and the local session of one game process.
struct GameInstance {
    explicit GameInstance(const std::filesystem::path& profile_directory) : profile(profile_directory) {}

    /// Returns after an attempt to save the moves.
    void play_moves(std::string_view pos) {
        const auto moves = parse_pos_moves(pos, session.get_match().get_game().get_board_size());
        for (const Point point : moves.value()) {
            session.play_move(point);
        }
        profile.writer.flush();
    }

    /// Each game of Continue and My games, such as "continue h8" or "unfinished h8i9".
    std::multiset<std::string> list_games() {
        library.reload();
        library.wait_until_loaded();
        std::multiset<std::string> games;
        for (const StoredGame& game : library.get_games()) {
            games.insert(std::string(get_finish_name(game.result)) + ' ' + game.moves);
        }
        if (const LocalMatch& match = session.get_match(); match.is_in_progress()) {
            games.insert("continue " + to_pos_text(match.get_game()));
        }
        return games;
    }

    int get_win_count() const { return profile.wins->get_record({}, default_board_size).win_count; }

    Profile profile;
    GameLibrary library{profile.writer, profile.profile_directory};
    LocalSession session{profile, library};
};

}  // namespace fivefold
