find_package(hwy REQUIRED)

add_library(fivefold_engine
  eval/features.cpp
  eval/kernels.cpp
  eval/network.cpp
  levels/async_engine.cpp
  levels/engine.cpp
  levels/heuristic_levels.cpp
  position/move_generation.cpp
  position/pattern_table.cpp
  position/position.cpp
  search/search_resources.cpp
  search/search_worker.cpp
  search/searcher.cpp
  search/solver.cpp
  search/transposition_table.cpp
  search/vcf.cpp)
fivefold_embed(fivefold_engine network network.bin)
# Highway compiles this file once per SIMD target, by including it.
set_source_files_properties(eval/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(fivefold_engine PUBLIC fivefold_rules PRIVATE hwy::hwy)

add_library(fivefold_training training/self_play.cpp)
target_link_libraries(fivefold_training PUBLIC fivefold_engine)

add_library(fivefold_gomocup
  gomocup/command_reader.cpp
  gomocup/gomocup_config.cpp
  gomocup/gomocup_session.cpp)
target_link_libraries(fivefold_gomocup PUBLIC fivefold_engine)

add_executable(pbrain-fivefold gomocup/main.cpp)
target_link_libraries(pbrain-fivefold PRIVATE fivefold_gomocup CLI11::CLI11)

option(FIVEFOLD_TRAINER "Build fivefold-train, which needs Eigen" OFF)
if(FIVEFOLD_TRAINER)
  add_subdirectory(training/trainer)
endif()
