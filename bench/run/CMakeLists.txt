pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
find_package(Threads REQUIRED)

# The flags that shape the code. Warnings do not, and a path would tie the binary to its folder.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(flags COMPILE_OPTIONS)
list(FILTER flags EXCLUDE REGEX "-W|-ffile-prefix-map")
list(PREPEND flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} -std=c${CMAKE_C_STANDARD}
     ${OpenMP_C_FLAGS})
list(JOIN flags " " flags)
string(REGEX REPLACE "([\\\"])" "\\\\\\1" flags "${flags}")

set(build_info ${CMAKE_CURRENT_BINARY_DIR}/build_info.c)
file(GENERATE OUTPUT ${build_info}.in CONTENT "#include \"run/build_info.h\"
const char build_commit[] = \"@commit@\";
const char build_compiler[] = \"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\";
const char build_flags[] = \"${flags}\";
")
add_custom_target(searchbench_commit BYPRODUCTS ${build_info}
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DTEMPLATE=${build_info}.in
          -DOUTPUT=${build_info} -P ${CMAKE_CURRENT_SOURCE_DIR}/build_info.cmake
  VERBATIM)
add_library(searchbench_build_info STATIC ${build_info})
target_include_directories(searchbench_build_info PRIVATE ${PROJECT_SOURCE_DIR}/bench)
add_dependencies(searchbench_build_info searchbench_commit)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(searchbench_harness PRIVATE ${sources})
target_link_libraries(searchbench_harness PUBLIC searchbench_build_info PkgConfig::XXHASH
                      ${CMAKE_THREAD_LIBS_INIT})
