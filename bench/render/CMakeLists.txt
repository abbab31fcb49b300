
include(embed.cmake)
file(GLOB embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/gnuplot/*.gp *.tex)
embed_files(${CMAKE_CURRENT_BINARY_DIR}/embedded.c ${embedded})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_layer(bench USES bench.results
          SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
