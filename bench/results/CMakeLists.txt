pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.14)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_layer(bench SOURCES ${sources} USES bench.base PkgConfig::JANSSON ${CSV_LIBRARY})
