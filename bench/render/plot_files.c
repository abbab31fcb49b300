#include "render/plot.h"

#include "render/embedded.h"
#include "render/script_text.h"
#include "render/text.h"
#include "results/folder.h"

// In pixels.
#define WIDTH 640
#define PLOT_HEIGHT 330
#define CHARACTER_WIDTH 7
#define KEY_SAMPLE_WIDTH 56
#define RUNG_WIDTH 20

// In points.
#define PAPER_WIDTH 237
#define PAPER_PLOT_HEIGHT 130
#define PAPER_CHARACTER_WIDTH 4.7
#define PAPER_KEY_SAMPLE_WIDTH 30

#define MARKERS_ON_A_LINE 8
#define MANY_LINES 20 // More get half as many.

static void write_range(FILE *out, char name, const axis *a) {
    if (a->logarithmic) {
        fprintf(out, "set logscale %c\n", name);
    }
    fprintf(out, "set %crange [%.9g:%.9g]\n", name, a->low, a->high);
}

// In SVG, gnuplot changes the dashes only when the colour changes too.
static void write_guide(FILE *out, point from, point to, bool dashed) {
    fprintf(out, "set arrow from %.9g, %.9g to %.9g, %.9g nohead back dashtype %d linecolor '%s'\n",
            from.x, from.y, to.x, to.y, dashed ? 2 : 1, dashed ? "gray30" : "gray60");
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t longest_label(const plot *f) {
    size_t longest = 0;
    for (size_t i = 0; i < f->series_count; i++) {
        longest = larger(longest, label_width(f->series[i].label));
    }
    return longest;
}

static void write_key_size(FILE *out, const plot *f, size_t columns, size_t longest) {
    fprintf(out, "key_rows = %zu\nlongest_label = %zu\n", (f->series_count - 1) / columns + 1,
            longest);
}

static void write_geometry(FILE *out, const plot *f) {
    size_t longest = longest_label(f);
    size_t entry_width = longest * CHARACTER_WIDTH + KEY_SAMPLE_WIDTH;
    size_t rungs = f->x.rung_count < 60 ? f->x.rung_count : 60;
    size_t width = larger(larger(entry_width, WIDTH), rungs * RUNG_WIDTH);
    fprintf(out, "width = %zu\nplot_height = %d\ntick_room = %zu\n", width,
            f->diagonal ? PLOT_HEIGHT + 80 : PLOT_HEIGHT,
            slanted_width(&f->x) * CHARACTER_WIDTH * 3 / 4);
    write_key_size(out, f, width / entry_width, longest);
    write_range(out, 'x', &f->x);
    write_range(out, 'y', &f->y);
    if (f->kind == PLOT_SPREAD || f->kind == PLOT_LADDER) {
        fprintf(out, "dodge = %.9g\nedge = %.9g\n", plot_dodge(f), f->y.edge);
    }
    point corner = {f->x.edge, f->y.edge};
    if (f->diagonal) {
        write_guide(out, (point){f->x.low, f->y.low}, corner, false);
    }
    if (f->x.border != NULL) {
        write_guide(out, (point){corner.x, f->y.low}, corner, true);
    }
    if (f->y.border != NULL) {
        write_guide(out, (point){f->x.low, corner.y}, corner, true);
    }
}

static void write_paper_geometry(FILE *out, const plot *f) {
    size_t longest = longest_label(f);
    size_t lines = larger(larger(longest, label_width(f->x.label)), 1);
    lines = (lines - 1) / PAPER_LINE_WIDTH + 1;
    longest = longest < PAPER_LINE_WIDTH ? longest : PAPER_LINE_WIDTH;
    double entry_width = (double)longest * PAPER_CHARACTER_WIDTH + PAPER_KEY_SAMPLE_WIDTH;
    fprintf(out, "plot_height = %d\nright_room = %d\nlabel_lines = %zu\n",
            f->diagonal ? PAPER_PLOT_HEIGHT + 30 : PAPER_PLOT_HEIGHT, f->x.border != NULL ? 20 : 15,
            lines);
    fprintf(out, "tick_width = %zu\n", tick_width(&f->y));
    write_key_size(out, f, (size_t)(PAPER_WIDTH / entry_width), longest);
}

static void write_styles(FILE *out, const plot *f, bool for_paper) {
    fprintf(out,
            "count = %zu\narray label[count]; array colour[count]; array marker[count]; "
            "array dash[count]; array stride[count]\n",
            f->series_count);
    for (size_t i = 1; i <= f->series_count; i++) {
        const series *s = &f->series[i - 1];
        series_style style = for_paper ? paper_style(s->style) : s->style;
        size_t markers = f->series_count > MANY_LINES ? MARKERS_ON_A_LINE / 2 : MARKERS_ON_A_LINE;
        size_t stride = s->count > 2 * markers ? s->count / markers : 1;
        fprintf(out, "colour[%zu] = '%s'; marker[%zu] = %d; dash[%zu] = %d; stride[%zu] = %zu\n", i,
                style.colour, i, style.marker, i, style.dash, i, stride);
    }
}

static void write_script(FILE *out, const plot *f, bool for_paper) {
    static const char *const templates[] = {
        [PLOT_STEPS] = embedded_steps_gp,       [PLOT_LINES] = embedded_lines_gp,
        [PLOT_POINTS] = embedded_points_gp,     [PLOT_LADDER] = embedded_ladder_gp,
        [PLOT_FRONTIER] = embedded_frontier_gp, [PLOT_SPREAD] = embedded_spread_gp};
    fprintf(out,
            "# Redraw with `gnuplot %s.gp` in this folder.\n"
            "# searchbench writes this file anew, so restyle a copy.\n"
            "reset session\nset encoding utf8\nname = '%s'\n",
            f->name, f->name);
    write_styles(out, f, false);
    write_geometry(out, f);
    script_write_text(&(script){.out = out, .figure = f});
    fprintf(out, "\n%s\n%s\n", embedded_style_gp, templates[f->kind]);
    if (for_paper) {
        write_styles(out, f, true);
        write_paper_geometry(out, f);
    }
    if (for_paper || plot_lacks_glyphs(f)) {
        fputs("# gnuplot would blot the plot for each character that no font has.\n", out);
        script_write_text(&(script){out, f, true, for_paper});
    }
    fputs(for_paper ? embedded_paper_gp : embedded_export_gp, out);
}

static double within(const axis *a, double value) {
    return isinf(value) ? a->edge : value;
}

static void write_mark(FILE *out, const plot *f, const mark *m, bool first) {
    const mark_detail *d = m->detail > 0 ? &f->details[m->detail - 1] : &(mark_detail){0};
    fprintf(out, "%s%.9g %.9g", d->starts_line && !first ? "\n" : "", within(&f->x, m->x),
            within(&f->y, m->y));
    if (f->kind == PLOT_SPREAD) {
        fprintf(out, " %.9g %.9g", within(&f->y, d->low), within(&f->y, d->high));
    }
    if (f->kind == PLOT_SPREAD || f->kind == PLOT_LADDER) {
        fprintf(out, " %zu", d->unfinished);
    }
    fputc('\n', out);
}

static void write_data(FILE *out, const plot *f) {
    for (size_t i = 0; i < f->series_count; i++) {
        const series *s = &f->series[i];
        fputs("# ", out);
        write_plain(out, s->label);
        if (s->count < s->count_before_thinning) {
            fprintf(out, " (%zu of %zu points; the others lie under these)", s->count,
                    s->count_before_thinning);
        }
        fputc('\n', out);
        for (size_t j = 0; j < s->count; j++) {
            write_mark(out, f, &s->points[j], j == 0);
        }
        fputs("\n\n", out);
    }
}

void plot_write_files(const plot *f, const char *folder, bool for_paper) {
    output_file file = output_open(folder, f->name, ".gp");
    write_script(file.stream, f, for_paper);
    output_close(&file);
    file = output_open(folder, f->name, ".dat");
    write_data(file.stream, f);
    output_close(&file);
}
