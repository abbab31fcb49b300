// As much of a long table as a page has room for.
#ifndef BENCH_RENDER_EXCERPT_H
#define BENCH_RENDER_EXCERPT_H

#include "render/table.h"

// A copy with at most so many rows, whose caption says if any are missing. The caller frees it.
table *table_excerpt(table *t, size_t most_rows);

#endif
