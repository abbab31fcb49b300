// The files of a report, beside its page.
#ifndef BENCH_REPORT_OUTPUTS_H
#define BENCH_REPORT_OUTPUTS_H

#include "report/report.h"

#define TABLE_FOLDER "tables"
#define PLOT_FOLDER "plots"

// Deletes what the last report in this place wrote and this one will not. Nothing else is deleted:
// a filtered report warns of other plots and tables.
void outputs_clear_stale(const report *r);
void outputs_write_tables(const report *r);
bool outputs_draw_plots(const report *r);

#endif
