#include "netcode/server/session_registry.hpp"

#include <fmt/core.h>

#include "netcode/protocol/nickname.hpp"
#include "netcode/transport/udp_host.hpp"

namespace fivefold::net {

Result<PlayerSession*, DisconnectReason> SessionRegistry::open_session(std::uint32_t ipv4,
                                                                       const Hello& hello) {
    const std::optional<StoredPlayer> known_player = context_.store.find_player_by_key(hello.public_key);
    if (const auto reason = check_admission(known_player, ipv4, hello)) {
        return make_error(*reason);
    }
    const StoredPlayer player =
        known_player ? *known_player
                     : context_.store.insert_player(hello.public_key, make_unique_nickname(hello.nickname),
                                                    hello.is_bot);
    context_.write_log(fmt::format("Player {} “{}” {} from {}", player.id, player.nickname,
                                   known_player ? "connected" : "joined", format_ip_address(ipv4)));
    return &emplace_session(player);
}

std::optional<DisconnectReason> SessionRegistry::check_admission(const std::optional<StoredPlayer>& player,
                                                                 std::uint32_t ipv4, const Hello& hello) {
    if (player && player->is_banned) {
        return DisconnectReason::Banned;
    }
    const PlayerSession* const session = player ? find_session(player->id) : nullptr;
    if (session != nullptr && session->is_online()) {
        const bool was_replaced =
            hello.is_resuming && session->connection.client_instance_id != hello.client_instance_id;
        return was_replaced ? std::optional(DisconnectReason::SessionReplaced) : std::nullopt;
    }
    if (session != nullptr && session->is_playing()) {
        return std::nullopt;  // Exempt from the limits, which would otherwise cause a loss on time.
    }
    if (std::ssize(online_sessions_) >= context_.limits.max_players) {
        return DisconnectReason::ServerFull;
    }
    const auto count = online_counts_by_address_.find(ipv4);
    if (count != online_counts_by_address_.end() && count->second >= context_.limits.max_per_address) {
        return DisconnectReason::AddressLimitReached;
    }
    if (!player && !registration_limiter_.try_consume_token(ipv4, context_.now)) {
        return DisconnectReason::TooManyNewPlayers;
    }
    return std::nullopt;
}

std::string SessionRegistry::make_unique_nickname(std::string_view requested_nickname) const {
    auto nickname = normalize_nickname(requested_nickname);
    const std::string prefix = nickname.value_or(suggest_nickname(context_.generate_random_number()));
    for (std::uint64_t range = 8; !nickname || context_.store.find_nickname_owner(*nickname);
         range += range / 2) {
        const auto suffix =
            2 + context_.generate_random_number() % std::min<std::uint64_t>(range, 100'000'000);
        nickname = normalize_nickname(fmt::format("{} {}", prefix, suffix))
                       .value_or(fmt::format("Player {}", suffix));
    }
    return *nickname;
}

PlayerSession& SessionRegistry::emplace_session(const StoredPlayer& player) {
    return sessions_.try_emplace(player.id, PlayerSession{player, context_.clock.get_uptime()}).first->second;
}

PlayerSession& SessionRegistry::load_session(PlayerId id) {
    PlayerSession* const session = find_session(id);
    return session != nullptr ? *session : emplace_session(context_.store.load_player(id));
}

PlayerSession* SessionRegistry::find_session(PlayerId id) {
    const auto found = sessions_.find(id);
    return found == sessions_.end() ? nullptr : &found->second;
}

PlayerSession* SessionRegistry::find_session_by_connection(ConnectionId id) {
    const auto found = online_sessions_.find(id);
    return found == online_sessions_.end() ? nullptr : found->second;
}

void SessionRegistry::attach_connection(PlayerSession& session, const PlayerSession::Connection& connection) {
    session.connection = connection;
    online_sessions_[connection.id] = &session;
    ++online_counts_by_address_[connection.ipv4];
}

void SessionRegistry::detach_connection(PlayerSession& session) {
    online_sessions_.erase(std::exchange(session.connection.id, 0));
    if (--online_counts_by_address_[session.connection.ipv4] == 0) {
        online_counts_by_address_.erase(session.connection.ipv4);
    }
    session.disconnect_time = context_.clock.get_uptime();
    schedule_eviction(session);
}

bool SessionRegistry::rename_player(PlayerSession& session, std::string_view requested_nickname) {
    StoredPlayer& player = session.player;
    const auto nickname = normalize_nickname(requested_nickname);
    if (!session.connection.rename_tokens.try_consume_token(ServerLimits::rename_rate, context_.now)) {
        context_.send_update(session, Rejection{RejectionReason::TooManyRenames});
    } else if (!nickname) {
        context_.send_update(session, Rejection{RejectionReason::InvalidNickname});
    } else if (context_.store.find_nickname_owner(*nickname).value_or(player.id) != player.id) {
        context_.send_update(session, Rejection{RejectionReason::NicknameTaken});
    } else if (*nickname != player.nickname) {
        context_.write_log(fmt::format("Player {} “{}” is now “{}”", player.id, player.nickname, *nickname));
        player.nickname = *nickname;
        context_.store.save_nickname(player);
        return true;
    }
    return false;
}

void SessionRegistry::evict_unused_sessions() {
    for (const PlayerId id : std::exchange(eviction_candidates_, {})) {
        const PlayerSession* const session = find_session(id);
        if (session != nullptr && !session->is_online() && !session->is_playing() && !session->room) {
            sessions_.erase(id);
        }
    }
}

}  // namespace fivefold::net
