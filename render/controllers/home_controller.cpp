#include "render/controllers/home_controller.hpp"

#include "render/controllers/local_game_controller.hpp"
#include "render/controllers/messages.hpp"
#include "render/controllers/online_play.hpp"

namespace fivefold::render {
namespace {

HomeEntry make_continue_entry(const LocalMatch& match) {
    return {
        .id = "continue",
        .name = tr("Continue"),
        .note = describe(match).translate(),
        .start = {"continue_game", tr("Continue the game"), &HomeController::continue_game, Emphasis::Main},
        .heading = tr("Your unfinished game"),
        .preview = BoardScene::from_game(match.get_game())};
}

HomeEntry make_computer_entry(const Settings& settings) {
    auto choices = make_difficulty_choices(settings.get_difficulty(), &HomeController::select_level,
                                           &HomeController::select_strength);
    choices.push_back(make_board_size_choice(settings.board_size, &HomeController::select_board_size));
    choices.push_back(make_color_choice(settings.color, settings.theme, &HomeController::select_color));
    return {"computer",
            tr("Computer"),
            tr("Four levels"),
            {"start", tr("Start"), &HomeController::start_computer_game, Emphasis::Main},
            tr("Play the computer"),
            choices};
}

HomeEntry make_friend_entry(const Settings& settings) {
    return {.id = "friend",
            .name = tr("Friend"),
            .note = tr("Same screen"),
            .start = {"start", tr("Start"), &HomeController::start_friend_game, Emphasis::Main},
            .heading = tr("Play a friend"),
            .choices = {make_board_size_choice(settings.board_size, &HomeController::select_board_size)},
            .text = tr("Take turns on this screen. Share a mouse, a keyboard or a touch screen, or take a "
                       "gamepad each. {color} moves first.",
                       {{"color", get_color_names(settings.theme)[Color::Black]}}),
            .preview = BoardScene{Board(settings.board_size)}};
}

HomeEntry make_online_entry(bool is_hosting) {
    return {
        .id = "online",
        .name = tr("Online"),
        .note = is_hosting ? tr("You are hosting") : tr("Ranked or a private room"),
        .start = {"go_online", tr("Go online"), &HomeController::open_online, Emphasis::Main},
        .heading = tr("Play online"),
        .features = {
            {tr("Ranked games"),
             tr("Meet whoever is waiting, with 90 seconds a turn. Win in a row to climb the leaderboard.")},
            {tr("Private rooms"), tr("Give a friend a short code, and choose the board and the clock.")},
            {tr("Your own server"), tr("Connect to a friend's or a club's, or host one from this computer. "
                                       "There are no accounts.")}}};
}

HomeEntry make_puzzles_entry(const coach::PuzzleBook& book, ThemeName theme) {
    const std::vector<coach::Puzzle>& puzzles = book.get_puzzles();
    const coach::Puzzle& next = puzzles[book.find_next_unsolved(puzzles.size() - 1)];
    std::size_t solved_count = 0;
    for (const coach::PuzzleGrade& grade : book.get_grades()) {
        solved_count += grade.solved_count;
    }
    return {.id = "puzzles",
            .name = tr("Puzzles"),
            .note = tr_plural("{count} of {total} solved", "{count} of {total} solved", solved_count,
                              {{"total", puzzles.size()}}),
            .start = {"choose_puzzle", tr("Choose a puzzle"), &HomeController::open_puzzles, Emphasis::Main},
            .heading = tr("Find the forced win"),
            .text = tr_plural("Up next: {color} to win in {count} move.",
                              "Up next: {color} to win in {count} moves.", next.get_move_count(),
                              {{"color", get_color_names(theme)[next.game.get_color_to_move()]}}),
            .preview = BoardScene::from_game(next.game)};
}

HomeEntry make_library_entry() {
    return {
        .id = "library",
        .name = tr("My games"),
        .note = tr("Replay and review"),
        .start = {"open_library", tr("Open my games"), &HomeController::open_library, Emphasis::Main},
        .heading = tr("My games"),
        .features = {{tr("Every game is kept"), tr("Replay it, or export it to share.")},
                     {tr("Learn from a loss"),
                      tr("The coach shows the move that lost and why, and lets you look for a better one.")},
                     {tr("Games from elsewhere"),
                      tr("Drop an SGF or Piskvork file on this window, or paste moves such as h8i9g7.")}}};
}

}  // namespace

HomeView HomeController::get_view() const {
    const Settings& settings = *profile_.settings;
    HomeView view{.entries = {make_computer_entry(settings), make_friend_entry(settings),
                              make_online_entry(online_.get_server_status().is_active()),
                              make_puzzles_entry(puzzles_, settings.theme), make_library_entry()},
                  .default_entry_id = std::string(get_enum_name(settings.opponent)),
                  .actions = {{{"help", tr("How to play"), &HomeController::open_help},
                               {"settings", tr("Settings"), &HomeController::open_settings},
                               {"quit", tr("Quit"), &HomeController::request_quit}}}};
    if (const LocalMatch& match = session_.get_match(); match.is_in_progress()) {
        view.entries.insert(view.entries.begin(), make_continue_entry(match));
        view.unfinished_match_id = match.id;
    }
    return view;
}

void HomeController::start_game(Opponent opponent) {
    profile_.set_setting(&Settings::opponent, opponent);
    const Settings& settings = *profile_.settings;
    const Game game({settings.board_size});
    switch (opponent) {
        case Opponent::Computer:
            navigator_.open_new_local_game(
                make_computer_match(game, settings.get_difficulty(), settings.color));
            break;
        case Opponent::Friend: navigator_.open_new_local_game({.state = MatchState(game)}); break;
        case Opponent::Online: navigator_.open_online(); break;
    }
}

}  // namespace fivefold::render
