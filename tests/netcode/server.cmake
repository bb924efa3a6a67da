fivefold_add_tests(server_tests
  SOURCES
    connection_manager_test.cpp
    database_fixture_test.cpp
    database_test.cpp
    embedded_server_test.cpp
    leaderboard_service_test.cpp
    lobby_model_test.cpp
    match_service_test.cpp
    matchmaker_test.cpp
    session_registry_test.cpp
    simulation.cpp
  LIBRARIES fivefold_server fivefold_test_players SQLiteCpp)
