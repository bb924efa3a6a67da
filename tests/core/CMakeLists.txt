fivefold_add_tests(core_tests SOURCES match_state_test.cpp message_test.cpp rules_test.cpp task_runner_test.cpp)
