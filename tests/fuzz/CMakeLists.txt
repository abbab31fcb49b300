# scripts/fuzz links each target with libFuzzer. Otherwise it is a test that replays cases/NAME/,
# which holds the seeds and every input that once found a fault.
option(SEARCHBENCH_FUZZ "Link the fuzz targets with libFuzzer (needs clang)" OFF)

add_custom_target(fuzzers)
foreach(name corpus answer lengths rows psvn)
  add_executable(fuzz_${name} ${name}.c)
  add_dependencies(fuzzers fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE bench.results)
  if(SEARCHBENCH_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE replay.c)
  endif()
  file(GLOB cases CONFIGURE_DEPENDS cases/${name}/*)
  searchbench_test(fuzz/${name} fuzz_${name} ${cases})
endforeach()
target_link_libraries(fuzz_psvn PRIVATE solvers.engine)
