cmake_minimum_required(VERSION 3.25)
project(Fivefold VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests" ON)
set(FIVEFOLD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(FIVEFOLD_SANITIZE)
  add_compile_options(-fsanitize=${FIVEFOLD_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FIVEFOLD_SANITIZE})
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)

include(GNUInstallDirs)
include(tools/cmake/embed.cmake)

# Ninja starts jobs in this order, so the slowest come first.
add_subdirectory(render)
add_subdirectory(engine/coach)
add_subdirectory(netcode)
add_subdirectory(game)
add_subdirectory(engine)
add_subdirectory(tools/cli)
include(tools/cmake/packages.cmake)

# Lower levels compile faster. The first group spends little time in its own code; the second parses JSON.
foreach(target fivefold fivefold-server fivefold-tool fivefold_client fivefold_coach fivefold_controllers
    fivefold_render fivefold_session fivefold_training)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
foreach(target fivefold_protocol fivefold_records fivefold_server fivefold_storage)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
