find_package(Eigen3 3.4 REQUIRED NO_MODULE)

add_executable(fivefold-train main.cpp model.cpp samples.cpp)
target_link_libraries(fivefold-train PRIVATE fivefold_training CLI11::CLI11 Eigen3::Eigen)
# It runs where it is built. GCC 12 warns about its own AVX-512 headers.
target_compile_options(fivefold-train PRIVATE -march=native -fno-math-errno -Wno-uninitialized
  $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
