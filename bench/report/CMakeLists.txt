file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_layer(bench USES bench.study SOURCES ${sources})
