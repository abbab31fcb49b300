// Finding in a study the solvers and figures that the options name.
#ifndef BENCH_REPORT_REQUESTS_H
#define BENCH_REPORT_REQUESTS_H

#include "report/report.h"

// An unknown or ambiguous name ends the program.
void requests_read(report_requests *requests, const study *s, const report_options *options);
void requests_free(report_requests *requests);

#endif
