include(embed.cmake)
file(GLOB plot_templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/gnuplot/*.gp)
embed_files(${CMAKE_CURRENT_BINARY_DIR}/embedded.c ${plot_templates}
            ${CMAKE_CURRENT_SOURCE_DIR}/page.css ${CMAKE_CURRENT_SOURCE_DIR}/page.js
            ${CMAKE_CURRENT_SOURCE_DIR}/table_macros.tex)

add_layer(bench USES bench.results)
target_sources(bench.render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
