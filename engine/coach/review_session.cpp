#include "engine/coach/review_session.hpp"

namespace fivefold::coach {

ReviewSession::ReviewSession(Game game, const WakeCallback& wake)
    : game_(std::move(game)), review_runner_(wake), analysis_runner_(wake) {
    review_.win_probabilities.resize(game_.get_moves().size() + 1);
    review_runner_.submit([this](const TaskRunner::Context& context) {
        const auto post_review = [&](const Review& review, bool is_final = false) {
            context.post([this, review, is_final] {
                review_ = review;
                is_reviewing_ = !is_final;
                if (!has_navigated_) {
                    go_to_critical_move(0);
                }
            });
        };
        post_review(review_game(game_, review_stop_source_.get_token(), post_review), true);
    });
}

bool ReviewSession::update() {
    const bool has_analysis = analysis_runner_.deliver_results();
    return review_runner_.deliver_results() || has_analysis;
}

const CriticalMove* ReviewSession::get_critical_move() const {
    const auto found = std::ranges::find(review_.critical_moves, return_ply_, &CriticalMove::move_number);
    return found == review_.critical_moves.end() || mode_ == Mode::Exploring ? nullptr : &*found;
}

std::vector<ThreatMark> ReviewSession::get_threat_marks() const {
    const CriticalMove* move = get_critical_move();
    if (move == nullptr || mode_ != Mode::Game || !move->after.is_won_by(get_opponent(move->color))) {
        return {};
    }
    std::vector<ThreatMark> marks = find_threat_marks(displayed_game_);
    std::erase_if(marks, [&](const ThreatMark& mark) { return mark.color == move->color; });
    for (ThreatMark& mark : marks) {
        mark.points.clear();  // They would reveal the better move.
    }
    return marks;
}

bool ReviewSession::can_play(Point point) const {
    return is_awaiting_attempt() ? get_game_prefix(game_, ply_index_).is_legal_move(point)
                                 : displayed_game_.is_legal_move(point);
}

void ReviewSession::go_to_ply(int ply) {
    return_ply_ = std::clamp(ply, 0, game_.get_move_count());
    enter_mode(Mode::Game, return_ply_, {});
}

void ReviewSession::step_plies(int ply_offset) {
    const int current_length = displayed_game_.get_move_count() - ply_index_;
    const int length = std::min(current_length + ply_offset, static_cast<int>(branch_.size()));
    if (mode_ == Mode::Game || mode_ == Mode::Attempting) {
        go_to_ply(return_ply_ + ply_offset);
    } else if (length < 0) {
        go_to_ply(ply_index_ + length);
    } else if (length != current_length) {
        show_branch(length);
    }
}

void ReviewSession::go_to_critical_move(std::size_t index) {
    if (index < review_.critical_moves.size()) {
        go_to_ply(review_.critical_moves[index].move_number);
    }
}

void ReviewSession::step_critical_move(int direction) {
    const std::ptrdiff_t count = std::ssize(review_.critical_moves);
    if (const CriticalMove* move = get_critical_move()) {
        go_to_critical_move((move - review_.critical_moves.data() + direction + count) % count);
    } else {
        go_to_critical_move(direction > 0 ? 0 : count - 1);
    }
}

void ReviewSession::start_attempt() {
    if (const CriticalMove* move = get_critical_move()) {
        enter_mode(Mode::Attempting, move->move_number - 1, {});
    }
}

void ReviewSession::show_evidence_line() {
    if (const CriticalMove* move = get_critical_move()) {
        enter_mode(Mode::Line, move->move_number - 1, move->get_evidence_line());
        is_showing_better_move_ = move->kind == CriticalMoveKind::MissedWin;
    }
}

void ReviewSession::show_better_move() {
    if (const CriticalMove* move = get_critical_move()) {
        enter_mode(Mode::Line, move->move_number - 1, move->before.get_display_line());
        is_showing_better_move_ = true;
    }
}

void ReviewSession::start_exploring() {
    const std::vector<Point>& moves = displayed_game_.get_moves();
    enter_mode(Mode::Exploring, ply_index_, {moves.begin() + ply_index_, moves.end()});
}

void ReviewSession::play_move(Point point) {
    if (!can_play(point)) {
        return;
    }
    const CriticalMove* move = get_critical_move();
    if (move == nullptr || !is_awaiting_attempt()) {
        displayed_game_.make_move(point);
        start_exploring();
        return;
    }
    enter_mode(Mode::Attempting, ply_index_, {point});
    submit_analysis(
        analysis_runner_,
        [game = get_game_prefix(game_, ply_index_), critical_move = *move, point](
            PositionAnalyzer& analyzer) { return evaluate_attempt(analyzer, game, critical_move, point); },
        [this](const AttemptResult& attempt) {
            attempt_ = attempt;
            is_showing_better_move_ = attempt.is_correct();
            if (!attempt.evaluation.line.empty()) {
                displayed_game_.make_move(attempt.evaluation.line.front());
            }
        });
}

void ReviewSession::enter_mode(Mode mode, int ply_index, std::vector<Point> branch) {
    has_navigated_ = true;
    is_showing_better_move_ = false;
    attempt_.reset();
    mode_ = mode;
    ply_index_ = ply_index;
    branch_ = std::move(branch);
    show_branch(static_cast<int>(branch_.size()));
}

void ReviewSession::show_branch(int length) {
    displayed_game_ = get_game_prefix(game_, ply_index_);
    for (const Point point : std::span(branch_).first(length)) {
        displayed_game_.make_move(point);
    }
    analysis_runner_.cancel();
    suggestions_.clear();
    if (mode_ == Mode::Exploring && !displayed_game_.is_over()) {
        submit_analysis(
            analysis_runner_,
            [game = displayed_game_](PositionAnalyzer& analyzer) { return analyzer.find_suggestions(game); },
            [this](std::vector<Suggestion> suggestions) { suggestions_ = std::move(suggestions); });
    }
}

}  // namespace fivefold::coach
