// Running gnuplot.
#ifndef BENCH_RENDER_GNUPLOT_H
#define BENCH_RENDER_GNUPLOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Runs the scripts in `folder`, on all cores. On failure it says why and returns false.
bool gnuplot_run(const char *folder, char *const *scripts, size_t count);

// Whether a font on this machine can draw the character in a PNG or a PDF.
bool gnuplot_has_glyph(uint32_t character);

#endif
