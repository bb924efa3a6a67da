#include "render/controllers/local_game_controller.hpp"

#include "engine/levels/async_engine.hpp"
#include "render/controllers/coach_views.hpp"
#include "render/controllers/navigator.hpp"

namespace fivefold::render {
namespace {

/// The computer's move is delayed by at least this much, so that the player sees it arrive.
constexpr Milliseconds min_computer_move_delay{350};

PlayerCard make_local_player_card(const LocalSession& session, PlayerIndex player, ThemeName theme) {
    const LocalMatch& match = session.get_match();
    const Color color = match.state.get_color(player);
    const std::string color_name = get_color_names(theme)[color];
    PlayerCard card{color,
                    color_name,
                    {},
                    std::to_string(session.get_tally().win_counts[player]),
                    match.state.is_turn_of(player) || match.state.get_outcome(player) == Outcome::Win};
    if (!match.computer) {
        card.detail = color == Color::Black ? tr("Moves first") : tr("Moves second");
    } else if (player == computer_player) {
        card.name = tr("Computer");
        card.detail = tr("{color}, {level}", {{"color", color_name}, {"level", describe(*match.computer)}});
    } else {
        card.name = tr("You");
        card.detail = color == Color::Black ? tr("{color}, moves first", {{"color", color_name}})
                                            : tr("{color}, moves second", {{"color", color_name}});
    }
    return card;
}

std::vector<LabeledText> make_local_statistics(const LocalSession& session, const WinRecords& records,
                                               const std::vector<PlayerCard>& players) {
    const LocalMatch& match = session.get_match();
    std::vector<LabeledText> statistics{
        {tr("Moves"), std::to_string(match.get_game().get_move_count())},
        {match.computer ? tr("Session, {level}", {{"level", describe(*match.computer)}}) : tr("Session"),
         // TRANSLATORS: A tally, such as "You 2, Computer 1, Draws 0".
         tr("{first} {first_wins}, {second} {second_wins}, Draws {draws}",
            {{"first", players[0].name},
             {"first_wins", players[0].counter},
             {"second", players[1].name},
             {"second_wins", players[1].counter},
             {"draws", session.get_tally().draw_count}})}};
    if (match.computer) {
        const WinRecord record = records.get_record(*match.computer, match.get_game().get_board_size());
        statistics.push_back({tr("Fewest moves in a win"),
                              record.win_count > 0 ? std::to_string(record.min_move_count) : tr("None yet")});
        statistics.push_back(
            {tr("Wins saved"), match.was_assisted && !match.state.is_over()
                                   ? tr("{wins} (this game won't count)", {{"wins", record.win_count}})
                                   : std::to_string(record.win_count)});
    }
    return statistics;
}

/// Between friends, every result but a draw is a win.
std::optional<Outcome> get_local_outcome(const LocalMatch& match) {
    const auto outcome = match.state.get_outcome(human_player);
    return !match.computer && outcome == Outcome::Loss ? Outcome::Win : outcome;
}

}  // namespace

LocalMatch make_computer_match(Game game, Difficulty difficulty, Color human_color) {
    return {
        .computer = difficulty,
        .state = MatchState(std::move(game), human_color == Color::Black ? human_player : computer_player)};
}

LocalGameController::LocalGameController(Navigator& navigator, Notifier& notifier, Profile& profile,
                                         LocalSession& session, engine::AsyncEngine& engine,
                                         std::uint64_t seed, WakeCallback wake)
    : PlayController(navigator, notifier),
      profile_(profile),
      session_(session),
      engine_(engine),
      random_(seed),
      hinter_(std::move(wake)) {
    handle_match_change();
}

PlayView LocalGameController::get_view() const {
    const LocalMatch& match = get_match();
    PlayView view{.scene = BoardScene::from_game(match.get_game()),
                  .is_over = match.state.is_over(),
                  .actions = get_actions(),
                  .back_label = tr("Menu")};
    if (match.is_human_turn()) {
        view.color_to_place = match.get_game().get_color_to_move();
    }
    for (const PlayerIndex player : all_players) {
        view.players.push_back(make_local_player_card(session_, player, profile_.settings->theme));
    }
    view.statistics = make_local_statistics(session_, *profile_.wins, view.players);
    add_threat_marks(view.scene, threat_marks_);
    add_status(view);
    return view;
}

void LocalGameController::add_status(PlayView& view) const {
    const LocalMatch& match = get_match();
    const Game& game = match.get_game();
    const ThemeName theme = profile_.settings->theme;
    const PerColor<std::string> color_names = get_color_names(theme);
    if (const auto winner = game.get_winner()) {
        const bool is_loss = get_local_outcome(match) == Outcome::Loss;
        view.headline = !match.computer ? tr("{color} wins", {{"color", color_names[*winner]}})
                        : is_loss       ? tr("Computer wins")
                                        : tr("You win");
        view.tone = is_loss ? Tone::Bad : Tone::Good;
        Message detail = describe_winning_lines(game);
        if (session_.is_new_best()) {
            detail = join_sentences(detail, Message("Your fastest win yet!"));
        } else if (match.computer && !is_loss && match.was_assisted) {
            detail = join_sentences(detail, Message("A win with help sets no record."));
        }
        view.detail = detail.translate();
    } else if (view.is_over) {
        view.headline = tr("Draw");
        view.detail = tr("The board is full, and neither side has five in a row.");
    } else {
        const Color color = game.get_color_to_move();
        view.headline = !match.computer            ? tr("{color} to move", {{"color", color_names[color]}})
                        : match.is_computer_turn() ? tr("Computer is thinking…")
                                                   : format_your_move(color, theme);
        view.detail = hinter_.is_thinking() ? tr("Looking for a hint…") : format_last_move(game, theme);
        if (const auto& hint = hinter_.get_hint()) {
            view.set_hint(hint->point);
            view.detail = tr("Hint: {hint}", {{"hint", describe(*hint, make_notation(game, theme))}});
        }
    }
}

ActionRows LocalGameController::get_actions() const {
    const LocalMatch& match = get_match();
    const Action new_game{"new_game", tr("New game"), &LocalGameController::request_new_game,
                          match.state.is_over() ? Emphasis::Main : Emphasis::Plain};
    const Action menu{"menu", tr("Menu"), &Controller::close};
    if (match.state.is_over()) {
        return {{new_game}, {{"review", tr("Review game"), &LocalGameController::review_game}, menu}};
    }
    return {{{"undo", tr("Undo"), &LocalGameController::undo_turn, Emphasis::Plain, match.can_undo(),
              Command::Undo},
             {"hint", tr("Hint"), &LocalGameController::request_hint, Emphasis::Plain, match.is_human_turn(),
              Command::Hint, true},
             {"threats", should_show_threats() ? tr("Hide threats") : tr("Show threats"),
              &LocalGameController::toggle_threats}},
            {new_game, menu}};
}

bool LocalGameController::should_computer_move() const {
    return get_match().is_computer_turn() && &navigator_.get_top() == this;
}

void LocalGameController::update(Time now) {
    now_ = now;
    if (should_computer_move()) {
        update_computer_move(now);
    }
    handle_match_change();
}

std::optional<Time> LocalGameController::get_next_update_time() const {
    if (!should_computer_move() || (earliest_move_time_ && *earliest_move_time_ <= now_)) {
        return std::nullopt;
    }
    return earliest_move_time_.value_or(now_);
}

void LocalGameController::update_computer_move(Time now) {
    if (!earliest_move_time_) {
        engine_.start_search(get_match().get_game(), get_match().computer.value_or(Difficulty{}), random_());
        earliest_move_time_ = now + min_computer_move_delay;
    } else if (const auto move = now >= *earliest_move_time_ ? engine_.take_move() : std::nullopt) {
        earliest_move_time_.reset();
        session_.play_move(*move);
    }
}

void LocalGameController::cancel_computer_move() {
    engine_.cancel_search();
    earliest_move_time_.reset();
}

bool LocalGameController::should_show_threats() const {
    return profile_.settings->should_show_threats && navigator_.is_coach_available();
}

void LocalGameController::handle_match_change() {
    const Game& game = get_match().get_game();
    hinter_.update(game);
    if (!should_show_threats() || game.is_over()) {
        marked_game_.reset();
        threat_marks_.clear();
    } else if (marked_game_ != game) {
        marked_game_ = game;
        threat_marks_ = coach::find_threat_marks(game);
    }
    if (!threat_marks_.empty()) {
        session_.mark_assisted();
    }
    const auto outcome = get_local_outcome(get_match());
    update_sounds(game.get_move_count(), outcome ? std::optional(get_outcome_sound(*outcome)) : std::nullopt);
}

bool LocalGameController::can_place_stone(Point point) const {
    return get_match().is_human_turn() && get_match().get_game().is_legal_move(point);
}

void LocalGameController::place_stone(Point point) {
    if (can_place_stone(point)) {
        session_.play_move(point);
        handle_match_change();
    }
}

void LocalGameController::undo_turn() {
    if (get_match().can_undo()) {
        cancel_computer_move();
        session_.undo_turn();
        handle_match_change();
    }
}

void LocalGameController::request_hint() {
    if (get_match().is_human_turn() && navigator_.check_coach_access()) {
        session_.mark_assisted();
        hinter_.request_hint(get_match().get_game());
    }
}

void LocalGameController::toggle_threats() {
    if (navigator_.check_coach_access()) {
        profile_.set_setting(&Settings::should_show_threats, !profile_.settings->should_show_threats);
        handle_match_change();
    }
}

void LocalGameController::request_new_game() {
    const LocalMatch& match = get_match();
    navigator_.open_new_local_game(
        {.computer = match.computer,
         .state = MatchState(Game(match.get_game().get_config()), match.state.get_player(Color::Black))});
}

void LocalGameController::review_game() {
    navigator_.open_review(get_match().to_record());
}

DialogView PlayFromHereController::get_view() const {
    auto choices =
        make_difficulty_choices(profile_.settings->get_difficulty(), &PlayFromHereController::select_level,
                                &PlayFromHereController::select_strength);
    choices.push_back(
        make_color_choice(color_, profile_.settings->theme, &PlayFromHereController::select_color));
    return {.heading = tr("Play from here"),
            .choices = choices,
            .note = tr("This game sets no record."),
            .actions = {{{"cancel", tr("Cancel"), &Controller::close},
                         {"start", tr("Start"), &PlayFromHereController::start_game, Emphasis::Main}}}};
}

void PlayFromHereController::start_game() {
    close();
    LocalMatch match = make_computer_match(game_, profile_.settings->get_difficulty(), color_);
    match.was_assisted = true;
    navigator_.open_new_local_game(match);
}

}  // namespace fivefold::render
