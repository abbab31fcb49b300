pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
file(GLOB assets CONFIGURE_DEPENDS page/assets/*)
embed_files(${CMAKE_CURRENT_BINARY_DIR}/assets.c ${assets})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_layer(bench USES bench.study PkgConfig::ZLIB
          SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/assets.c)
