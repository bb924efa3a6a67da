find_package(OpenSSL 3 REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet)

add_library(fivefold_protocol
  protocol/address.cpp
  protocol/error_messages.cpp
  protocol/messages.cpp
  protocol/nickname.cpp
  protocol/room_code.cpp)
target_link_libraries(fivefold_protocol
  PUBLIC fivefold_rules
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc)

add_library(fivefold_transport
  transport/channel.cpp
  transport/signing_key.cpp
  transport/system_linux.cpp
  transport/udp_host.cpp)
target_link_libraries(fivefold_transport
  PUBLIC fivefold_protocol PkgConfig::enet
  PRIVATE OpenSSL::SSL)

add_subdirectory(server)

add_library(fivefold_client
  client/client.cpp
  client/client_messages.cpp
  client/connection.cpp
  client/online_profile.cpp
  client/session.cpp)
target_link_libraries(fivefold_client PUBLIC fivefold_transport fivefold_storage)
