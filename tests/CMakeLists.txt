find_package(Catch2 REQUIRED)

add_library(fivefold_test_support support/fixtures.cpp support/temporary_directory.cpp)
target_compile_definitions(fivefold_test_support PRIVATE
  FIVEFOLD_FIXTURE_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(fivefold_test_support PUBLIC fivefold_rules Catch2::Catch2WithMain)

set(pseudo_locale_directory ${CMAKE_CURRENT_BINARY_DIR}/locale)
add_custom_target(pseudo_locale
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/make_pseudo_locale.sh ${pseudo_locale_directory})
add_dependencies(fivefold_test_support pseudo_locale)
target_compile_definitions(fivefold_test_support PUBLIC FIVEFOLD_PSEUDO_LOCALE_DIRECTORY="${pseudo_locale_directory}")

# Test code spends its time in the libraries, so optimising it would only slow the build.
add_compile_options(-O0)

# Adds a Catch2 executable, registered as one CTest test.
function(fivefold_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE fivefold_test_support ${arg_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
endfunction()

add_subdirectory(core)
add_subdirectory(game)
add_subdirectory(records)
add_subdirectory(engine)
add_subdirectory(coach)
add_subdirectory(netcode)
add_subdirectory(controllers)
add_subdirectory(end_to_end)
add_subdirectory(benchmarks)

foreach(program fivefold fivefold-server fivefold-tool pbrain-fivefold)
  add_test(NAME help_of_${program} COMMAND ${program} --help)
  set_tests_properties(help_of_${program} PROPERTIES PASS_REGULAR_EXPRESSION "--version.*Example: .*${program}")
  add_test(NAME write_failure_of_${program} COMMAND sh -c [["$0" --help >/dev/full; echo "status $?"]]
    $<TARGET_FILE:${program}>)
  set_tests_properties(write_failure_of_${program} PROPERTIES PASS_REGULAR_EXPRESSION "No space left on device\nstatus 1")
endforeach()

add_test(NAME check_layers
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tools/check_layers_test.sh ${PROJECT_SOURCE_DIR}/tools/check-layers)
