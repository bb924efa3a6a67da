#include "game/platform/files.hpp"

#include "game/base/time.hpp"
#include "game/storage/json_file.hpp"
#include "tests/game/full_disk.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace fivefold {
namespace {

TEST_CASE("a directory lock times out while it is held, and is released with its handle") {
    const TemporaryDirectory directory;
    {
        const auto holder = lock_directory(directory.get_path(), Milliseconds(0));
        REQUIRE(holder.has_value());
        const auto contender = lock_directory(directory.get_path(), Milliseconds(5));
        REQUIRE_FALSE(contender.has_value());
        CHECK(contender.error() == std::errc::timed_out);
        CHECK(describe(SaveError{"wins.json", contender.error()}).format_english() ==
              "Fivefold cannot save wins.json: another program is using the folder.");
    }
    CHECK(lock_directory(directory.get_path(), Milliseconds(0)).has_value());
}

TEST_CASE("a file can be locked through a handle, but not as a directory") {
    const TemporaryDirectory directory;
    const auto path = directory.get_path() / "file";
    directory.write_file("file", "content");
    CHECK(lock_directory(path, Milliseconds(0)).error() == std::errc::not_a_directory);

    FileHandle first = FileHandle::open_read_only(path).value();
    FileHandle second = FileHandle::open_read_only(path).value();
    first.lock();
    CHECK_FALSE(second.try_lock());
    first.unlock();
    CHECK(second.try_lock());
    CHECK(second.sync_data().has_value());
}

TEST_CASE("a failed write leaves no new file and preserves an existing one") {
    const TemporaryDirectory directory;
    const auto old_path = directory.get_path() / "old";
    const auto new_path = directory.get_path() / "new";
    directory.write_file("old", "original");
    std::optional<FullDisk> full_disk(std::in_place);
    const auto creation = write_new_file(new_path, std::string(100, 'x'));
    const auto replacement = write_file_atomically(old_path, std::string(100, 'x'));
    full_disk.reset();
    CHECK_FALSE(creation.has_value());
    CHECK_FALSE(replacement.has_value());
    CHECK(std::distance(std::filesystem::directory_iterator(directory.get_path()), {}) == 1);

    CHECK(rename_and_sync(old_path, new_path).has_value());
    CHECK(directory.read_file("new") == "original");
    CHECK(rename_and_sync(old_path, new_path).error() == std::errc::no_such_file_or_directory);
}

}  // namespace
}  // namespace fivefold
