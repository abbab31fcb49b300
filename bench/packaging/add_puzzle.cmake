# searchbench_add_puzzle(NAME SOURCES FILE... [KERNEL HEADER [PORTABLE] [DEFINES MACRO...]])
#
# Builds NAME.so for `searchbench --plugin`. SOURCES define searchbench_puzzle. With KERNEL, every
# algorithm is compiled for that header, once portably and, unless PORTABLE is given, once for AVX2.
include("${CMAKE_CURRENT_LIST_DIR}/kernel_sources.cmake")

function(searchbench_add_puzzle name)
  cmake_parse_arguments(PARSE_ARGV 1 arg PORTABLE KERNEL "SOURCES;DEFINES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "usage: searchbench_add_puzzle(NAME SOURCES FILE... "
                        "[KERNEL HEADER [PORTABLE] [DEFINES MACRO...]])")
  endif()
  add_library(${name} MODULE ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE searchbench::plugin)
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  # An unoptimised plugin would lose every comparison.
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O3>)
  if(arg_KERNEL)
    _searchbench_add_kernels()
  endif()
endfunction()

# The algorithms' barriers must be those of the OpenMP runtime that starts their threads.
function(_searchbench_require_compiler)
  get_target_property(compiler searchbench::plugin SEARCHBENCH_COMPILER)
  if(NOT CMAKE_C_COMPILER_ID STREQUAL compiler)
    message(FATAL_ERROR "A kernel needs the kind of compiler that built searchbench, which is "
                        "${compiler} and not ${CMAKE_C_COMPILER_ID}. Set CC, and use an empty build folder.")
  endif()
endfunction()

# Only the compiler can tell whether the kernel has costs, so it decides what to leave out.
function(_searchbench_list_searches result folder root)
  searchbench_kernel_sources(searches unit_cost_searches "${root}")
  foreach(source ${unit_cost_searches})
    get_filename_component(file "${source}" NAME)
    file(CONFIGURE OUTPUT "${folder}/${file}" CONTENT
         "#include \"kernel/kernel.h\"\n#ifndef PUZZLE_HAS_COSTS\n#include \"${source}\"\n#endif\n")
    list(REMOVE_ITEM searches "${source}")
    list(APPEND searches "${folder}/${file}")
  endforeach()
  set(${result} ${searches} PARENT_SCOPE)
endfunction()

# Reads the variables of searchbench_add_puzzle().
function(_searchbench_add_kernels)
  _searchbench_require_compiler()
  find_package(OpenMP REQUIRED COMPONENTS C)
  get_target_property(root searchbench::plugin SEARCHBENCH_SOURCES)
  get_target_property(public_root searchbench::plugin INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(version searchbench::plugin SEARCHBENCH_VERSION)
  get_filename_component(header "${arg_KERNEL}" ABSOLUTE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.searches")
  searchbench_kernel_digest(digest "${root}" "${public_root}" ${version})
  _searchbench_list_searches(searches "${folder}" "${root}")

  set(instruction_sets portable)
  set(WITH_AVX2 OFF)
  if(NOT arg_PORTABLE AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND instruction_sets avx2)
    set(WITH_AVX2 ON)
  endif()
  foreach(isa ${instruction_sets})
    set(kernel ${name}.${isa})
    add_library(${kernel} OBJECT ${searches})
    set_target_properties(${kernel} PROPERTIES POSITION_INDEPENDENT_CODE ON
                          C_VISIBILITY_PRESET hidden C_STANDARD 11)
    target_link_libraries(${kernel} PRIVATE searchbench::plugin OpenMP::OpenMP_C)
    target_include_directories(${kernel} PRIVATE "${root}")
    # Every object has the digest, so that none is left over from other headers.
    target_compile_definitions(${kernel} PRIVATE _GNU_SOURCE PUZZLE_DOMAIN=NULL SB_KERNEL=${isa}
                               SB_KERNEL_HEADER="${header}" SB_KERNEL_DIGEST="${digest}"
                               ${arg_DEFINES})
    target_compile_options(${kernel} PRIVATE $<$<CONFIG:>:-O3>)
    if(isa STREQUAL "avx2")
      target_compile_options(${kernel} PRIVATE ${SEARCHBENCH_AVX2_OPTIONS})
    endif()
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${kernel}>)
  endforeach()
  configure_file("${root}/plugin_kernels.c.in" "${folder}/plugin_kernels.c")
  target_sources(${name}.portable PRIVATE "${folder}/plugin_kernels.c")
  target_include_directories(${name} PRIVATE "${root}")
  target_link_libraries(${name} PRIVATE OpenMP::OpenMP_C m)
endfunction()
