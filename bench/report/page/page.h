// report.html, which needs no other file.
#ifndef BENCH_REPORT_PAGE_PAGE_H
#define BENCH_REPORT_PAGE_PAGE_H

#include "report/report.h"

// The plots are taken from the files that gnuplot has drawn.
void page_write(FILE *out, const report *r);

#endif
