target_sources(fivefold-tool PRIVATE commands.cpp)
target_link_libraries(fivefold-tool PRIVATE fivefold_coach)
