#include "netcode/server/matchmaker.hpp"

#include "netcode/protocol/room_code.hpp"

namespace fivefold::net {

Matchmaker::Matchmaker(LobbyContext& context, SessionRegistry& sessions, MatchService& matches)
    : context_(context), sessions_(sessions), matches_(matches) {
    for (const auto& [owner_id, room] : context_.store.load_rooms()) {
        PlayerSession& owner = sessions_.load_session(owner_id);
        room_owners_[room.code] = &owner;
        owner.room = room;
    }
}

void Matchmaker::join_queue(PlayerSession& session) {
    if (reject_if_playing(session)) {
        return;
    }
    make_idle(session);
    if (PlayerSession* const opponent = get_queue(session)) {
        pair_players(*opponent, session, MatchRules{}, true);
    } else {
        get_queue(session) = &session;
        session.is_searching = true;
        context_.send_snapshot(session);
    }
}

void Matchmaker::create_room(PlayerSession& session, MatchRules rules) {
    if (reject_if_playing(session)) {
        return;
    }
    make_idle(session);
    Room room{.rules = rules};
    do {
        room.code = make_room_code(context_.generate_random_number());
    } while (!room_owners_.emplace(room.code, &session).second);
    context_.store.insert_room(session.player.id, room);
    session.room = room;
    context_.send_snapshot(session);
}

void Matchmaker::join_room(PlayerSession& session, std::string_view code) {
    if (reject_if_playing(session)) {
        return;
    }
    const auto found = room_owners_.find(normalize_room_code(code).value_or(""));
    PlayerSession* const owner = found == room_owners_.end() ? nullptr : found->second;
    // A valid code is rejected too, or the limit would not slow a brute-force search.
    if (!player_join_limiter_.has_token(session.player.id, context_.now) ||
        !address_join_limiter_.has_token(session.connection.ipv4, context_.now)) {
        context_.send_update(session, Rejection{RejectionReason::TooManyJoinAttempts});
    } else if (owner == nullptr || !owner->room) {
        player_join_limiter_.try_consume_token(session.player.id, context_.now);
        address_join_limiter_.try_consume_token(session.connection.ipv4, context_.now);
        context_.send_update(session, Rejection{RejectionReason::RoomNotFound});
    } else if (owner == &session) {
        context_.send_update(session, Rejection{RejectionReason::OwnRoom});
    } else if (!owner->is_online()) {
        context_.send_update(session, Rejection{RejectionReason::RoomOwnerOffline});
    } else {
        pair_players(*owner, session, owner->room->rules, false);
    }
}

bool Matchmaker::reject_if_playing(const PlayerSession& session) {
    if (session.is_playing()) {
        context_.send_update(session, Rejection{RejectionReason::InMatch});
        context_.send_snapshot(session);
    }
    return session.is_playing();
}

void Matchmaker::pair_players(PlayerSession& first, PlayerSession& second, MatchRules rules, bool is_ranked) {
    make_idle(first);
    make_idle(second);
    const bool should_swap = context_.generate_random_number() % 2 == 1;
    matches_.start_match(should_swap ? second : first, should_swap ? first : second, rules, is_ranked);
}

void Matchmaker::leave_queue(PlayerSession& session) {
    if (std::exchange(session.is_searching, false)) {
        get_queue(session) = nullptr;
    }
}

void Matchmaker::make_idle(PlayerSession& session) {
    leave_queue(session);
    if (const auto room = std::exchange(session.room, std::nullopt)) {
        context_.store.delete_room(*room);
        room_owners_.erase(room->code);
    }
    matches_.unsubscribe(session);
    session.match.reset();
}

void Matchmaker::close_abandoned_rooms() {
    for (auto next = room_owners_.begin(); next != room_owners_.end();) {
        PlayerSession& owner = *(next++)->second;
        if (!owner.is_online() &&
            context_.clock.get_uptime() >= owner.disconnect_time + abandoned_room_timeout) {
            make_idle(owner);
            sessions_.schedule_eviction(owner);
        }
    }
}

}  // namespace fivefold::net
