add_library(solver_fixtures OBJECT fixtures.c)
target_link_libraries(solver_fixtures PUBLIC solvers.engine PkgConfig::CMOCKA)

# On x86 the tests of the kernels run again on their narrower twins.
file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(solvers_${name} ${source})
  target_link_libraries(solvers_${name} PRIVATE solver_fixtures)
  searchbench_test(solvers/${name} solvers_${name})
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    continue()
  endif()
  if(name MATCHES "^(agreement|guidance|packing)")
    searchbench_test(solvers/${name}/avx2
                     ${CMAKE_COMMAND} -E env SEARCHBENCH_NO_AVX512=1 $<TARGET_FILE:solvers_${name}>)
  endif()
  if(name MATCHES "agreement|guidance|packing|pancake")
    searchbench_test(solvers/${name}/portable
                     ${CMAKE_COMMAND} -E env SEARCHBENCH_PORTABLE=1 $<TARGET_FILE:solvers_${name}>)
  endif()
endforeach()

# costs_test has a puzzle of its own.
add_library(digraph OBJECT digraph/digraph.c ${PROJECT_SOURCE_DIR}/solvers/kernel/blocks.c)
target_compile_definitions(digraph PRIVATE SB_KERNEL=digraph SB_KERNEL_HEADER="digraph/kernel.h")
target_include_directories(digraph PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(digraph PRIVATE solvers.kernel)
target_link_libraries(solvers_costs_test PRIVATE digraph)
target_link_options(solvers_costs_test PRIVATE LINKER:--wrap=sb_kernel_for)
