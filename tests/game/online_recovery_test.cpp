#include "game/storage/game_library.hpp"
#include "netcode/client/online_profile.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold {
namespace {

TEST_CASE("online.json keeps a finished match until the game library has stored it") {
    const TemporaryDirectory directory;
    const net::ServerTarget server{{"club.example"}, std::string(64, 'a')};
    DiskWriter writer;
    const auto get_stored_match_id = [&] {
        writer.flush();
        return net::OnlineProfileStore(writer, directory.get_path()).get_running_match_id(server);
    };
    std::filesystem::create_directory(directory.get_path() / "games.jsonl");  // Makes appends fail.
    GameLibrary library(writer, directory.get_path());
    net::OnlineProfileStore online(writer, directory.get_path());
    online.set_running_match(server, 7);

    online.set_running_match(server, 0);
    library.put_game("match", {parse_game("h8")});
    writer.submit_deferred_saves({library.get_file()});
    CHECK(online.get_running_match_id(server) == 0);
    CHECK(get_stored_match_id() == 7);

    std::filesystem::remove(directory.get_path() / "games.jsonl");
    CHECK(get_stored_match_id() == 0);
    CHECK_THAT(directory.read_file("games.jsonl"), contains_text("match"));
}

}  // namespace
}  // namespace fivefold
