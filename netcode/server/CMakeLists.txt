find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)

add_library(fivefold_server
  admin.cpp
  checkpointer.cpp
  connection_manager.cpp
  database.cpp
  embedded_server.cpp
  leaderboard_service.cpp
  lobby.cpp
  match_service.cpp
  matchmaker.cpp
  server.cpp
  server_match.cpp
  server_messages.cpp
  session_registry.cpp
  store.cpp
  udp_listener.cpp)
target_link_libraries(fivefold_server PUBLIC fivefold_transport PRIVATE SQLiteCpp SQLite::SQLite3)

add_executable(fivefold-server main.cpp process_posix.cpp)
target_link_libraries(fivefold-server PRIVATE fivefold_server CLI11::CLI11 spdlog::spdlog)
