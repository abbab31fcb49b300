pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

add_library(searchbench_interface INTERFACE)
target_include_directories(searchbench_interface INTERFACE ${PROJECT_SOURCE_DIR}/solvers/include)
target_link_libraries(searchbench_interface INTERFACE OpenMP::OpenMP_C PkgConfig::XXHASH
                      ${CMAKE_DL_LIBS} m)
if(NOT SEARCHBENCH_SANITIZE)
  pkg_check_modules(JEMALLOC REQUIRED IMPORTED_TARGET GLOBAL jemalloc)
  target_link_libraries(searchbench_interface INTERFACE PkgConfig::JEMALLOC)
endif()

add_layer(solvers USES searchbench_interface)
if(SEARCHBENCH_PORTABLE_ONLY)
  set_source_files_properties(processor.c PROPERTIES COMPILE_DEFINITIONS SB_PORTABLE_ONLY)
endif()
