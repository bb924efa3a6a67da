find_package(Iconv REQUIRED)
find_package(Intl REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

# What every program uses, which includes pos text.
add_library(fivefold_rules
  base/message.cpp
  base/task_runner.cpp
  base/unicode.cpp
  match/match_state.cpp
  platform/files_posix.cpp
  platform/resources_linux.cpp
  records/pos_text.cpp
  records/record_messages.cpp
  rules/board.cpp
  rules/game.cpp
  rules/messages.cpp)
target_include_directories(fivefold_rules PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(fivefold_rules PUBLIC
  FIVEFOLD_VERSION="${PROJECT_VERSION}" FIVEFOLD_LOCALE_DIRECTORY="${CMAKE_INSTALL_FULL_LOCALEDIR}")
target_link_libraries(fivefold_rules
  PUBLIC fmt::fmt tl::expected Threads::Threads
  PRIVATE Iconv::Iconv Intl::Intl PkgConfig::utf8proc)

add_library(fivefold_records
  records/formats.cpp
  records/game_record.cpp
  records/psq.cpp
  records/sgf.cpp
  records/sgf_syntax.cpp)
target_link_libraries(fivefold_records PUBLIC fivefold_rules)

add_library(fivefold_storage
  storage/disk_writer.cpp
  storage/game_library.cpp
  storage/journal.cpp
  storage/json_file.cpp
  storage/record_files.cpp
  storage/storage_messages.cpp)
target_link_libraries(fivefold_storage PUBLIC fivefold_records nlohmann_json::nlohmann_json)

add_library(fivefold_session session/local_session.cpp session/profile.cpp)
target_link_libraries(fivefold_session PUBLIC fivefold_storage)
