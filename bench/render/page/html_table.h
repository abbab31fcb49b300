// Tables in a page. tables.js sorts them and hides parts of them.
#ifndef BENCH_RENDER_PAGE_HTML_TABLE_H
#define BENCH_RENDER_PAGE_HTML_TABLE_H

#include "render/table.h"

void html_write_table(FILE *out, table *t);

// The marker of the series with this number, in its colour.
void html_write_marker(FILE *out, uint32_t number);

#endif
