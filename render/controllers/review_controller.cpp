#include "render/controllers/review_controller.hpp"

#include "game/records/formats.hpp"
#include "render/controllers/coach_views.hpp"
#include "render/controllers/notifier.hpp"

namespace fivefold::render {
namespace {

using ReviewMode = coach::ReviewSession::Mode;

constexpr int max_ply_count = max_board_size * max_board_size;

}  // namespace

ReviewController::ReviewController(Navigator& navigator, Notifier& notifier, GameRecord record,
                                   ReviewStart start, ThemeName theme, const WakeCallback& wake)
    : Controller(navigator),
      notifier_(notifier),
      record_(std::move(record)),
      theme_(theme),
      session_(record_.game, wake) {
    if (is_analysis_board()) {
        session_.start_exploring();
    } else if (start == ReviewStart::FirstMove) {
        session_.go_to_ply(1);
    }
}

std::string ReviewController::get_title() const {
    const coach::CoachMessage message = describe(session_, make_notation(record_.game, theme_));
    const MessageArguments arguments{{"title", message.title}, {"text", translate_text(message)}};
    if (is_analysis_board()) {
        return tr("Analysis board - {text}", arguments);
    }
    return session_.is_reviewing() ? tr("Reviewing: {title} - {text}", arguments)
                                   : tr("Review: {title} - {text}", arguments);
}

ReviewView ReviewController::get_view() const {
    const coach::Notation notation = make_notation(record_.game, theme_);
    const coach::CoachMessage message = describe(session_, notation);
    const coach::CriticalMove* critical = session_.get_critical_move();
    const ReviewMode mode = session_.get_mode();
    const Game& game = session_.get_displayed_game();
    ReviewView view{
        .scene = make_numbered_scene(game, mode == ReviewMode::Game ? 0 : session_.get_ply_index()),
        .color_to_place = critical != nullptr && mode == ReviewMode::Attempting ? critical->color
                                                                                : game.get_color_to_move(),
        .is_board_primary = mode == ReviewMode::Attempting || mode == ReviewMode::Exploring,
        .heading = is_analysis_board() ? tr("Analysis board") : tr("Review"),
        .comment = {message.title.translate(), translate_text(message)},
        .comment_tone = get_tone(message),
        .comment_actions = get_comment_actions(),
        .actions = get_actions(),
        .back_label = is_in_variation() ? tr("Back to the game") : tr("Close")};
    add_threat_marks(view.scene, session_.get_threat_marks());
    if (critical != nullptr && mode == ReviewMode::Game) {
        view.scene.last_move.reset();
        view.scene.marks.push_back({Mark::Kind::Mistake, critical->played_move});
    }
    if (!is_analysis_board()) {
        view.result = describe(record_.result, record_.game.get_move_count(),
                               get_display_names(record_.player_names, theme_))
                          .translate();
        view.chart = get_chart();
    }
    mode == ReviewMode::Exploring ? add_suggestions(view) : add_critical_moves(view);
    return view;
}

ReviewChart ReviewController::get_chart() const {
    const coach::Review& review = session_.get_review();
    ReviewChart chart{tr("{color}'s winning chances", {{"color", get_color_names(theme_)[Color::Black]}}),
                      review.win_probabilities,
                      {},
                      session_.get_ply_index(),
                      session_.is_reviewing() ? std::optional(review.progress) : std::nullopt};
    for (const coach::CriticalMove& critical : review.critical_moves) {
        chart.marked_plies.push_back(critical.move_number);
    }
    return chart;
}

void ReviewController::add_suggestions(ReviewView& view) const {
    for (const coach::Suggestion& suggestion : session_.get_suggestions()) {
        const std::string letter(1, static_cast<char>('a' + view.suggestions.size()));
        view.scene.marks.push_back({Mark::Kind::Suggestion, suggestion.get_move(), letter});
        view.suggestions.push_back({letter,
                                    coach::format_line(suggestion.line, record_.game.get_board_size()),
                                    describe(suggestion).translate()});
    }
    if (view.suggestions.empty() && session_.is_thinking()) {
        view.list_placeholder = tr("The engine is thinking…");
    }
}

void ReviewController::add_critical_moves(ReviewView& view) const {
    const coach::Review& review = session_.get_review();
    const coach::Notation notation = make_notation(record_.game, theme_);
    for (const coach::CriticalMove& critical : review.critical_moves) {
        if (&critical == session_.get_critical_move()) {
            view.current_critical_move_index = static_cast<int>(view.critical_moves.size());
        }
        view.critical_moves.push_back(
            {describe_heading(critical.move_number, critical.played_move, notation).translate(),
             describe(critical.kind).translate()});
    }
    if (view.critical_moves.empty()) {
        view.list_placeholder = session_.is_reviewing()
                                    ? tr("Reviewing, {percentage} done",
                                         {{"percentage", coach::describe_percentage(review.progress)}})
                                    : tr("No key moments");
    }
}

std::vector<Action> ReviewController::get_comment_actions() const {
    const auto make_action = [](const char* id, std::string label, ControllerCommand<> run,
                                std::optional<Command> shortcut = {}, Emphasis emphasis = Emphasis::Plain) {
        return Action{id, std::move(label), run, emphasis, true, shortcut, true};
    };
    const Action back =
        make_action("return_to_game", is_analysis_board() ? tr("Clear the board") : tr("Back to game"),
                    &ReviewController::return_to_game);
    const Action explore =
        make_action("explore", tr("Explore"), &ReviewController::start_exploring, Command::Hint);
    if (session_.get_mode() == ReviewMode::Exploring) {
        return {back};
    }
    if (session_.get_mode() != ReviewMode::Game) {
        return {session_.is_showing_better_move()
                    ? explore
                    : make_action("better_move", tr("Better move"), &ReviewController::show_better_move,
                                  Command::Hint),
                back};
    }
    if (session_.get_critical_move() != nullptr) {
        return {make_action("attempt", tr("Try it yourself"), &ReviewController::start_attempt, {},
                            Emphasis::Main),
                make_action("show_line", tr("Show the line"), &ReviewController::show_evidence_line)};
    }
    if (session_.is_reviewing()) {
        return {explore, make_action("stop_review", tr("Stop review"), &ReviewController::stop_review)};
    }
    return {explore};
}

ActionRows ReviewController::get_actions() const {
    const Game& game = session_.get_displayed_game();
    const bool has_stones = game.get_move_count() > 0;
    return {
        {{"first_ply", tr_context("step", "First"), &ReviewController::go_to_first_ply, Emphasis::Plain,
          has_stones},
         {"step_back", tr_context("step", "Back"), &ReviewController::step_back, Emphasis::Plain, has_stones},
         {"step_forward", tr_context("step", "Next"), &ReviewController::step_forward},
         {"last_ply", tr_context("step", "Last"), &ReviewController::go_to_last_ply}},
        {{"play_from_here", tr("Play from here"), &ReviewController::play_from_here, Emphasis::Plain,
          !game.is_over()},
         {"export", tr("Export"), &ReviewController::export_game, Emphasis::Plain,
          has_stones || !is_analysis_board()},
         {"close", tr("Close"), &ReviewController::request_close}}};
}

void ReviewController::request_close() {
    if (is_analysis_board() && session_.get_displayed_game().get_move_count() > 0) {
        navigator_.open_confirmation({tr("Close the analysis board?"),
                                      tr("Its stones are not kept. Export saves them as a file."),
                                      tr("Close the board"), [this] { close(); }});
    } else {
        close();
    }
}

void ReviewController::go_to_first_ply() {
    is_analysis_board() ? step_plies(-max_ply_count) : go_to_ply(0);
}

void ReviewController::go_to_last_ply() {
    is_analysis_board() ? step_plies(max_ply_count) : go_to_ply(max_ply_count);
}

void ReviewController::step_plies(int ply_offset) {
    // Stepping back past the start of a variation returns to the game, which an analysis board does not have.
    const int move_count = session_.get_displayed_game().get_move_count();
    session_.step_plies(is_analysis_board() ? std::max(ply_offset, -move_count) : ply_offset);
}

void ReviewController::return_to_game() {
    session_.return_to_game();
    if (is_analysis_board()) {
        session_.start_exploring();
    }
}

std::optional<GameRecord> ReviewController::get_exportable_record() const {
    if (!is_analysis_board()) {
        return record_;
    }
    const Game& game = session_.get_displayed_game();
    return game.get_moves().empty()
               ? std::nullopt
               : std::optional(GameRecord{.game = game, .result = get_board_result(game)});
}

void ReviewController::export_game() {
    if (const auto record = get_exportable_record()) {
        navigator_.open_export(*record);
    }
}

void ReviewController::copy_game() {
    if (const auto record = get_exportable_record()) {
        notifier_.copy_text(serialize_record(*record, RecordFormat::Sgf), tr("The game is copied."));
    } else {
        notifier_.show_notification(tr("There are no moves to copy."));
    }
}

}  // namespace fivefold::render
