add_library(fivefold_test_players test_client.cpp)
target_link_libraries(fivefold_test_players PUBLIC fivefold_client fivefold_server fivefold_test_support)

fivefold_add_tests(netcode_tests
  SOURCES
    client_test.cpp
    network_fault_test.cpp
    protocol_fixture_test.cpp
    protocol_test.cpp
    session_test.cpp
    udp_host_test.cpp
    udp_relay.cpp
  LIBRARIES fivefold_test_players)

include(server.cmake)

fivefold_add_tests(server_process_tests SOURCES server_process_test.cpp LIBRARIES fivefold_test_players)
add_dependencies(server_process_tests fivefold-server fivefold-tool)
target_compile_definitions(server_process_tests PRIVATE
  SERVER_PROGRAM="$<TARGET_FILE:fivefold-server>"
  TOOL_PROGRAM="$<TARGET_FILE:fivefold-tool>")

# Always compiled, so that an API change breaks the build. docs/protocol.md has the commands to run it.
option(FIVEFOLD_FUZZ "Link the fuzz target with Clang's libFuzzer" OFF)
if(FIVEFOLD_FUZZ)
  add_executable(message_fuzz message_fuzz.cpp)
  target_link_options(message_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(message_fuzz OBJECT message_fuzz.cpp)
endif()
target_link_libraries(message_fuzz PRIVATE fivefold_client)
