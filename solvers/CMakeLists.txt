include(layers.cmake)
include(kernel/kernels.cmake)

foreach(layer base containers kernel algorithms domains engine)
  add_subdirectory(${layer})
endforeach()

# The layers in one archive, behind the public headers.
get_property(objects GLOBAL PROPERTY searchbench_solvers_objects)
add_library(searchbench_library STATIC ${objects})
set_target_properties(searchbench_library PROPERTIES OUTPUT_NAME searchbench)
target_link_libraries(searchbench_library PUBLIC searchbench_interface)
