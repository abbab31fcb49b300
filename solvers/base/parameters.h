// Lists of parameters and counters, and parameters' values as text.
#ifndef SB_BASE_PARAMETERS_H
#define SB_BASE_PARAMETERS_H

#include <searchbench/search.h>

extern const sb_parameter sb_threads_parameter;

size_t sb_parameter_count(const sb_parameter *parameters);
size_t sb_counter_count(const char *const *counters);
void sb_parameters_fill(const sb_parameter *parameters, double *values); // With the usual ones.
bool sb_parameter_read(const sb_parameter *parameter, const char *text, double *value);
bool sb_parameter_takes(const sb_parameter *parameter, double value);

#endif
