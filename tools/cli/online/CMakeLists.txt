add_library(fivefold_load bot.cpp leaderboard_bench.cpp load.cpp)
target_link_libraries(fivefold_load PUBLIC fivefold_client PRIVATE fivefold_server)

target_sources(fivefold-tool PRIVATE commands.cpp)
target_link_libraries(fivefold-tool PRIVATE fivefold_load)
