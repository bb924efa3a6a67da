fivefold_add_tests(game_tests
  SOURCES
    files_test.cpp
    profile_model_test.cpp
    profile_test.cpp
    recovery_test.cpp
    session_test.cpp
  LIBRARIES fivefold_session)

# A separate program, because a profile also holds the files of the coach and of the online client.
fivefold_add_tests(profile_tests
  SOURCES online_recovery_test.cpp profile_format_test.cpp
  LIBRARIES fivefold_session fivefold_coach fivefold_client)
