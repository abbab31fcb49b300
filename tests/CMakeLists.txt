pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(BATS bats REQUIRED)

# Tests run in parallel and keep out of the user's cache.
function(searchbench_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set(environment SEARCHBENCH=$<TARGET_FILE:searchbench>
                  SEARCHBENCH_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache
                  SEARCHBENCH_SANITIZED=$<BOOL:${SEARCHBENCH_SANITIZE}>
                  CC=${CMAKE_C_COMPILER})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endfunction()

file(GLOB unit_tests CONFIGURE_DEPENDS harness/*_test.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(harness_${name} ${source})
  target_link_libraries(harness_${name} PRIVATE bench.cli PkgConfig::CMOCKA)
  searchbench_test(harness/${name} harness_${name})
endforeach()

file(GLOB command_tests CONFIGURE_DEPENDS cli/*.bats)
foreach(source ${command_tests})
  get_filename_component(name ${source} NAME_WE)
  searchbench_test(cli/${name} ${BATS} --print-output-on-failure ${source})
endforeach()

add_subdirectory(compatibility)
add_subdirectory(solvers)
add_subdirectory(fuzz)

# Keeps the example plugins under the warnings and the linter; the tests build them as users do.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.c
     ${PROJECT_SOURCE_DIR}/docs/examples/hanoi/*.c)
if(NOT CMAKE_CROSSCOMPILING)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 17)
  set(CMAKE_CXX_EXTENSIONS OFF)
  file(GLOB cpp_examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.cpp)
  list(APPEND examples ${cpp_examples})
endif()
add_library(examples OBJECT ${examples})
target_include_directories(examples PRIVATE ${PROJECT_SOURCE_DIR}/solvers/include)
