target_sources(fivefold-tool PRIVATE benchmarks.cpp commands.cpp)
target_link_libraries(fivefold-tool PRIVATE nlohmann_json::nlohmann_json fivefold_training)
