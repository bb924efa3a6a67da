#include "netcode/protocol/address.hpp"
#include "netcode/protocol/messages.hpp"
#include "netcode/protocol/nickname.hpp"
#include "netcode/protocol/room_code.hpp"

namespace fivefold::net {

Message describe(AddressError error) {
    using enum AddressError;
    switch (error) {
        case EmptyHost: return Message("Type the server's name or address, such as 192.168.1.20.");
        case InvalidIpv4Address:
            return Message("An IP address is four numbers from 0 to 255, such as 192.168.1.20.");
        case InvalidHostName:
            return Message("A server's name has only the letters A to Z, digits, dashes and single dots.");
        case InvalidPort:
            return Message("After the server's name comes only its port, a number from 1 to 65535.");
        case Ipv6Unsupported:
            return Message("That looks like an IPv6 address. Use the server's name or its IPv4 address.");
        case InvalidText: break;
    }
    return Message("That is too long, or too garbled, to be a server's address.");
}

Message describe(NicknameError error) {
    using enum NicknameError;
    switch (error) {
        case TooShort:
            return Message::with_plural("A nickname needs at least {count} character.",
                                        "A nickname needs at least {count} characters.", min_nickname_length);
        case TooLong:
            return Message::with_plural("A nickname can have at most {count} character.",
                                        "A nickname can have at most {count} characters.",
                                        max_nickname_length);
        case ForbiddenCharacter:
            return Message("A nickname cannot have invisible, control or direction characters.");
        case InvalidCombiningMarks: return Message("A nickname cannot have loose or piled-up accents.");
        case InvalidUtf8: break;
    }
    return Message("That nickname is not UTF-8 text.");
}

Message describe(const RoomCodeError& error) {
    if (!error.invalid_character) {
        return Message::with_plural("A room code has {count} letter or digit.",
                                    "A room code has {count} letters and digits.", room_code_length);
    }
    return Message("No room code has “{character}” in it. Check the code with your friend.",
                   {{"character", *error.invalid_character}});
}

Message describe(RejectionReason reason) {
    using enum RejectionReason;
    switch (reason) {
        case InvalidNickname: return Message("This server does not accept that nickname.");
        case NicknameTaken: return Message("Someone on this server already has that nickname.");
        case TooManyRenames:
            return Message("You have changed your nickname too often. Try again in a minute.");
        case InMatch: return Message("Finish your match first.");
        case RoomNotFound:
            return Message("No room has that code. It may have closed, or be on another server.");
        case OwnRoom: return Message("That is your own room. Give the code to a friend.");
        case RoomOwnerOffline:
            return Message("The room is there, but your friend is away. Try again when they are back.");
        case TooManyJoinAttempts: return Message("Too many wrong codes. Try again in a minute.");
        case RematchUnavailable: return Message("Your opponent is not here for a rematch.");
        case IllegalMove: break;
    }
    return Message("That move cannot be played now.");
}

Message describe(DisconnectReason reason) {
    using enum DisconnectReason;
    switch (reason) {
        case ClientTooOld: return Message("This server needs a newer Fivefold. Update your game.");
        case ServerTooOld:
            return Message("This server is older than your game. Ask its operator to update it.");
        case ServerFull: return Message("The server is full.");
        case AddressLimitReached: return Message("The server takes no more players from your network.");
        case TooManyConnections:
            return Message("Your network has connected to this server too often just now.");
        case TooManyNewPlayers:
            return Message("Too many new players have come from your network. Try again in a few minutes.");
        case Banned: return Message("You are banned from this server.");
        case SessionReplaced: return Message("Another window with this profile has taken over.");
        case InvalidMessage:
            return Message("The server could not understand this game, and closed the connection.");
        case RateLimitExceeded:
            return Message("The server was sent too much at once, and closed the connection.");
        case Stalled: return Message("The connection to the server stalled.");
        case ServerStopping:
            return Message("The server has stopped. Games and their clocks wait until it is back.");
        case StorageFailed:
            return Message(
                "The server cannot save: its disk is full or failing. Games and their clocks wait for it.");
        case ConnectionLost: break;
    }
    return Message("The connection to the server was lost.");
}

}  // namespace fivefold::net
