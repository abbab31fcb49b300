find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)

# Only the baselines stand alone. The others are compiled once for each kernel, in domains/.
file(GLOB baselines CONFIGURE_DEPENDS baseline/*.c *.c)
list(FILTER baselines EXCLUDE REGEX "/kernel_table\\.c$")
add_layer(solvers USES solvers.kernel SOURCES ${baselines})
target_include_directories(solvers.algorithms SYSTEM PRIVATE ${UTHASH_INCLUDE_DIR})
