# Compiles text files into the program as `const char embedded_NAME[]`, so that it needs no
# checkout. NAME is the file's name with an underscore for its dot.
function(embed_files output)
  set(code "")
  foreach(path ${ARGN})
    get_filename_component(name ${path} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND code "const char embedded_${name}[] = {${bytes}0};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "${code}" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()
