// report.html. The answer and the setup are plain HTML. The rest is data, from which the scripts in
// assets/ draw every table and plot; data.js describes it.
#ifndef BENCH_REPORT_PAGE_PAGE_H
#define BENCH_REPORT_PAGE_PAGE_H

#include "report/page/archive.h"
#include "report/report.h"

// `text` between two pieces of markup.
static inline void write_element(FILE *out, const char *opening, const char *text,
                                 const char *closing) {
    fputs(opening, out);
    write_html(out, text);
    fputs(closing, out);
}

// A solver's marker and name.
void write_solver_name(FILE *out, const study_solver *solver);
// A chapter's verdict, and its summary as a picture.
void write_answer(FILE *out, const chapter *c);
void write_sentences(FILE *out, const text_list *list);

void write_conditions(FILE *out, const study *s);
void write_setup(FILE *out, const study *s);

void carry_views(archive *a, const report *r);
// The figures with these keys, and the statuses, of each solver on each instance.
void carry_instances(archive *a, const chapter *c, const name_set *keys);
json_t *cell_json(const table_cell *cell);

#endif
