#include "netcode/client/online_profile.hpp"

#include <algorithm>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "netcode/protocol/nickname.hpp"
#include "netcode/transport/signing_key.hpp"

namespace fivefold::net {
namespace {

constexpr int secret_format_version = 1;
constexpr std::size_t max_known_servers = 12;

nlohmann::json write_address(const Address& address) {
    return address.host + ':' + std::to_string(address.port);
}

Address read_address(const nlohmann::json& json) {
    return parse_address(json.get<std::string>()).value();
}

struct IdentityFile final : BufferedFile {
    explicit IdentityFile(const std::filesystem::path& profile_directory)
        : file(profile_directory / "identity.json", secret_format_version) {}

    /// Reads `secret`, and generates and stores it if the file has none.
    SaveResult write_changes(StorageNotices& notices) override {
        const auto read_secret = [&](const nlohmann::json& json) {
            const auto stored = json.at("secret").get<std::string>();
            if (!is_valid_secret(stored)) {
                throw std::invalid_argument("`secret` must be 64 hexadecimal digits");
            }
            secret = stored;
        };
        // Keeps a secret that another process has stored since the unlocked read.
        const auto write_secret = [&](nlohmann::json& json) {
            secret = secret.empty() ? generate_secret() : secret;
            json["secret"] = secret;
        };
        secret.clear();
        file.read(read_secret, notices);
        return secret.empty() ? file.update(read_secret, write_secret, notices) : SaveResult();
    }

    JsonFile file;
    std::string secret;
};

}  // namespace

void to_json(nlohmann::json& json, const OnlineProfile& profile) {
    json["nickname"] = profile.nickname;
    json["pins"] = profile.pins;
    json["servers"] = nlohmann::json::array();
    for (const Address& server : profile.servers) {
        json["servers"].push_back(write_address(server));
    }
    if (profile.running_match) {
        const ServerTarget& server = profile.running_match->server;
        json["running"] = {{"match", profile.running_match->id},
                           {"server", write_address(server.address)},
                           {"fingerprint", server.fingerprint}};
        if (server.embedded_bind_address) {
            json["running"]["hosted"] = write_address(*server.embedded_bind_address);
        }
    }
}

void from_json(const nlohmann::json& json, OnlineProfile& profile) {
    profile.nickname = normalize_nickname(json.at("nickname").get<std::string>()).value_or("");
    json.at("pins").get_to(profile.pins);
    for (const auto& server : json.at("servers")) {
        profile.servers.push_back(read_address(server));
    }
    if (const auto running = json.find("running"); running != json.end()) {
        ServerTarget server{read_address(running->at("server")),
                            running->at("fingerprint").get<std::string>()};
        if (running->contains("hosted")) {
            server.embedded_bind_address = read_address(running->at("hosted"));
        }
        profile.running_match = {server, std::max<MatchId>(0, running->at("match").get<MatchId>())};
    }
}

ServerTarget OnlineProfileStore::make_target(const Address& address) const {
    const auto pin = profile_->pins.find(address.to_string());
    return {address, pin == profile_->pins.end() ? "" : pin->second};
}

void OnlineProfileStore::add_pin(const ServerTarget& server) {
    profile_.modify([server](OnlineProfile& profile) {
        profile.pins.try_emplace(server.address.to_string(), server.fingerprint);
    });
}

void OnlineProfileStore::replace_pin(const ServerTarget& server) {
    profile_.modify(
        [server](OnlineProfile& profile) { profile.pins[server.address.to_string()] = server.fingerprint; });
}

void OnlineProfileStore::set_nickname(const std::string& nickname) {
    profile_.modify([nickname](OnlineProfile& profile) { profile.nickname = nickname; });
}

void OnlineProfileStore::record_login(const ServerTarget& server, const std::string& nickname) {
    if (profile_->nickname.empty()) {
        set_nickname(nickname);
    }
    const bool is_latest = !profile_->servers.empty() && profile_->servers.front() == server.address;
    if (server.embedded_bind_address || is_latest) {
        return;
    }
    profile_.modify([address = server.address](OnlineProfile& profile) {
        std::erase(profile.servers, address);
        profile.servers.insert(profile.servers.begin(), address);
        profile.servers.resize(std::min(profile.servers.size(), max_known_servers));
    });
}

void OnlineProfileStore::forget_server(const Address& address) {
    profile_.modify([address](OnlineProfile& profile) { std::erase(profile.servers, address); });
}

MatchId OnlineProfileStore::get_running_match_id(const ServerTarget& server) const {
    const auto& running = profile_->running_match;
    return running && running->server.fingerprint == server.fingerprint ? running->id : 0;
}

void OnlineProfileStore::set_running_match(const ServerTarget& server, MatchId match_id) {
    const std::optional<RunningMatch> stored = profile_->running_match;
    if (match_id != 0) {
        if (const RunningMatch running{server, match_id}; stored != running) {
            profile_.modify([running](OnlineProfile& profile) { profile.running_match = running; });
        }
    } else if (stored && (stored->server.fingerprint == server.fingerprint ||
                          stored->server.address == server.address)) {
        // Another process may have stored a later match.
        profile_.modify_deferred([stored](OnlineProfile& profile) {
            if (profile.running_match == stored) {
                profile.running_match.reset();
            }
        });
    }
}

std::optional<std::string> load_secret(const std::filesystem::path& profile_directory, DiskWriter& writer) {
    StorageNotices notices;
    const auto identity = std::make_shared<IdentityFile>(profile_directory);
    const SaveResult saved = identity->write_changes(notices);
    writer.report_notices(notices);
    if (!saved) {
        writer.submit_save(identity, [] {});
        return std::nullopt;
    }
    return identity->secret;
}

}  // namespace fivefold::net
