#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct evp_pkey_st;

// Secrets, public keys and signatures are hexadecimal text.

namespace fivefold::net {

/// Both use a cryptographically secure generator.
std::string generate_secret();
std::uint64_t generate_random_number();

bool is_valid_secret(std::string_view text);

/// An Ed25519 key.
class SigningKey {
public:
    /// Requires `is_valid_secret(secret)`.
    explicit SigningKey(std::string_view secret);

    /// Derives a player's key for one server. It reveals neither `secret` nor the keys for other servers.
    static SigningKey derive_for_server(std::string_view secret, std::string_view fingerprint);

    std::string get_public_key() const;
    std::string sign_message(std::string_view message) const;
    evp_pkey_st* get_handle() const { return key_.get(); }

private:
    std::shared_ptr<evp_pkey_st> key_;
};

/// All arguments may be untrusted.
bool is_valid_signature(std::string_view public_key, std::string_view message, std::string_view signature);

/// The first 128 bits of the SHA-256 of an Ed25519 public key, in groups of four digits. Empty for other key
/// types.
std::string get_fingerprint(const evp_pkey_st* key);

}  // namespace fivefold::net
