option(SEARCHBENCH_MICRO "Offer the target searchbench-micro" OFF)
if(NOT SEARCHBENCH_MICRO AND (CMAKE_CROSSCOMPILING OR NOT SEARCHBENCH_TESTS))
  return()
endif()

enable_language(CXX)
find_package(benchmark REQUIRED)

add_executable(searchbench-micro EXCLUDE_FROM_ALL main.c samples.c solves.c shim.cc)
target_compile_features(searchbench-micro PRIVATE cxx_std_17)
target_link_libraries(searchbench-micro PRIVATE solvers.engine benchmark::benchmark)

# The hot code is inline, so its benchmarks are compiled just as the algorithms are.
get_property(kernels GLOBAL PROPERTY searchbench_kernels)
list(FILTER kernels EXCLUDE REGEX "^(indirect|psvn)")
foreach(kernel ${kernels})
  add_library(micro.${kernel} OBJECT EXCLUDE_FROM_ALL kernel.c)
  target_link_libraries(micro.${kernel} PRIVATE kernel.${kernel} solvers.engine)
  target_link_libraries(searchbench-micro PRIVATE micro.${kernel})
endforeach()
