#include "game/storage/json_file.hpp"

#include <nlohmann/json.hpp>

#include "game/platform/files.hpp"

namespace fivefold {
namespace {

bool exceeds_max_json_depth(std::string_view text) {
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t index = 0; index < text.size() && depth <= max_json_depth; ++index) {
        const char character = text[index];
        if (character == '"') {
            is_in_string = !is_in_string;
        } else if (is_in_string) {
            index += character == '\\' ? 1 : 0;
        } else if (character == '[' || character == '{') {
            ++depth;
        } else if (character == ']' || character == '}') {
            --depth;
        }
    }
    return depth > max_json_depth;
}

}  // namespace

void JsonFile::read(const Reader& reader, StorageNotices& notices) const {
    if (std::error_code ignored; std::filesystem::exists(path_, ignored)) {
        // Reading needs no lock. It only keeps two processes from both renaming a corrupt file.
        const auto lock = lock_directory(path_.parent_path(), profile_lock_timeout);
        std::ignore = load_if_present(reader, notices);  // A failure has added its notice.
    }
}

SaveResult JsonFile::update(const Reader& reader, const Writer& writer, StorageNotices& notices) const {
    const auto lock = lock_directory(path_.parent_path(), profile_lock_timeout);
    if (!lock) {
        return make_error(SaveError{path_, lock.error()});
    }
    return load_if_present(reader, notices).and_then([&] {
        auto json = nlohmann::json::object();
        writer(json);
        json["version"] = version_;
        const std::string text = json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
        return write_file_atomically(path_, text).map_error([this](std::error_code cause) {
            return SaveError{path_, cause};
        });
    });
}

SaveResult JsonFile::load_if_present(const Reader& reader, StorageNotices& notices) const {
    if (std::error_code ignored; !std::filesystem::exists(path_, ignored)) {
        return {};
    }
    const auto text = read_file(path_, max_json_file_bytes);
    if (!text) {
        notices.push_back({StorageNotice::Kind::Unreadable, path_, text.error()});
        return make_error(SaveError{.path = path_, .cause = text.error(), .is_unreadable = true});
    }
    if (exceeds_max_json_depth(*text)) {
        return rename_corrupt_file(notices);
    }
    try {
        const auto json = nlohmann::json::parse(*text);
        if (json.at("version").get<double>() > version_) {
            notices.push_back({StorageNotice::Kind::NewerVersion, path_});
            return make_error(SaveError{path_});
        }
        reader(json);
        return {};
    } catch (const std::exception&) {
        return rename_corrupt_file(notices);
    }
}

SaveResult JsonFile::rename_corrupt_file(StorageNotices& notices) const {
    const std::filesystem::path backup_path = make_corrupt_file_path(path_);
    std::error_code error;
    std::filesystem::rename(path_, backup_path, error);
    notices.push_back({StorageNotice::Kind::Corrupt, path_, error, backup_path});
    return error ? make_error(SaveError{path_, error}) : SaveResult();
}

}  // namespace fivefold
