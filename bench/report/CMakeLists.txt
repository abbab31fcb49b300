include(embed.cmake)
file(GLOB plot_templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/gnuplot/*.gp)
embed_files(${CMAKE_CURRENT_BINARY_DIR}/embedded.c ${plot_templates}
            ${CMAKE_CURRENT_SOURCE_DIR}/page.css ${CMAKE_CURRENT_SOURCE_DIR}/page.js)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(searchbench_harness PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
