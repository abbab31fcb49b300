# searchbench_add_puzzle(NAME SOURCES FILE... [KERNEL HEADER [PORTABLE] [DEFINES MACRO...]])
#
# Builds NAME.so for `searchbench --plugin`. SOURCES define searchbench_puzzle. With KERNEL, that
# header is compiled into it, once portably and, unless PORTABLE is given, once for AVX2.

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

# Reads the variables of searchbench_add_puzzle().
function(_searchbench_add_kernels)
  get_target_property(root searchbench::plugin SEARCHBENCH_SOURCES)
  get_target_property(public_root searchbench::plugin INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(version searchbench::plugin SEARCHBENCH_VERSION)
  get_filename_component(header "${arg_KERNEL}" ABSOLUTE)
  searchbench_kernel_digest(digest "${root}" "${public_root}" ${version})

  set(instruction_sets portable)
  if(NOT arg_PORTABLE AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND instruction_sets avx2)
  endif()
  foreach(isa ${instruction_sets})
    set(kernel ${name}.${isa})
    add_library(${kernel} OBJECT "${root}/kernel/blocks.c")
    set_target_properties(${kernel} PROPERTIES POSITION_INDEPENDENT_CODE ON
                          C_VISIBILITY_PRESET hidden C_STANDARD 11)
    target_link_libraries(${kernel} PRIVATE searchbench::plugin)
    target_include_directories(${kernel} PRIVATE "${root}")
    # Both objects have the digest, so that neither is left over from other headers.
    target_compile_definitions(${kernel} PRIVATE _GNU_SOURCE PUZZLE_DOMAIN=NULL SB_KERNEL=${isa}
                               SB_KERNEL_HEADER="${header}" SB_KERNEL_DIGEST="${digest}"
                               ${arg_DEFINES})
    target_compile_options(${kernel} PRIVATE $<$<CONFIG:>:-O3>)
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${kernel}>)
  endforeach()
  target_compile_definitions(${name}.portable PRIVATE SB_PLUGIN_KERNELS)
  if(TARGET ${name}.avx2)
    target_compile_options(${name}.avx2 PRIVATE ${SEARCHBENCH_AVX2_OPTIONS})
    target_compile_definitions(${name}.portable PRIVATE SB_PLUGIN_HAS_AVX2)
  endif()
  target_include_directories(${name} PRIVATE "${root}")
  target_link_libraries(${name} PRIVATE m)
endfunction()
