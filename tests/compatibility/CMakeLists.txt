# These see the release's frozen headers, and the library of today.
add_executable(released_program 1.0.0/program.c 1.0.0/plugin.c)
target_link_libraries(released_program PRIVATE searchbench_library)
add_library(released_plugin MODULE 1.0.0/plugin.c)
set_target_properties(released_plugin PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_property(TARGET released_program released_plugin PROPERTY INCLUDE_DIRECTORIES
             ${CMAKE_CURRENT_SOURCE_DIR}/1.0.0/include)

searchbench_test(compatibility/1.0.0 ${BATS} --print-output-on-failure
                 ${CMAKE_CURRENT_SOURCE_DIR}/release_1_0_0.bats)
searchbench_test(compatibility/1.1 ${BATS} --print-output-on-failure
                 ${CMAKE_CURRENT_SOURCE_DIR}/release_1_1.bats)
