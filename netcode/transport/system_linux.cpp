#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <system_error>

#include <arpa/inet.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include "game/platform/file_descriptor_posix.hpp"
#include "netcode/transport/system.hpp"

namespace fivefold::net {
namespace {

constexpr std::size_t interrupt_tag = SIZE_MAX;

/// Prefers a physical interface to a bridge or a tunnel. Returns 0 for an unusable one.
int get_interface_priority(const ifaddrs& interface) {
    const unsigned flags = interface.ifa_flags;
    if (interface.ifa_addr == nullptr || interface.ifa_addr->sa_family != AF_INET ||
        (flags & IFF_LOOPBACK) != 0 || (flags & IFF_RUNNING) == 0) {
        return 0;
    }
    std::error_code ignored;
    const auto device = std::filesystem::path("/sys/class/net") / interface.ifa_name / "device";
    return std::filesystem::exists(device, ignored) ? 2 : 1;
}

void add_descriptor(int epoll_descriptor, int descriptor, std::size_t tag) {
    epoll_event event{.events = EPOLLIN, .data = {.u64 = tag}};
    if (epoll_ctl(epoll_descriptor, EPOLL_CTL_ADD, descriptor, &event) != 0) {
        throw std::system_error(errno, std::generic_category(), "epoll_ctl failed");
    }
}

void enable_port_sharing(ENetSocket socket) {
    const int is_enabled = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEPORT, &is_enabled, sizeof is_enabled);
}

}  // namespace

struct Poller::Handles {
    FileDescriptor epoll{epoll_create1(EPOLL_CLOEXEC)};
    FileDescriptor interrupt_event{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
};

Poller::Poller() : handles_(std::make_shared<Handles>()) {
    add_descriptor(handles_->epoll.get(), handles_->interrupt_event.get(), interrupt_tag);
}

void Poller::add_socket(const UdpHost& host, std::size_t tag) {
    add_descriptor(handles_->epoll.get(), host.get_handle()->socket, tag);
}

std::vector<std::size_t> Poller::wait_for_input(Milliseconds timeout) {
    std::array<epoll_event, 256> events;
    const int count =
        epoll_wait(handles_->epoll.get(), events.data(), events.size(), std::max(timeout, {}).count());
    std::vector<std::size_t> tags;
    for (int i = 0; i < count; ++i) {
        const std::size_t tag = events[i].data.u64;
        if (tag == interrupt_tag) {
            eventfd_t ignored = 0;
            eventfd_read(handles_->interrupt_event.get(), &ignored);
        } else {
            tags.push_back(tag);
        }
    }
    return tags;
}

void Poller::interrupt_wait() {
    eventfd_write(handles_->interrupt_event.get(), 1);
}

Result<void, std::error_code> bind_hosts(std::span<const UdpHost> hosts, ENetAddress& address) {
    for (const UdpHost& host : hosts) {
        const ENetSocket socket = host.get_handle()->socket;
        // The first socket binds exclusively and enables sharing only afterwards, so a second server fails.
        if (&host != &hosts.front()) {
            enable_port_sharing(socket);
        }
        if (enet_socket_bind(socket, &address) != 0) {
            return make_error(std::error_code(errno, std::generic_category()));
        }
        if (hosts.size() > 1) {
            enable_port_sharing(socket);
        }
        enet_socket_get_address(socket, &address);
    }
    return {};
}

void disable_socket_inheritance(const UdpHost& host) {
    fcntl(host.get_handle()->socket, F_SETFD, FD_CLOEXEC);
}

void raise_socket_limit() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

std::optional<std::string> get_lan_address() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) {
        return std::nullopt;
    }
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
    const ifaddrs* best = nullptr;
    for (const ifaddrs* interface = first; interface != nullptr; interface = interface->ifa_next) {
        if (get_interface_priority(*interface) > (best != nullptr ? get_interface_priority(*best) : 0)) {
            best = interface;
        }
    }
    if (best == nullptr) {
        return std::nullopt;
    }
    std::array<char, INET_ADDRSTRLEN> text{};
    return inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(best->ifa_addr)->sin_addr, text.data(),
                     text.size());
}

}  // namespace fivefold::net
