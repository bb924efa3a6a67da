#pragma once

#include <filesystem>
#include <stdexcept>

#include "netcode/protocol/address.hpp"

namespace fivefold::net {

/// Why the server cannot start, or cannot continue.
struct ServerError {
    enum class Kind : std::uint8_t {
        // These have a `path`.
        DirectoryInUse,
        DirectoryUnusable,
        DatabaseUnusable,
        DatabaseUnwritable,
        DatabaseDamaged,  ///< Corrupt, truncated, or missing beside its write-ahead log.
        DatabaseForeign,
        DatabaseTooNew,
        // These have a `bind_address`.
        BindHostNotFound,
        PortInUse,
        PortUnusable,

        SystemFailure,
    };

    Kind kind = Kind::SystemFailure;
    std::filesystem::path path;
    std::string cause;  ///< A diagnostic, usually from the system or SQLite.
    Address bind_address;

    bool operator==(const ServerError&) const = default;
};

Message describe(const ServerError& error);

/// `what()` is the English description, for the operator.
struct ServerException : std::runtime_error {
    explicit ServerException(ServerError server_error)
        : std::runtime_error(describe(server_error).format_english()), error(std::move(server_error)) {}

    ServerError error;
};

}  // namespace fivefold::net
