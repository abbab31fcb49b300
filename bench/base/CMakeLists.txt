find_package(Threads REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0)

# The flags that shape the code. Warnings do not, and a path would tie the binary to its folder.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(flags COMPILE_OPTIONS)
list(FILTER flags EXCLUDE REGEX "-W|-ffile-prefix-map")
list(PREPEND flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} -std=c${CMAKE_C_STANDARD}
     ${OpenMP_C_FLAGS})
list(JOIN flags " " flags)
string(REGEX REPLACE "([\\\"])" "\\\\\\1" flags "${flags}")

set(build_info ${CMAKE_CURRENT_BINARY_DIR}/build_info.c)
file(GENERATE OUTPUT ${build_info}.in CONTENT "#include \"base/build_info.h\"
const char build_commit[] = \"@commit@\";
const char build_compiler[] = \"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\";
const char build_flags[] = \"${flags}\";
")
add_custom_target(searchbench_commit BYPRODUCTS ${build_info}
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DTEMPLATE=${build_info}.in
          -DOUTPUT=${build_info} -P ${CMAKE_CURRENT_SOURCE_DIR}/build_info.cmake
  VERBATIM)

add_layer(bench USES searchbench_library Threads::Threads PkgConfig::GLIB)
target_sources(bench.base PRIVATE ${build_info})
add_dependencies(bench.base searchbench_commit)
