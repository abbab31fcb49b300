file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_layer(solvers USES solvers.algorithms SOURCES ${sources})

include(../kernel_sources.cmake)
searchbench_kernel_sources(searches unit_cost_searches ${PROJECT_SOURCE_DIR}/solvers)

# Builds every algorithm against the calling folder's kernel.h, as ALGORITHM.NAME_ISA. Linking the
# target kernel.NAME_ISA gives other code the same kernel. Earlier kernels are tried first. COSTS
# goes with PUZZLE_HAS_COSTS, and leaves out the algorithms that count moves.
function(add_kernel name)
  cmake_parse_arguments(arg "AVX512;AVX2;PORTABLE;COSTS" "" "DEFINES" ${ARGN})
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(instruction_sets)
  foreach(code AVX512 AVX2 PORTABLE)
    if(arg_${code} AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      string(TOLOWER ${code} isa)
      list(APPEND instruction_sets ${isa})
    endif()
  endforeach()
  if(NOT instruction_sets)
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
    string(TOUPPER ${isa} code)
    target_compile_options(kernel.${kernel} INTERFACE ${SEARCHBENCH_${code}_OPTIONS})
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
