// Running gnuplot.
#ifndef BENCH_RENDER_GNUPLOT_H
#define BENCH_RENDER_GNUPLOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Runs NAME.gp in `folder` for each name, on all cores. On failure it says why and returns false,
// as it does in silence once a stop is requested. It leaves no process and no half-written picture.
bool gnuplot_run(const char *folder, char *const *names, size_t count);

// Whether a font on this machine can draw the character in a PNG or a PDF.
bool gnuplot_has_glyph(uint32_t character);

#endif
