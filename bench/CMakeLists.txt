# Everything but main(), so that tests and fuzzers link the code that the program runs.
add_library(searchbench_harness OBJECT)
target_include_directories(searchbench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(searchbench_harness PUBLIC searchbench_library OpenMP::OpenMP_C m)

foreach(part common results run report cli micro stopwatch packaging)
  add_subdirectory(${part})
endforeach()
