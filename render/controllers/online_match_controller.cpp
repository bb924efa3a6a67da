#include "render/controllers/online_match_controller.hpp"

#include <fmt/core.h>

#include "render/controllers/messages.hpp"
#include "render/controllers/navigator.hpp"

namespace fivefold::render {
namespace {

constexpr std::chrono::seconds low_time_threshold{15};

MessageArguments make_opponent_arguments(const net::OnlineMatch& match) {
    return {{"name", isolate_text(match.get_remote_player().nickname)}};
}

std::string format_loss_warning(const net::OnlineMatch& match) {
    return match.is_ranked ? tr("{name} wins, and your streak ends.", make_opponent_arguments(match))
                           : tr("{name} wins.", make_opponent_arguments(match));
}

int count_visible_moves(const net::OnlineMatch& match) {
    return match.state.get_game().get_move_count() + (match.pending_move ? 1 : 0);
}

void add_result_status(PlayView& view, const net::OnlineMatch& match) {
    const auto outcome = match.state.get_outcome(net::local_player);
    if (outcome == Outcome::Win || outcome == Outcome::Loss) {
        view.headline = outcome == Outcome::Win ? tr("You win") : tr("You lose");
        view.tone = outcome == Outcome::Win ? Tone::Good : Tone::Bad;
    } else {
        view.headline = outcome ? tr("Draw") : tr("Called off");
    }
    Message detail = net::describe_end_reason(match);
    if (match.get_remote_player().has_rematch_offer) {
        detail = join_sentences(detail, Message("{name} wants a rematch.", make_opponent_arguments(match)));
    }
    view.detail = detail.translate();
}

}  // namespace

const net::OnlineMatch& OnlineMatchController::get_match() const {
    const auto& match = online_.get_state().match;
    return match ? *match : last_match_;
}

PlayView OnlineMatchController::get_view() const {
    const net::OnlineMatch& match = get_match();
    Game game = match.state.get_game();
    if (match.pending_move && game.is_legal_move(*match.pending_move)) {
        game.make_move(*match.pending_move);
    }
    PlayView view{.scene = BoardScene::from_game(game),
                  .color_to_place = match.can_move() ? std::optional(match.get_local_color()) : std::nullopt,
                  .is_over = match.state.is_over(),
                  .players = {make_player_card(net::local_player), make_player_card(net::remote_player)},
                  .statistics = {{tr("Moves"), std::to_string(game.get_move_count())}},
                  .actions = get_actions(),
                  .back_label = match.state.is_over() ? tr("Lobby") : tr("Leave")};
    if (const net::LeaderboardEntry& player = online_.get_state().player; match.is_ranked) {
        view.statistics.push_back({tr("Current streak"), std::to_string(player.stats.streak)});
        view.statistics.push_back({tr("Best streak"), std::to_string(player.stats.best_streak)});
        view.statistics.push_back({tr("Leaderboard"), player.rank > 0
                                                          ? tr("Place {rank}", {{"rank", player.rank}})
                                                          : tr("No place yet")});
    } else {
        view.statistics.push_back({tr("Private room"), tr("Not ranked")});
    }
    view.is_over ? add_result_status(view, match) : add_turn_status(view);
    return view;
}

PlayerCard OnlineMatchController::make_player_card(PlayerIndex player) const {
    const net::OnlineMatch& match = get_match();
    const net::PlayerSlot& slot = match.players[player];
    const bool is_local = player == net::local_player;
    const bool is_over = match.state.is_over();
    const Color color = match.state.get_color(player);
    PlayerCard card{color, is_local ? tr("You") : isolate_text(slot.nickname),
                    get_color_names(theme_)[color]};
    const MessageArguments arguments{{"color", card.detail}, {"streak", slot.streak}};
    if (!is_local && !slot.is_present) {
        card.detail = is_over ? tr("{color}, has left", arguments) : tr("{color}, away", arguments);
    } else if (match.is_ranked) {
        card.detail = tr("{color}, streak {streak}", arguments);
    }
    card.is_active = is_over ? match.state.get_outcome(player) == Outcome::Win : match.can_move() == is_local;
    if (match.state.get_turn_deadline()) {
        const auto time =
            std::chrono::ceil<std::chrono::seconds>(match.state.get_remaining_time(player, now_));
        card.counter = fmt::format("{}:{:02}", time.count() / 60, time.count() % 60);
        card.is_low_on_time = time <= low_time_threshold;
    }
    return card;
}

void OnlineMatchController::add_turn_status(PlayView& view) const {
    const net::OnlineState& state = online_.get_state();
    const net::OnlineMatch& match = get_match();
    view.headline =
        match.can_move() ? format_your_move(match.get_local_color(), theme_) : tr("Opponent's turn");
    if (state.connection_error) {
        view.headline = tr("Reconnecting…");
        view.tone = Tone::Warning;
        view.detail =
            join_sentences(net::describe(*state.connection_error), Message("The game is kept.")).translate();
    } else if (state.command_error) {
        view.detail = net::describe(*state.command_error).translate();
    } else if (match.get_remote_player().is_present) {
        view.detail = format_last_move(match.state.get_game(), theme_);
    } else if (match.state.get_time_control().is_timed()) {
        view.detail =
            tr("{name} is away, and can come back while their clock lasts.", make_opponent_arguments(match));
    } else {
        view.detail = tr("{name} is away, and can come back.", make_opponent_arguments(match));
    }
}

ActionRows OnlineMatchController::get_actions() const {
    const net::OnlineMatch& match = get_match();
    if (!match.state.is_over()) {
        return {{{"resign", tr("Resign"), &OnlineMatchController::request_resignation, Emphasis::Plain,
                  is_connected()},
                 {"leave", is_connected() ? tr("Leave") : tr("Stop waiting"), &Controller::go_back}}};
    }
    const net::PlayerSlot& opponent = match.get_remote_player();
    Action next{"rematch", opponent.has_rematch_offer ? tr("Accept the rematch") : tr("Rematch"),
                &OnlineMatchController::offer_rematch, Emphasis::Main, opponent.is_present};
    if (match.is_ranked) {
        next = {"find_opponent", tr("Find next opponent"), &OnlineMatchController::find_next_opponent,
                Emphasis::Main};
    } else if (opponent.is_present && match.get_local_player().has_rematch_offer) {
        next.label = tr("Waiting for their answer…");
        next.is_enabled = false;
    }
    return {{next},
            {{"review", tr("Review game"), &OnlineMatchController::review_game, Emphasis::Plain,
              count_visible_moves(match) > 0},
             {"lobby", tr("Lobby"), &Controller::go_back}}};
}

void OnlineMatchController::update(Time now) {
    now_ = now;
    const net::OnlineMatch* match = online_.get_visible_match();
    if (match == nullptr) {
        close();
        return;
    }
    last_match_ = *match;
    const Outcome outcome = match->state.get_outcome(net::local_player).value_or(Outcome::Draw);
    update_sounds(count_visible_moves(*match),
                  match->state.is_over() ? std::optional(get_outcome_sound(outcome)) : std::nullopt);
}

std::optional<Time> OnlineMatchController::get_next_update_time() const {
    const auto deadline = get_match().state.get_turn_deadline();
    if (!deadline || *deadline <= now_) {
        return std::nullopt;
    }
    return now_ + (*deadline - now_) % std::chrono::seconds(1);
}

bool OnlineMatchController::can_place_stone(Point point) const {
    return get_match().can_move() && get_match().state.get_game().is_legal_move(point);
}

void OnlineMatchController::request_resignation() {
    navigator_.open_confirmation({tr("Resign this game?"), format_loss_warning(get_match()), tr("Resign"),
                                  [this] { online_.execute(net::command::Resign{}); }});
}

void OnlineMatchController::review_game() {
    navigator_.open_review(get_match().to_game_record(get_current_date()));
}

void OnlineMatchController::go_back() {
    const auto leave_match = [this] { online_.execute(net::command::Leave{}); };
    if (get_match().state.is_over()) {
        leave_match();
    } else if (is_connected()) {
        navigator_.open_confirmation(
            {tr("Leave this game?"), format_loss_warning(get_match()), tr("Leave"), leave_match});
    } else {
        navigator_.open_confirmation({tr("Stop waiting for the server?"),
                                      tr("Connect to it again to go back to this game. Your clock runs "
                                         "meanwhile, unless the server itself is down."),
                                      tr("Stop waiting"),
                                      [this] { online_.execute(net::command::Disconnect{}); }});
    }
}

}  // namespace fivefold::render
