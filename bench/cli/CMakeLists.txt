file(GLOB commands CONFIGURE_DEPENDS *.c)
list(FILTER commands EXCLUDE REGEX "/main\\.c$")
add_layer(bench USES bench.rerun bench.compare bench.report SOURCES ${commands})

# Plugins resolve the functions of the public headers from the program, including those that it
# never calls itself, and the algorithms in a plugin with a kernel those of the runs and containers.
# Nothing else is exported, so a plugin's own names cannot be captured by ours.
set(solvers ${PROJECT_SOURCE_DIR}/solvers)
file(GLOB headers CONFIGURE_DEPENDS ${solvers}/include/searchbench/*.h ${solvers}/base/run.h
     ${solvers}/containers/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports "")
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "\n[a-z][a-z0-9_ ]*[ *]sb_[a-z0-9_]+\\(" declarations "${text}")
  list(FILTER declarations EXCLUDE REGEX typedef)
  list(TRANSFORM declarations REPLACE ".*[ *](sb_[a-z0-9_]+)\\($" "\\1")
  list(APPEND exports ${declarations})
  string(REGEX MATCHALL "\nextern [a-z0-9_ ]* sb_[a-z0-9_]+" tables "${text}")
  list(FILTER tables EXCLUDE REGEX "const sb_[a-z0-9]+$")
  list(TRANSFORM tables REPLACE ".* " "")
  list(APPEND exports ${tables})
endforeach()
file(CONFIGURE OUTPUT exports.list CONTENT "{${exports};};\n")

add_executable(searchbench main.c)
target_link_libraries(searchbench PRIVATE
  -Wl,--whole-archive searchbench_library -Wl,--no-whole-archive bench.cli)
target_link_options(searchbench PRIVATE
  LINKER:--dynamic-list=${CMAKE_CURRENT_BINARY_DIR}/exports.list)
