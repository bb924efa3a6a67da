fivefold_add_tests(controller_tests
  SOURCES local_game_test.cpp navigation_test.cpp online_test.cpp
  LIBRARIES fivefold_controllers)
