pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)

add_library(searchbench_private INTERFACE)
target_include_directories(searchbench_private INTERFACE
                           ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(searchbench_private INTERFACE OpenMP::OpenMP_C)

file(GLOB sources CONFIGURE_DEPENDS support/*.c engine/*.c domains/*/*.c)
list(FILTER sources EXCLUDE REGEX "kernel_table\\.c$")
add_library(searchbench_library STATIC ${sources})
set_target_properties(searchbench_library PROPERTIES OUTPUT_NAME searchbench)
target_include_directories(searchbench_library
                           PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(searchbench_library PUBLIC OpenMP::OpenMP_C PkgConfig::XXHASH
                      ${CMAKE_DL_LIBS})
set_source_files_properties(engine/kernels.c PROPERTIES
                            COMPILE_DEFINITIONS SB_VERSION="${PROJECT_VERSION}")
if(NOT SEARCHBENCH_SANITIZE)
  pkg_check_modules(JEMALLOC REQUIRED IMPORTED_TARGET jemalloc)
  target_link_libraries(searchbench_library PUBLIC PkgConfig::JEMALLOC)
endif()

function(add_search_object name source)
  add_library(${name} OBJECT ${source})
  target_link_libraries(${name} PRIVATE searchbench_private ${ARGN})
  target_sources(searchbench_library PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

# The rows of algorithms.def say which files are algorithms.
set(algorithms ${CMAKE_CURRENT_SOURCE_DIR}/algorithms)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS algorithms/algorithms.def)
file(READ algorithms/algorithms.def rows)
string(REGEX MATCHALL "\nALGORITHM\\([a-z0-9_]+" kernel_algorithms "${rows}")
string(REGEX MATCHALL "\nPLAIN_ALGORITHM\\([a-z0-9_]+" plain_algorithms "${rows}")
list(TRANSFORM kernel_algorithms REPLACE ".*\\(" "")
list(TRANSFORM plain_algorithms REPLACE ".*\\(" "")
foreach(algorithm ${plain_algorithms})
  add_search_object(${algorithm} ${algorithms}/${algorithm}.c)
  target_include_directories(${algorithm} SYSTEM PRIVATE ${UTHASH_INCLUDE_DIR})
endforeach()

# Builds every algorithm against the calling folder's kernel.h, as ALGORITHM.NAME_ISA. Linking the
# target kernel.NAME_ISA gives other code the same kernel. Earlier kernels are tried first.
function(add_kernel name)
  cmake_parse_arguments(arg "AVX2;PORTABLE" "" "DEFINES" ${ARGN})
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(instruction_sets portable)
  elseif(arg_AVX2 AND arg_PORTABLE)
    set(instruction_sets avx2 portable)
  elseif(arg_AVX2)
    set(instruction_sets avx2)
  else()
    set(instruction_sets portable)
  endif()
  foreach(isa ${instruction_sets})
    set(kernel ${name}_${isa})
    add_library(kernel.${kernel} INTERFACE)
    target_compile_definitions(kernel.${kernel} INTERFACE SB_KERNEL=${kernel}
                               SB_KERNEL_HEADER="domains/${folder}/kernel.h" ${arg_DEFINES})
    if(isa STREQUAL avx2)
      target_compile_options(kernel.${kernel} INTERFACE -mavx2 -mbmi -mbmi2 -mpopcnt)
    endif()
    add_search_object(table.${kernel} ${algorithms}/../engine/kernel_table.c kernel.${kernel})
    foreach(algorithm ${kernel_algorithms})
      add_search_object(${algorithm}.${kernel} ${algorithms}/${algorithm}.c kernel.${kernel})
    endforeach()
    set_property(GLOBAL APPEND PROPERTY searchbench_kernels ${kernel})
  endforeach()
endfunction()

file(GLOB puzzles CONFIGURE_DEPENDS domains/*/CMakeLists.txt)
foreach(puzzle ${puzzles})
  get_filename_component(puzzle ${puzzle} DIRECTORY)
  add_subdirectory(${puzzle})
endforeach()

get_property(rows GLOBAL PROPERTY searchbench_kernels)
list(TRANSFORM rows REPLACE "(.*_avx2)$" "KERNEL(\\1, true)")
list(TRANSFORM rows REPLACE "(.*_portable)$" "KERNEL(\\1, false)")
list(JOIN rows "\n" rows)
file(CONFIGURE OUTPUT kernels.def CONTENT "${rows}\n")
