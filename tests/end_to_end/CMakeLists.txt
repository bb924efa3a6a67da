add_library(fivefold_driver driver.cpp)
target_link_libraries(fivefold_driver PUBLIC fivefold_render fivefold_test_support)

fivefold_add_tests(end_to_end_tests
  SOURCES
    bidi_test.cpp
    coach_play_test.cpp
    controls_test.cpp
    drawing_test.cpp
    file_dialog_test.cpp
    layout_test.cpp
    local_play_test.cpp
    navigation_test.cpp
    online_play_test.cpp
    text_input_test.cpp
  LIBRARIES fivefold_driver)

add_test(NAME no_display COMMAND ${CMAKE_COMMAND} -E env --unset=DISPLAY --unset=WAYLAND_DISPLAY
  --unset=XDG_RUNTIME_DIR --unset=SDL_VIDEODRIVER $<TARGET_FILE:fivefold> --profile ${CMAKE_CURRENT_BINARY_DIR}/profile)
set_tests_properties(no_display PROPERTIES PASS_REGULAR_EXPRESSION "there is no display" TIMEOUT 60)

add_test(NAME mime_types COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/mime_types_test.sh ${PROJECT_SOURCE_DIR}/assets/linux)

add_test(NAME wrong_flag COMMAND fivefold --theme pink)
set_tests_properties(wrong_flag PROPERTIES PASS_REGULAR_EXPRESSION "pink not in {teal,classic}")
