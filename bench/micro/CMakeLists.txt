option(SEARCHBENCH_MICRO "Offer the target searchbench-micro" OFF)
if(NOT SEARCHBENCH_MICRO AND (CMAKE_CROSSCOMPILING OR NOT SEARCHBENCH_TESTS))
  return()
endif()

enable_language(CXX)
find_package(benchmark REQUIRED)

add_executable(searchbench-micro EXCLUDE_FROM_ALL main.c kernels.c containers.c samples.c solves.c
               shim.cc)
target_compile_features(searchbench-micro PRIVATE cxx_std_17)
target_link_libraries(searchbench-micro PRIVATE solvers.engine benchmark::benchmark)
