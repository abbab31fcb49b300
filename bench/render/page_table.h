// A sortable table in report.html.
#ifndef BENCH_RENDER_PAGE_TABLE_H
#define BENCH_RENDER_PAGE_TABLE_H

#include "render/table.h"

// A table too long for a browser shows only some of its rows, and says where the rest are.
void page_write_table(FILE *out, table *t);

#endif
