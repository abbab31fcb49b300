// report.html, which needs no other file.
#ifndef BENCH_REPORT_PAGE_H
#define BENCH_REPORT_PAGE_H

#include "report/report.h"

// The plots are taken from the SVG files in `plot_folder`.
void page_write(FILE *out, const report *r, const char *plot_folder);

#endif
