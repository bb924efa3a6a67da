#pragma once

#include "game/storage/disk_writer.hpp"

namespace fivefold {

/// A value stored in a JSON file. `T` has `to_json`, a `from_json` that throws on invalid content, and a
/// `format_version`.
///
/// An edit is applied in memory at once, and again on the writer's thread to the file's content at that time,
/// so concurrent processes preserve each other's edits.
template <class T>
class PersistentValue {
public:
    /// Runs on two threads, so it must capture by value.
    using Edit = std::function<void(T&)>;

    PersistentValue(DiskWriter& writer, std::filesystem::path path)
        : writer_(writer), backing_file_(std::make_shared<BackingFile>(std::move(path))) {
        StorageNotices notices;
        backing_file_->file.read(make_reader(value_), notices);
        backing_file_->last_stored = value_;
        writer_.report_notices(notices);
    }

    const T& operator*() const { return value_; }
    const T* operator->() const { return &value_; }

    /// `edit` reaches the file only after the earlier changes to `prerequisites` have reached theirs.
    void modify(Edit edit, const std::vector<DiskWriter::FilePointer>& prerequisites = {}) {
        writer_.submit_save(backing_file_, apply_in_memory(std::move(edit)), prerequisites);
    }

    /// As `modify`, through `DiskWriter::defer_save`. Later edits may reach the file before `edit`.
    void modify_deferred(Edit edit) { writer_.defer_save(backing_file_, apply_in_memory(std::move(edit))); }

    /// For use as a prerequisite.
    DiskWriter::FilePointer get_file() const { return backing_file_; }

private:
    struct BackingFile final : BufferedFile {
        explicit BackingFile(std::filesystem::path path) : file(std::move(path), T::format_version) {}

        SaveResult write_changes(StorageNotices& notices) override {
            T latest = last_stored;
            const auto write_json = [&](nlohmann::json& json) {
                for (const Edit& edit : pending_edits) {
                    edit(latest);
                }
                to_json(json, latest);
            };
            return file.update(make_reader(latest), write_json, notices).map([&] {
                last_stored = std::move(latest);
                pending_edits.clear();
            });
        }

        JsonFile file;
        T last_stored{};  ///< The base of the next write if the file is missing or corrupt by then.
        std::vector<Edit> pending_edits;
    };

    /// Returns the job that buffers `edit` for the file.
    DiskWriter::Job apply_in_memory(Edit edit) {
        edit(value_);
        return [file = backing_file_, edit = std::move(edit)] { file->pending_edits.push_back(edit); };
    }

    static JsonFile::Reader make_reader(T& value) {
        return [&value](const nlohmann::json& json) {
            T parsed{};
            from_json(json, parsed);
            value = std::move(parsed);
        };
    }

    DiskWriter& writer_;
    T value_{};
    std::shared_ptr<BackingFile> backing_file_;
};

}  // namespace fivefold
