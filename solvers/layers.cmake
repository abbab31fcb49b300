# add_layer(PART [USES LIBRARY...] [SOURCES FILE...] [OBJECTS FILE...]) makes the library PART.FOLDER of the calling
# folder's C files. Code in it can use only the layers that it names, and what those use:
#
# - It finds headers through a folder of links, which holds its own folder and no other.
# - It includes nothing by a path with "..".
# - The target PART.FOLDER.closed links all of it against those layers alone.
function(add_layer part)
  cmake_parse_arguments(arg "" "" "USES;SOURCES;OBJECTS" ${ARGN})
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(layer ${part}.${folder})
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.c)
  endif()
  set(view ${CMAKE_CURRENT_BINARY_DIR}/view)
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${folder} SYMBOLIC)

  add_library(${layer} STATIC ${arg_SOURCES} ${arg_OBJECTS})
  set_target_properties(${layer} PROPERTIES LINKER_LANGUAGE C)
  set(objects ${arg_OBJECTS})
  if(arg_SOURCES)
    list(APPEND objects $<TARGET_OBJECTS:${layer}>)
  endif()
  set_property(GLOBAL APPEND PROPERTY searchbench_${part}_objects ${objects})
  target_include_directories(${layer} PUBLIC ${view})
  target_compile_options(${layer} PUBLIC -ffile-prefix-map=${view}=${part})
  target_link_libraries(${layer} PUBLIC ${arg_USES})

  add_custom_command(TARGET ${layer} PRE_LINK VERBATIM
    COMMAND sh -c [[! grep -rn --include=*.[ch] '#include.*\.\./' "$0"]] ${CMAKE_CURRENT_SOURCE_DIR})

  set(main ${PROJECT_BINARY_DIR}/empty_main.c)
  file(CONFIGURE OUTPUT ${main} CONTENT "int main(void) { return 0; }\n")
  add_executable(${layer}.closed ${main} ${objects})
  target_link_libraries(${layer}.closed PRIVATE ${layer})
  set_target_properties(${layer}.closed PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
