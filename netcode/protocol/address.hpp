#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "game/base/message.hpp"
#include "game/base/result.hpp"

namespace fivefold::net {

inline constexpr std::uint16_t default_port = 15515;

struct Address {
    std::string host;  ///< A name in lower case, or a dotted IPv4 address.
    std::uint16_t port = default_port;

    /// "host:port", or only the host if `port` is the default.
    std::string to_string() const;
    bool operator==(const Address&) const = default;
};

enum class AddressError : std::uint8_t {
    InvalidText,
    EmptyHost,
    InvalidIpv4Address,
    InvalidHostName,
    InvalidPort,
    Ipv6Unsupported
};

Message describe(AddressError error);

/// Accepts typed or pasted input such as "Play.Example.org", "udp://10.0.0.7:4000/" and "my-pc 4000".
Result<Address, AddressError> parse_address(std::string_view input);

}  // namespace fivefold::net
