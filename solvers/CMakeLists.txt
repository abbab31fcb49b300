include(layers.cmake)

set(layers base containers kernel algorithms domains engine)
foreach(layer ${layers})
  add_subdirectory(${layer})
endforeach()

# The layers in one archive, behind the public headers.
get_property(objects GLOBAL PROPERTY searchbench_search_objects)
foreach(layer ${layers})
  list(APPEND objects $<TARGET_OBJECTS:solvers.${layer}>)
endforeach()
add_library(searchbench_library STATIC ${objects})
set_target_properties(searchbench_library PROPERTIES OUTPUT_NAME searchbench)
target_link_libraries(searchbench_library PUBLIC searchbench_interface)
