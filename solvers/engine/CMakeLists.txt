get_property(rows GLOBAL PROPERTY searchbench_kernels)
foreach(code avx512 avx2 portable)
  string(TOUPPER CODE_${code} constant)
  list(TRANSFORM rows REPLACE "(.*_${code})$" "KERNEL(\\1, ${constant})")
endforeach()
list(JOIN rows "\n" rows)
file(CONFIGURE OUTPUT kernels.def CONTENT "${rows}\n")

add_layer(solvers USES solvers.domains solvers.algorithms)
target_include_directories(solvers.engine PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(kernels.c PROPERTIES COMPILE_DEFINITIONS SB_VERSION="${PROJECT_VERSION}")

searchbench_kernel_digest(digest ${PROJECT_SOURCE_DIR}/solvers ${PROJECT_SOURCE_DIR}/solvers/include
                          ${PROJECT_VERSION})
set_source_files_properties(own_puzzles.c PROPERTIES COMPILE_DEFINITIONS SB_KERNEL_DIGEST="${digest}")
