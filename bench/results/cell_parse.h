// Turning the text of one CSV cell into the value of a column.
#ifndef BENCH_RESULTS_CELL_PARSE_H
#define BENCH_RESULTS_CELL_PARSE_H

#include "results/columns.h"

// Stores the value in `row`; a text value points into `text`. Where commas do not separate cells,
// `decimal_comma` lets one mark decimals.
bool cell_parse(const column *col, const char *text, bool decimal_comma, void *row,
                sb_error *error);

// Changes the comma in a number such as "1,5". Other text stays as it is.
void use_decimal_point(char *text);

// Without the apostrophe that text_cell_format() may have added.
const char *unguarded(const char *text);

// Fills error->cause and returns false.
bool refuse(sb_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
