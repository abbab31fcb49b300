// Tables for a paper.
#ifndef BENCH_RENDER_LATEX_H
#define BENCH_RENDER_LATEX_H

#include "render/table.h"

// A tabular to \input. It needs no package, and uses booktabs' rules if the paper loads them.
void latex_write_table(FILE *out, table *t);

// A document that shows the tables, each of which is in NAME.tex beside it.
void latex_begin_document(FILE *out);
void latex_include_table(FILE *out, const table *t);
void latex_end_document(FILE *out);

#endif
