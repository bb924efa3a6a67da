add_executable(fivefold-bench frames.cpp main.cpp latencies.cpp)
target_link_libraries(fivefold-bench PRIVATE fivefold_driver)
