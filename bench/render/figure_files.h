// A figure's gnuplot script and data, which redraw it with no other file.
#ifndef BENCH_RENDER_FIGURE_FILES_H
#define BENCH_RENDER_FIGURE_FILES_H

#include "render/figure.h"

// Writes NAME.gp and NAME.dat for a finished figure.
void figure_write_files(const figure *f, const char *folder);

#endif
