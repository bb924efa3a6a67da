#include "netcode/client/online_state.hpp"

namespace fivefold::net {

Message describe(const ConnectionError& connection_error) {
    using namespace client_error;
    const Overloaded describe_alternative{
        [](DisconnectReason reason) { return describe(reason); },
        [](const HostNotFound& error) {
            return Message("No server called “{host}” can be found. Check the name, and your network.",
                           {{"host", error.host}});
        },
        [](const SocketUnavailable& error) {
            // TRANSLATORS: {cause} is the system's error text, such as "Too many open files".
            return Message("Fivefold cannot use the network: {cause}.", {{"cause", error.cause.message()}});
        },
        [](const NoResponse& error) {
            return Message(
                "There is no answer from {host}. Check the address, that the server is running, and that UDP "
                "port {port} is open to it.",
                {{"host", error.server.host}, {"port", error.server.port}});
        },
        [](ProtocolViolation) {
            return Message(
                "The server sent something that Fivefold cannot accept, so the connection was closed.");
        },
        [](KeyChanged) {
            return Message(
                "This server's key has changed. Either it was set up afresh, or something else is answering "
                "in its place. If you trust the new key you start a new record there, and keep the one for "
                "the old key.");
        },
        [](const IdentityUnavailable& error) {
            return Message(
                "Your online identity cannot be read or saved in {directory}, and without it your record "
                "would be lost.",
                {{"directory", error.profile_directory.string()}});
        },
        [](const EmbeddedServerFailed& error) { return error.cause; }};
    return std::visit(describe_alternative, connection_error);
}

Message describe(const CommandError& command_error) {
    const Overloaded describe_alternative{
        [](const auto& protocol_error) { return describe(protocol_error); },
        [](client_error::NotConnected) { return Message("You are not connected to a server."); },
        [](client_error::InvalidBoardSize) {
            return Message("A board has from {min} to {max} lines.",
                           {{"min", min_board_size}, {"max", max_board_size}});
        },
        [](IllegalMoveReason reason) {
            return reason == IllegalMoveReason::NotYourTurn ? Message("It is not your turn.")
                                                            : Message("That point is not free.");
        }};
    return std::visit(describe_alternative, command_error);
}

Message describe_end_reason(const OnlineMatch& match) {
    const bool has_won = match.state.get_outcome(local_player) == Outcome::Win;
    const MessageArguments opponent{{"name", match.get_remote_player().nickname}};
    switch (match.state.get_result().value_or(MatchResult{}).reason) {
        case EndReason::WinningLine: return describe_winning_lines(match.state.get_game());
        case EndReason::FullBoard: return Message("The board is full.");
        case EndReason::Resignation:
            return has_won ? Message("{name} resigned.", opponent) : Message("You resigned.");
        case EndReason::Forfeit:
            return has_won ? Message("{name} left the match.", opponent) : Message("You left the match.");
        case EndReason::Timeout:
            return has_won ? Message("{name} ran out of time.", opponent) : Message("You ran out of time.");
        default: return Message("A player was not there, so the match was called off. It does not count.");
    }
}

}  // namespace fivefold::net
