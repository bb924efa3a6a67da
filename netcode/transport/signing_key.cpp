#include "netcode/transport/signing_key.hpp"

#include <array>
#include <cassert>
#include <optional>
#include <span>

#include <fmt/ranges.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "netcode/transport/openssl.hpp"

namespace fivefold::net {
namespace {

using Bytes32 = std::array<unsigned char, 32>;
using Signature = std::array<unsigned char, 64>;

std::string to_hex(std::span<const unsigned char> bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

/// Accepts only lower case, so that each key has one encoding.
template <class Bytes>
std::optional<Bytes> from_hex(std::string_view text) {
    Bytes bytes{};
    if (text.size() != 2 * bytes.size() ||
        text.find_first_not_of("0123456789abcdef") != std::string_view::npos) {
        return std::nullopt;
    }
    require_openssl(
        OPENSSL_hexstr2buf_ex(bytes.data(), bytes.size(), nullptr, std::string(text).c_str(), 0) == 1);
    return bytes;
}

std::optional<Bytes32> get_raw_public_key(const EVP_PKEY* key) {
    Bytes32 bytes{};
    std::size_t size = bytes.size();
    const bool is_valid = key != nullptr && EVP_PKEY_is_a(key, "ED25519") == 1 &&
                          EVP_PKEY_get_raw_public_key(key, bytes.data(), &size) == 1;
    return is_valid ? std::optional(bytes) : std::nullopt;
}

}  // namespace

std::string generate_secret() {
    Bytes32 bytes{};
    require_openssl(RAND_priv_bytes(bytes.data(), bytes.size()) == 1);
    return to_hex(bytes);
}

std::uint64_t generate_random_number() {
    std::uint64_t number = 0;
    require_openssl(RAND_bytes(reinterpret_cast<unsigned char*>(&number), sizeof number) == 1);
    return number;
}

bool is_valid_secret(std::string_view text) {
    return from_hex<Bytes32>(text).has_value();
}

SigningKey::SigningKey(std::string_view secret) {
    assert(is_valid_secret(secret));
    const Bytes32 seed = from_hex<Bytes32>(secret).value_or(Bytes32{});
    key_ = make_handle(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, seed.data(), seed.size()),
                       EVP_PKEY_free);
}

SigningKey SigningKey::derive_for_server(std::string_view secret, std::string_view fingerprint) {
    Bytes32 seed{};
    require_openssl(HMAC(EVP_sha256(), secret.data(), secret.size(), as_unsigned_bytes(fingerprint),
                         fingerprint.size(), seed.data(), nullptr) != nullptr);
    return SigningKey(to_hex(seed));
}

std::string SigningKey::get_public_key() const {
    return to_hex(get_raw_public_key(get_handle()).value_or(Bytes32{}));
}

std::string SigningKey::sign_message(std::string_view message) const {
    const auto context = make_handle(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    Signature signature{};
    std::size_t size = signature.size();
    require_openssl(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, get_handle()) == 1 &&
                    EVP_DigestSign(context.get(), signature.data(), &size, as_unsigned_bytes(message),
                                   message.size()) == 1);
    return to_hex(signature);
}

bool is_valid_signature(std::string_view public_key, std::string_view message, std::string_view signature) {
    const auto raw_key = from_hex<Bytes32>(public_key);
    const auto raw_signature = from_hex<Signature>(signature);
    if (!raw_key || !raw_signature) {
        return false;
    }
    const auto key =
        make_handle(EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, raw_key->data(), raw_key->size()),
                    EVP_PKEY_free);
    const auto context = make_handle(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    const bool is_valid = EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
                          EVP_DigestVerify(context.get(), raw_signature->data(), raw_signature->size(),
                                           as_unsigned_bytes(message), message.size()) == 1;
    ERR_clear_error();
    return is_valid;
}

std::string get_fingerprint(const EVP_PKEY* key) {
    const auto raw = get_raw_public_key(key);
    if (!raw) {
        return "";
    }
    Bytes32 digest{};
    SHA256(raw->data(), raw->size(), digest.data());
    std::string text = to_hex(std::span(digest).first(16));
    for (std::size_t separator_index = 4; separator_index < text.size(); separator_index += 5) {
        text.insert(separator_index, 1, ' ');
    }
    return text;
}

}  // namespace fivefold::net
