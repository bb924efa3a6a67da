fivefold_add_tests(engine_tests
  SOURCES
    gomocup_test.cpp
    levels_test.cpp
    limits_test.cpp
    position_test.cpp
    search_test.cpp
    self_play_test.cpp
  LIBRARIES fivefold_gomocup fivefold_training)

# The signature changes only with a deliberate change to the search or the network.
add_test(NAME bench_signature COMMAND fivefold-tool bench)
set_tests_properties(bench_signature PROPERTIES PASS_REGULAR_EXPRESSION "signature: 69e90f1f\n" TIMEOUT 600)

add_test(NAME engine_process_io COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/process_io.sh
  $<TARGET_FILE:pbrain-fivefold> $<TARGET_FILE:fivefold-tool>)
set_tests_properties(engine_process_io PROPERTIES TIMEOUT 600)

# Sanitizers reserve terabytes of address space, so they cannot run under a limit on it.
if(NOT FIVEFOLD_SANITIZE)
  add_test(NAME engine_memory_limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/memory_limits.sh
    $<TARGET_FILE:pbrain-fivefold> $<TARGET_FILE:fivefold-tool>)
  set_tests_properties(engine_memory_limits PROPERTIES TIMEOUT 600)
endif()
