fivefold_add_tests(coach_tests
  SOURCES hint_test.cpp json_output_test.cpp puzzle_test.cpp review_test.cpp
  LIBRARIES fivefold_coach)
add_dependencies(coach_tests fivefold-tool)
target_compile_definitions(coach_tests PRIVATE FIVEFOLD_TOOL_PATH="$<TARGET_FILE:fivefold-tool>")

add_test(NAME coach_commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh $<TARGET_FILE:fivefold-tool>)
