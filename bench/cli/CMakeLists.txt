file(GLOB commands CONFIGURE_DEPENDS *.c)
list(FILTER commands EXCLUDE REGEX "/main\\.c$")
add_layer(bench USES bench.rerun bench.compare bench.report SOURCES ${commands})

# Plugins resolve the functions of the public headers from the program, including those that it
# never calls itself, and a kernel in a plugin those of the runs and problems.
# Nothing else is exported, so a plugin's own names cannot be captured by ours.
set(solvers ${PROJECT_SOURCE_DIR}/solvers)
file(GLOB headers CONFIGURE_DEPENDS ${solvers}/include/searchbench/*.h ${solvers}/base/run.h
     ${solvers}/kernel/dispatch.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports "")
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "\n[a-z][a-z0-9_ ]*[ *]sb_[a-z0-9_]+\\(" declarations "${text}")
  list(FILTER declarations EXCLUDE REGEX typedef)
  list(TRANSFORM declarations REPLACE ".*[ *](sb_[a-z0-9_]+)\\($" "\\1")
  list(APPEND exports ${declarations})
endforeach()
file(CONFIGURE OUTPUT exports.list CONTENT "{${exports};};\n")

add_executable(searchbench main.c)
target_link_libraries(searchbench PRIVATE
  -Wl,--whole-archive searchbench_library -Wl,--no-whole-archive bench.cli)
target_link_options(searchbench PRIVATE
  LINKER:--dynamic-list=${CMAKE_CURRENT_BINARY_DIR}/exports.list)
