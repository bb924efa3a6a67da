#include <cstdlib>

#include "netcode/client/session.hpp"
#include "netcode/protocol/nickname.hpp"
#include "netcode/protocol/room_code.hpp"

// The libFuzzer target for the message decoder. docs/protocol.md has the commands.

namespace fivefold::net {
namespace {

void require(bool condition) {
    if (!condition) {
        std::abort();
    }
}

void fuzz_request(std::string_view line) {
    const auto request = decode_request(line);
    if (!request) {
        return;
    }
    const std::string text = encode_message(*request);
    const auto round_tripped = decode_request(text);
    require(round_tripped && encode_message(*round_tripped) == text);
    if (const auto* const rename = std::get_if<Rename>(&*request)) {
        // Every client must accept a nickname that the server accepts.
        const auto nickname = normalize_nickname(rename->nickname);
        require(!nickname || (is_safe_to_display(*nickname) && normalize_nickname(*nickname) == nickname));
    } else if (const auto* const join = std::get_if<JoinRoom>(&*request)) {
        const auto code = normalize_room_code(join->code);
        require(!code || normalize_room_code(*code) == code);
    }
}

void fuzz_update(std::string_view line, Session& session) {
    const auto update = decode_update(line);
    if (!update) {
        return;
    }
    const std::string text = encode_message(*update);
    const auto round_tripped = decode_update(text);
    require(round_tripped && encode_message(*round_tripped) == text);
    session.handle_event(*update, Time{});
    if (const auto& match = session.get_state().match; match && match->state.is_over()) {
        require(!describe_end_reason(*match).format_english().empty());
    }
}

}  // namespace
}  // namespace fivefold::net

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fivefold::net::Session session("Fuzz");
    for (std::string_view remaining(reinterpret_cast<const char*>(data), size); !remaining.empty();) {
        const std::string_view line = remaining.substr(0, remaining.find('\n'));
        remaining.remove_prefix(std::min(remaining.size(), line.size() + 1));
        fivefold::net::fuzz_request(line);
        fivefold::net::fuzz_update(line, session);
    }
    return 0;
}
