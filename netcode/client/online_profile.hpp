#pragma once

#include <map>

#include "game/storage/persistent_value.hpp"
#include "netcode/protocol/address.hpp"
#include "netcode/protocol/messages.hpp"

namespace fivefold::net {

struct ServerTarget {
    Address address;
    std::string fingerprint;                       ///< Empty on first contact.
    std::optional<Address> embedded_bind_address;  ///< Set if the target is the embedded server.

    bool operator==(const ServerTarget&) const = default;
};

struct RunningMatch {
    ServerTarget server;
    MatchId id = 0;

    bool operator==(const RunningMatch&) const = default;
};

/// The content of online.json.
struct OnlineProfile {
    static constexpr int format_version = 1;

    std::string nickname;
    std::vector<Address> servers;             ///< Most recently used first.
    std::map<std::string, std::string> pins;  ///< Fingerprints by `Address::to_string`.
    std::optional<RunningMatch> running_match;
};

void to_json(nlohmann::json& json, const OnlineProfile& profile);
void from_json(const nlohmann::json& json, OnlineProfile& profile);

/// The edits to an `OnlineProfile`. Only the constructor blocks.
class OnlineProfileStore {
public:
    OnlineProfileStore(DiskWriter& writer, const std::filesystem::path& profile_directory)
        : profile_(writer, profile_directory / "online.json") {}

    const OnlineProfile* operator->() const { return &*profile_; }

    /// Includes the fingerprint that is pinned to `address`, if any.
    ServerTarget make_target(const Address& address) const;
    /// Keeps a pin that another process has added in the meantime.
    void add_pin(const ServerTarget& server);
    void replace_pin(const ServerTarget& server);

    void set_nickname(const std::string& nickname);
    /// Adds `server` to the known servers. Stores `nickname` only if none is stored.
    void record_login(const ServerTarget& server, const std::string& nickname);
    void forget_server(const Address& address);

    /// Returns 0 unless the stored running match has the fingerprint of `server`.
    MatchId get_running_match_id(const ServerTarget& server) const;
    /// A `match_id` of 0 clears the running match on `server`. That save is deferred until the game library
    /// has stored the finished match, so that after a crash the next start fetches the match again.
    void set_running_match(const ServerTarget& server, MatchId match_id);

private:
    PersistentValue<OnlineProfile> profile_;
};

/// Reads the secret that the player's keys derive from, and creates it under the directory lock on first use.
/// Returns it only if it is on the disk. Blocks; `writer` receives the notices and retries a failed save.
std::optional<std::string> load_secret(const std::filesystem::path& profile_directory, DiskWriter& writer);

}  // namespace fivefold::net
