#include "engine/eval/network.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>

#include <fmt/core.h>

namespace fivefold::assets {
std::string_view network();
}

namespace fivefold::engine {
namespace {

constexpr std::string_view network_file_header = "Fivefold network 2\n";
static_assert(std::endian::native == std::endian::little && std::is_trivially_copyable_v<Network>);

void validate_network_file(std::string_view file) {
    if (!file.starts_with(network_file_header)) {
        throw std::runtime_error(fmt::format("network.bin does not start with the header \"{}\"",
                                             network_file_header.substr(0, network_file_header.size() - 1)));
    }
    if (const std::size_t expected_size = network_file_header.size() + sizeof(Network);
        file.size() != expected_size) {
        throw std::runtime_error(
            fmt::format("network.bin has {} bytes, but this build needs {}", file.size(), expected_size));
    }
}

}  // namespace

std::unique_ptr<Network> parse_network(std::string_view file) {
    validate_network_file(file);
    // The copy is aligned for vector loads.
    auto network = std::make_unique<Network>();
    std::memcpy(network.get(), file.data() + network_file_header.size(), sizeof(Network));
    return network;
}

const Network& get_embedded_network() {
    static const auto network = parse_network(assets::network());
    return *network;
}

void validate_embedded_network() {
    validate_network_file(assets::network());
}

std::string serialize_network(const Network& network) {
    return std::string(network_file_header).append(reinterpret_cast<const char*>(&network), sizeof network);
}

}  // namespace fivefold::engine
