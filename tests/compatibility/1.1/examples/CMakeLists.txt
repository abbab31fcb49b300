# Builds the example plugins against an installed searchbench. Copy this folder to start your own.
cmake_minimum_required(VERSION 3.18)
project(searchbench_examples C)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release) # An unoptimised plugin would lose every comparison.
endif()
find_package(searchbench 1 REQUIRED)

foreach(plugin weighted_ida stack_jumps simple_bfs misplaced_tiles)
  add_library(${plugin} MODULE ${plugin}.c)
  set_target_properties(${plugin} PROPERTIES PREFIX "")
  target_link_libraries(${plugin} PRIVATE searchbench::plugin)
endforeach()
