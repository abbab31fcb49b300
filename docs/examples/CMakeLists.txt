# Builds the example plugins against an installed searchbench. Copy this folder to start your own.
cmake_minimum_required(VERSION 3.18)
project(searchbench_examples C CXX)
set(CMAKE_CXX_STANDARD 17)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release) # An unoptimised plugin would lose every comparison.
endif()
find_package(searchbench 1 REQUIRED)

# Each source file in this folder becomes a plugin of its name.
file(GLOB sources *.c *.cpp)
foreach(source ${sources})
  get_filename_component(plugin ${source} NAME_WE)
  add_library(${plugin} MODULE ${source})
  set_target_properties(${plugin} PROPERTIES PREFIX "")
  target_link_libraries(${plugin} PRIVATE searchbench::plugin)
endforeach()
