#include "netcode/server/embedded_server.hpp"

#include "netcode/server/server.hpp"
#include "netcode/transport/system.hpp"

namespace fivefold::net {

void EmbeddedServer::start(const Address& bind_address) {
    using enum EmbeddedServerStatus::Phase;
    if (status_.is_active()) {
        return;
    }
    status_ = {.phase = Starting};
    // The most players for which `UdpListener` needs only one socket.
    const ServerOptions options{bind_address, data_directory_, {.max_players = 76}};
    runner_.submit([this, options](const TaskRunner::Context& context) {
        const bool is_wildcard = options.bind_address.host == "0.0.0.0";
        const std::string local_host = is_wildcard ? "127.0.0.1" : options.bind_address.host;
        const std::string lan_host = is_wildcard ? get_lan_address().value_or(local_host) : local_host;
        const auto post_status = [&](const EmbeddedServerStatus& status) {
            context.post([this, status] { status_ = status; });
        };
        const auto report_status = [&](const ServerStatus& status) {
            post_status({.phase = Running,
                         .local_address = {local_host, status.port},
                         .lan_address = {lan_host, status.port},
                         .fingerprint = status.fingerprint,
                         .active_match_count = status.active_match_count});
        };
        try {
            run_server(
                options, context.stop_token, [](const std::string& /*line*/) {}, report_status);
        } catch (const ServerException& exception) {
            post_status({.phase = Failed, .error = exception.error});
        }
    });
}

void EmbeddedServer::stop() {
    runner_.cancel();
    status_ = {};
}

}  // namespace fivefold::net
