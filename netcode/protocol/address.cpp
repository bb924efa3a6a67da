#include "netcode/protocol/address.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <vector>

#include <fmt/ranges.h>

#include "game/base/unicode.hpp"

namespace fivefold::net {
namespace {

constexpr std::size_t max_input_bytes = 300;
constexpr auto npos = std::string_view::npos;

std::string_view trim_delimiters(std::string_view text) {
    constexpr std::string_view delimiters = " \t\r\n\"'<>/.,";
    text = text.substr(0, text.find_last_not_of(delimiters) + 1);
    return text.substr(std::min(text.size(), text.find_first_not_of(delimiters)));
}

std::optional<unsigned> parse_unsigned(std::string_view text, unsigned max_value) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_valid = error == std::errc() && end == text.data() + text.size() && number <= max_value;
    return is_valid ? std::optional(number) : std::nullopt;
}

/// Removes leading zeros, which the resolver would parse as octal.
Result<std::string, AddressError> normalize_ipv4_address(std::string_view host) {
    std::vector<unsigned> octets;
    const bool has_four_octets = std::ranges::count(host, '.') == 3;
    for (std::size_t start = 0; has_four_octets && start < host.size();) {
        const std::size_t end = std::min(host.find('.', start), host.size());
        if (const auto octet = parse_unsigned(host.substr(start, end - start), 255)) {
            octets.push_back(*octet);
        }
        start = end + 1;
    }
    if (octets.size() != 4) {
        return make_error(AddressError::InvalidIpv4Address);
    }
    return fmt::format("{}", fmt::join(octets, "."));
}

Result<std::string, AddressError> normalize_host(std::string_view host) {
    if (host.empty()) {
        return make_error(AddressError::EmptyHost);
    }
    if (host.find_first_not_of("0123456789.") == npos) {
        return normalize_ipv4_address(host);
    }
    if (host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != npos ||
        host.find("..") != npos) {
        return make_error(AddressError::InvalidHostName);
    }
    return std::string(host);
}

}  // namespace

std::string Address::to_string() const {
    return port == default_port ? host : fmt::format("{}:{}", host, port);
}

Result<Address, AddressError> parse_address(std::string_view input) {
    const auto folded_input = input.size() <= max_input_bytes ? fold_case(input) : std::nullopt;
    if (!folded_input) {
        return make_error(AddressError::InvalidText);
    }
    std::string_view text = trim_delimiters(*folded_input);
    if (const std::size_t scheme_end = text.find("://"); scheme_end != npos) {
        text.remove_prefix(scheme_end + 3);
    }
    if (std::ranges::count(text, ':') > 1) {
        return make_error(AddressError::Ipv6Unsupported);
    }
    const std::size_t separator_index = text.find(':') != npos ? text.find(':') : text.rfind(' ');
    const auto host = normalize_host(trim_delimiters(text.substr(0, separator_index)));
    if (!host) {
        return make_error(host.error());
    }
    if (separator_index == npos) {
        return Address{*host};
    }
    const unsigned port =
        parse_unsigned(trim_delimiters(text.substr(separator_index + 1)), 65535).value_or(0);
    if (port == 0) {
        return make_error(AddressError::InvalidPort);
    }
    return Address{*host, static_cast<std::uint16_t>(port)};
}

}  // namespace fivefold::net
