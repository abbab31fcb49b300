file(GLOB commands CONFIGURE_DEPENDS *.c)
list(FILTER commands EXCLUDE REGEX "/main\\.c$")
add_layer(bench USES bench.rerun bench.compare bench.report SOURCES ${commands})

# Plugins resolve sb_* from the program, including the functions that it never calls itself. Nothing
# else is exported, so a plugin's own names cannot be captured by ours.
add_executable(searchbench main.c)
target_link_libraries(searchbench PRIVATE
  -Wl,--whole-archive searchbench_library -Wl,--no-whole-archive bench.cli)
target_link_options(searchbench PRIVATE
  LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.list)
