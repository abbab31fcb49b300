pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_library(CSV_LIBRARY csv REQUIRED)

target_sources(searchbench_harness PRIVATE cell_parse.c folder.c manifest.c merge.c names.c
                                           numbering.c record.c row_format.c row_read.c speed.c)
target_link_libraries(searchbench_harness PUBLIC PkgConfig::JANSSON ${CSV_LIBRARY} m)
