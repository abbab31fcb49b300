file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_layer(solvers USES solvers.algorithms SOURCES ${sources})

include(../kernel_sources.cmake)
searchbench_kernel_sources(searches unit_cost_searches ${PROJECT_SOURCE_DIR}/solvers)

# Builds every algorithm against the calling folder's kernel.h, as ALGORITHM.NAME_ISA. Linking the
# target kernel.NAME_ISA gives other code the same kernel. Earlier kernels are tried first. COSTS
# goes with PUZZLE_HAS_COSTS, and leaves out the algorithms that count moves.
function(add_kernel name)
  cmake_parse_arguments(arg "AVX2;PORTABLE;COSTS" "" "DEFINES" ${ARGN})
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
  if(arg_COSTS)
    list(REMOVE_ITEM searches ${unit_cost_searches})
  endif()
  foreach(isa ${instruction_sets})
    set(kernel ${name}_${isa})
    add_library(kernel.${kernel} INTERFACE)
    target_link_libraries(kernel.${kernel} INTERFACE solvers.algorithms)
    target_include_directories(kernel.${kernel} INTERFACE
                               $<TARGET_PROPERTY:solvers.domains,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(kernel.${kernel} INTERFACE SB_KERNEL=${kernel}
                               SB_KERNEL_HEADER="domains/${folder}/kernel.h" ${arg_DEFINES})
    if(isa STREQUAL avx2)
      target_compile_options(kernel.${kernel} INTERFACE ${SEARCHBENCH_AVX2_OPTIONS})
    endif()
    foreach(source ${searches})
      get_filename_component(algorithm ${source} NAME_WE)
      add_library(${algorithm}.${kernel} OBJECT ${source})
      target_link_libraries(${algorithm}.${kernel} PRIVATE kernel.${kernel})
      set_property(GLOBAL APPEND PROPERTY searchbench_search_objects
                   $<TARGET_OBJECTS:${algorithm}.${kernel}>)
    endforeach()
    set_property(GLOBAL APPEND PROPERTY searchbench_kernels ${kernel})
  endforeach()
endfunction()

file(GLOB puzzles CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(puzzle ${puzzles})
  get_filename_component(puzzle ${puzzle} DIRECTORY)
  add_subdirectory(${puzzle})
endforeach()

get_property(objects GLOBAL PROPERTY searchbench_search_objects)
target_sources(solvers.domains PRIVATE ${objects})
