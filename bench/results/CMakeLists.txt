pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.14)
find_library(CSV_LIBRARY csv REQUIRED)

add_layer(bench USES bench.base PkgConfig::JANSSON ${CSV_LIBRARY})
