add_library(solver_fixtures OBJECT fixtures.c)
target_link_libraries(solver_fixtures PUBLIC solvers.engine PkgConfig::CMOCKA)

# Tests of the kernels run twice, since every vector kernel has a portable twin.
file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(solvers_${name} ${source})
  target_link_libraries(solvers_${name} PRIVATE solver_fixtures)
  searchbench_test(solvers/${name} solvers_${name})
  if(name MATCHES "agreement|guidance|packing|pancake")
    searchbench_test(solvers/${name}/portable
                     ${CMAKE_COMMAND} -E env SEARCHBENCH_PORTABLE=1 $<TARGET_FILE:solvers_${name}>)
  endif()
endforeach()
