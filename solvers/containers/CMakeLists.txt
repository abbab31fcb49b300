file(GLOB sources CONFIGURE_DEPENDS *.c layers/*.c)
add_layer(solvers USES solvers.base SOURCES ${sources})

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(layers/key_work_avx2.c PROPERTIES
                              COMPILE_OPTIONS "${SEARCHBENCH_AVX2_OPTIONS}")
endif()
