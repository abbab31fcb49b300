find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)

# Each file is an object library of its own, such as algorithm.astar.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
set(objects)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_library(algorithm.${name} OBJECT ${source})
  target_link_libraries(algorithm.${name} PRIVATE solvers.kernel)
  target_include_directories(algorithm.${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/view)
  target_include_directories(algorithm.${name} SYSTEM PRIVATE ${UTHASH_INCLUDE_DIR})
  target_compile_options(algorithm.${name} PRIVATE
                         -ffile-prefix-map=${CMAKE_CURRENT_BINARY_DIR}/view=solvers)
  list(APPEND objects $<TARGET_OBJECTS:algorithm.${name}>)
endforeach()
add_layer(solvers USES solvers.kernel OBJECTS ${objects})
