// The files that embed.cmake compiles in: the page's, and those of scripts/gnuplot.
#ifndef BENCH_RENDER_EMBEDDED_H
#define BENCH_RENDER_EMBEDDED_H

extern const char embedded_page_css[];
extern const char embedded_print_css[];
extern const char embedded_markers_svg[];
extern const char embedded_archive_js[];
extern const char embedded_choices_js[];
extern const char embedded_tables_js[];
extern const char embedded_drawing_js[];
extern const char embedded_plots_js[];
extern const char embedded_pointing_js[];
extern const char embedded_main_js[];
extern const char embedded_table_macros_tex[];
extern const char embedded_style_gp[];
extern const char embedded_export_gp[];
extern const char embedded_paper_gp[];
extern const char embedded_spread_gp[];
extern const char embedded_steps_gp[];
extern const char embedded_lines_gp[];
extern const char embedded_points_gp[];
extern const char embedded_ladder_gp[];
extern const char embedded_frontier_gp[];

#endif
