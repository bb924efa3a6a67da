add_executable(fivefold-tool main.cpp)
target_link_libraries(fivefold-tool PRIVATE fivefold_rules CLI11::CLI11)

add_subdirectory(coach)
add_subdirectory(engine)
add_subdirectory(online)
