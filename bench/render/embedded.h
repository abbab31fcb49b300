// The files that embed.cmake compiles in: LaTeX's macros, and those of scripts/gnuplot.
#ifndef BENCH_RENDER_EMBEDDED_H
#define BENCH_RENDER_EMBEDDED_H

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
