// What the files that write the page share.
#ifndef BENCH_REPORT_PAGE_SECTIONS_H
#define BENCH_REPORT_PAGE_SECTIONS_H

#include "render/page/archive.h"
#include "report/report.h"

typedef struct page {
    FILE *out;
    const report *report;
    archive *carried;
} page;

// `text` between two pieces of markup.
static inline void write_element(FILE *out, const char *opening, const char *text,
                                 const char *closing) {
    fputs(opening, out);
    write_html(out, text);
    fputs(closing, out);
}

// tables.c. Nothing is written for a table that is empty or unlisted.
void write_table_block(const page *p, table *t);
void carry_table(const page *p, table *t);
// Where the page offers the files FOLDER/NAME.* that it carries.
void write_downloads(FILE *out, const char *folder, const char *name);

// plots.c. A plot's place is filled from the files that the page carries.
void write_plot_place(const page *p, const figure *f);
void carry_plots(const page *p);

// navigation.c
void write_navigation(FILE *out, const report *r);

// picture.c
void write_picture(FILE *out, const chapter *c);

// setup.c
void write_conditions(FILE *out, const study *s);
void write_setup(FILE *out, const study *s);

#endif
