#include "netcode/server/server_error.hpp"

namespace fivefold::net {

Message describe(const ServerError& error) {
    const MessageArguments values{{"path", error.path.string()},
                                  {"cause", error.cause},
                                  {"host", error.bind_address.host},
                                  {"port", error.bind_address.port}};
    using enum ServerError::Kind;
    switch (error.kind) {
        case DirectoryInUse:
            return Message("The server cannot keep its data in {path}: another program is using it.", values);
        case DirectoryUnusable: return Message("The server cannot keep its data in {path}: {cause}.", values);
        case DatabaseUnusable: return Message("{path} cannot be used: {cause}.", values);
        case DatabaseUnwritable: return Message("{path} cannot be written: {cause}.", values);
        case DatabaseDamaged:
            // TRANSLATORS: The quoted text is a command line; translate only FILE and DIR.
            return Message(
                "The database {path} is damaged. Restore an intact backup with “fivefold-server restore "
                "FILE --data DIR”, or move the data directory away to start with a new key and no records. "
                "Cause: {cause}.",
                values);
        case DatabaseForeign: return Message("{path} is not a Fivefold server's database.", values);
        case DatabaseTooNew: return Message("{path} is from a newer Fivefold.", values);
        case BindHostNotFound: return Message("“{host}” is not an address to listen on.", values);
        case PortInUse: return Message("UDP port {port} is in use by another server.", values);
        // TRANSLATORS: {cause} is the system's error text, such as "Permission denied".
        case PortUnusable: return Message("UDP port {port} of {host} cannot be opened: {cause}.", values);
        case SystemFailure: break;
    }
    return Message("The server cannot run: {cause}.", values);
}

}  // namespace fivefold::net
