pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)

include(embed.cmake)
file(GLOB embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/gnuplot/*.gp *.tex page/*.css
     page/*.js page/*.svg)
embed_files(${CMAKE_CURRENT_BINARY_DIR}/embedded.c ${embedded})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_layer(bench USES bench.results PkgConfig::ZLIB
          SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
