#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace fivefold {

/// A value or an error. An error that can reach a player is a typed value with a `describe` overload. The
/// default is an English diagnostic, for logs, protocols and the command-line tools.
template <class T = void, class Error = std::string>
using Result = tl::expected<T, Error>;

template <class Error>
constexpr auto make_error(Error error) {
    return tl::unexpected<Error>(std::move(error));
}

}  // namespace fivefold
