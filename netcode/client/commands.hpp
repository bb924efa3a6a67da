#pragma once

#include <variant>

#include "netcode/protocol/address.hpp"
#include "netcode/protocol/messages.hpp"

namespace fivefold::net {
namespace command {

/// Also valid while offline. `input` need not be normalised.
struct SetNickname {
    std::string input;
};
struct FindOpponent {};
/// The search continues until the server replies, possibly with a match.
struct CancelSearch {};
struct CreateRoom {
    MatchRules rules;
};
struct JoinRoom {
    std::string input;
};
/// Offers a rematch, or accepts the opponent's offer.
struct Rematch {};

// These three are resent after a reconnect, and take effect once.
struct PlayMove {
    Point point;
};
struct Resign {};
/// Returns to the lobby from a room or a match. Forfeits a running match.
struct Leave {};

struct Connect {
    Address server;
};
/// Requests the embedded server, and connects after `NotifyServerRunning`.
struct ConnectToEmbeddedServer {
    Address bind_address;
};
/// Connects to the server of the stored running match, if there is one, and retries until it responds.
struct ResumeMatch {};
/// Connects to the last server again.
struct Reconnect {};
/// Pins `OnlineState::new_fingerprint` and reconnects.
struct TrustNewKey {};
/// The clock of a running match continues.
struct Disconnect {};
struct ForgetServer {
    Address server;
};

// The embedded server's status, from its owner. Each is idempotent, and ignored if it concerns no connection.
struct NotifyServerRunning {
    Address local_address;
    std::string fingerprint;
};
struct NotifyServerFailed {
    Message error;
};
struct NotifyServerStopped {};

}  // namespace command

/// The commands that need no I/O beyond protocol requests.
using SessionCommand =
    std::variant<command::SetNickname, command::FindOpponent, command::CancelSearch, command::CreateRoom,
                 command::JoinRoom, command::Rematch, command::PlayMove, command::Resign, command::Leave>;

using Command =
    std::variant<SessionCommand, command::Connect, command::ConnectToEmbeddedServer, command::ResumeMatch,
                 command::Reconnect, command::TrustNewKey, command::Disconnect, command::ForgetServer,
                 command::NotifyServerRunning, command::NotifyServerFailed, command::NotifyServerStopped>;

}  // namespace fivefold::net
