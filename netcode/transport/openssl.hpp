#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

namespace fivefold::net {

/// For calls that fail only if allocation or the entropy source fails.
inline void require_openssl(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error("OpenSSL failed");
    }
}

template <class T>
std::unique_ptr<T, void (*)(T*)> make_handle(T* handle, void (*deleter)(T*)) {
    require_openssl(handle != nullptr);
    return {handle, deleter};
}

inline const unsigned char* as_unsigned_bytes(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace fivefold::net
