// A plot's place in the page, its files, and what plots.js needs to know of it.
#include "report/page/sections.h"

#include "base/files.h"
#include "base/memory.h"
#include "report/outputs.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define PAGE_BUDGET 2850000  // Bytes, which leave room for the script within 3 MB.
#define BYTES_PER_PDF_BYTE 3 // About what a plot's files take of the page.

void write_plot_place(const page *p, const figure *f) {
    if (p->report->plots_drawn && !f->unlisted) {
        fprintf(p->out, "<figure data-plot=\"" PLOT_FOLDER "/%s\">", f->name);
        write_element(p->out, "<h4>", f->title, "</h4>");
        write_element(p->out, "<figcaption class=\"note\">", f->caption, " ");
        write_downloads(p->out, PLOT_FOLDER, f->name);
        fputs("</figcaption></figure>\n", p->out);
    }
}

static void write_axis(FILE *out, const axis *a) {
    static const char *const units[] = {[UNIT_PERCENT] = "percent",
                                        [UNIT_SECONDS] = "seconds",
                                        [UNIT_BYTES] = "bytes",
                                        [UNIT_RATIO] = "ratio",
                                        [UNIT_FACTOR] = "ratio"};
    fputs("{\"label\":", out);
    write_json_string(out, a->label);
    fprintf(out, ",\"unit\":\"%s\",\"log\":%s,\"low\":%.9g,\"high\":%.9g,\"edge\":%.9g,\"rungs\":[",
            units[a->unit] != NULL ? units[a->unit] : "number", a->logarithmic ? "true" : "false",
            a->low, a->high, a->edge);
    for (size_t i = 0; i < a->rung_count; i++) {
        fputs(i > 0 ? "," : "", out);
        write_json_string(out, a->rungs[i]);
    }
    fputs("]}", out);
}

// An instance is its corpus's place in `corpora`, its number, and its size if that is known.
static void write_instance(FILE *out, const study *s, const study_run *first, name_table *corpora) {
    double size = NAN;
    for (const study_run *run = first;
         run < s->runs + s->run_count && same_instance(run, first) && isnan(size); run++) {
        size = run_value(s, run, METRIC_SIZE);
    }
    fprintf(out, "[%" PRIu32 ",%" PRId64, names_add(corpora, s->corpora[first->corpus].name),
            first->instance);
    if (isfinite(size)) {
        fprintf(out, ",%.9g", size);
    }
    fputc(']', out);
}

// `about` has an entry for each line of the series in the .dat file.
static void write_series(FILE *out, const study *s, const figure *f, const series *line,
                         name_table *corpora) {
    fputs("{\"label\":", out);
    write_json_string(out, line->label);
    fprintf(out, ",\"owner\":%" PRIu32 ",\"colour\":\"%s\",\"marker\":%d,\"about\":[", line->owner,
            line->style.colour, line->style.marker);
    for (const mark *m = line->points; m < line->points + line->count; m++) {
        fputs(m > line->points ? "," : "", out);
        const mark_detail *detail = m->detail != 0 ? &f->details[m->detail - 1] : NULL;
        if (m->subject != 0) {
            write_instance(out, s, &s->runs[m->subject - 1], corpora);
        } else if (detail != NULL && detail->note != NULL) {
            fprintf(out, "{\"owner\":%" PRIu32 ",\"note\":", detail->owner);
            write_json_string(out, detail->note);
            fputc('}', out);
        } else {
            fputs("null", out);
        }
    }
    fputs("]}", out);
}

static void write_facts(FILE *out, const study *s, const figure *f) {
    static const char *const kinds[] = {
        [FIGURE_STEPS] = "steps",   [FIGURE_LINES] = "lines",       [FIGURE_POINTS] = "points",
        [FIGURE_LADDER] = "ladder", [FIGURE_FRONTIER] = "frontier", [FIGURE_SPREAD] = "spread"};
    fprintf(out, "{\"kind\":\"%s\",\"dodge\":%.9g,\"x\":", kinds[f->kind], figure_dodge(f));
    write_axis(out, &f->x);
    fputs(",\"y\":", out);
    write_axis(out, &f->y);
    fputs(",\"series\":[", out);
    name_table corpora = {0};
    for (size_t i = 0; i < f->series_count; i++) {
        fputs(i > 0 ? "," : "", out);
        write_series(out, s, f, &f->series[i], &corpora);
    }
    fputs("],\"corpora\":[", out);
    for (size_t i = 0; i < corpora.count; i++) {
        fputs(i > 0 ? "," : "", out);
        write_json_string(out, corpora.names[i]);
    }
    fputs("]}", out);
    names_free(&corpora);
}

// The caller frees it.
static char *plot_path(const page *p, const figure *f, const char *extension) {
    return checked_format("%s/" PLOT_FOLDER "/%s.%s", p->report->options->out, f->name, extension);
}

static void carry_plot(const page *p, const figure *f) {
    static const char *const extensions[] = {"svg", "gp", "dat", "pdf"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        char *path = plot_path(p, f, extensions[i]);
        FILE *in = fopen(path, "re");
        if (in == NULL || !stream_copy(in, archive_begin_file(p->carried))) {
            die_at(EXIT_FAILED, path, 0, "cannot read this plot: %s", strerror(errno));
        }
        archive_end_file(p->carried, PLOT_FOLDER, f->name, extensions[i]);
        fclose(in);
        free(path);
    }
    write_facts(archive_begin_file(p->carried), p->report->study, f);
    archive_end_file(p->carried, PLOT_FOLDER, f->name, "json");
}

// Counts `skip` off on the chapter's plots of one sort, and returns the one where it runs out.
static const figure *find_plot(const chapter *c, bool optional, size_t *skip) {
    for (size_t i = 0; i < c->figure_count; i++) {
        const figure *f = c->figures[i];
        if (f->optional == optional && (!f->unlisted || f == c->picture) && (*skip)-- == 0) {
            return f;
        }
    }
    return NULL;
}

static const figure *find_plot_of_part(const chapter *c, bool optional, size_t skip) {
    const figure *found = NULL;
    for (size_t i = 0; i < c->part_count && found == NULL; i++) {
        found = find_plot(&c->parts[i], optional, &skip);
    }
    return found;
}

static size_t expected_bytes(const page *p, const figure *f) {
    char *path = plot_path(p, f, "pdf");
    struct stat pdf = {0};
    stat(path, &pdf);
    free(path);
    return BYTES_PER_PDF_BYTE * (size_t)pdf.st_size;
}

static bool carry_if_it_fits(const page *p, const figure *f) {
    size_t used = (size_t)ftell(p->out) + archive_page_bytes(p->carried);
    bool fits = f != NULL && used + expected_bytes(p, f) < PAGE_BUDGET;
    if (fits) {
        carry_plot(p, f);
    }
    return fits;
}

// The chapters and their parts take turns, so that each has its share of the room.
void carry_plots(const page *p) {
    const report *r = p->report;
    for (int optional = 0; optional <= 1 && r->plots_drawn; optional++) {
        for (size_t turn = 0, carried = 1; carried > 0; turn++) {
            carried = 0;
            for (const chapter *c = r->chapters; c < r->chapters + r->study->puzzle_count; c++) {
                carried += carry_if_it_fits(p, find_plot(c, optional, &(size_t){turn}));
                carried += carry_if_it_fits(p, find_plot_of_part(c, optional, turn));
            }
        }
    }
}
