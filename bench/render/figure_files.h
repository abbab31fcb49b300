// A figure's gnuplot script and data, which redraw it with no other file.
#ifndef BENCH_RENDER_FIGURE_FILES_H
#define BENCH_RENDER_FIGURE_FILES_H

#include "render/figure.h"

// Writes NAME.gp and NAME.dat for a finished figure. For a paper, the PDF and the PNG fit a
// column and can be read in grey.
void figure_write_files(const figure *f, const char *folder, bool for_paper);

#endif
