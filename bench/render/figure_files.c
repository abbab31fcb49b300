// Names reach gnuplot only through write_quoted(). Data is numeric.
#include "render/figure_files.h"

#include "render/embedded.h"
#include "render/gnuplot.h"
#include "render/text.h"
#include "results/folder.h"

#include <inttypes.h>
#include <string.h>

#define WIDTH 640
#define PLOT_HEIGHT 330
#define CHARACTER_WIDTH 7 // In pixels.
#define KEY_SAMPLE_WIDTH 56
#define MAX_LABEL_WIDTH 120
#define CODE_WIDTH 10 // Of "[U+65E5]".
#define MAX_RUNG_TICKS 20
#define MARKERS_ON_A_LINE 8
#define ZERO_WIDTH_SPACE 0x200B

typedef struct script {
    FILE *out;
    const figure *figure;
    bool own_fonts; // The text is for this machine's fonts, not for those of an SVG viewer.
} script;

// gnuplot's scanners disagree on where a string with quotes in it ends, and they run backquotes and
// expand macros. None of them looks at an octal escape, which has four digits if it starts with 0.
static void write_quoted(const script *s, const char *text, bool is_format) {
    fputc('"', s->out);
    size_t width = 0;
    for (uint32_t before = 0, c = 0; *text != '\0'; before = c) {
        c = next_character(&text);
        width += character_width(c) > 1 ? 2 : 1;
        if (width > MAX_LABEL_WIDTH) {
            fputs("...", s->out);
            break;
        }
        if (c == '%' && is_format) {
            fputc('%', s->out);
        }
        if (c == '>' && before == ']') {
            write_character(s->out, ZERO_WIDTH_SPACE); // A bare "]]>" would break the SVG.
        }
        if (c < 0x80 && strchr("\"'`\\@#", (int)c) != NULL) {
            fprintf(s->out, "\\%04" PRIo32, c);
        } else if (s->own_fonts && !gnuplot_has_glyph(c)) {
            fprintf(s->out, "[U+%04" PRIX32 "]", c);
        } else {
            write_character(s->out, c);
        }
    }
    fputc('"', s->out);
}

static void write_tick(const script *s, const char **separator, const char *label, double value) {
    fputs(*separator, s->out);
    write_quoted(s, label, true);
    fprintf(s->out, " %.9g", value);
    *separator = ", ";
}

static void write_axis_text(const script *s, char name, const axis *a) {
    fprintf(s->out, "set %clabel ", name);
    write_quoted(s, a->label, false);
    fprintf(s->out, "\nset %ctics (", name);
    const char *separator = "";
    tick ticks[MAX_TICKS];
    size_t count = a->rungs == NULL ? axis_ticks(a, ticks) : 0;
    for (size_t i = 0; i < count; i++) {
        write_tick(s, &separator, ticks[i].label.text, ticks[i].value);
    }
    size_t stride = 1 + a->rung_count / MAX_RUNG_TICKS;
    for (size_t i = 0; a->rungs != NULL && i < a->rung_count; i += stride) {
        write_tick(s, &separator, a->rungs[i], (double)i + 1);
    }
    if (a->border != NULL) {
        write_tick(s, &separator, a->border, a->edge);
    }
    fputs(")\n", s->out);
}

static void write_text(const script *s) {
    const figure *f = s->figure;
    fputs("set title ", s->out);
    write_quoted(s, f->title, false);
    fputs(" offset 0, -0.5\n", s->out);
    write_axis_text(s, 'x', &f->x);
    write_axis_text(s, 'y', &f->y);
    for (size_t i = 0; i < f->series_count; i++) {
        fprintf(s->out, "label[%zu] = ", i + 1);
        write_quoted(s, f->series[i].label, false);
        fputc('\n', s->out);
    }
}

static bool lacks_glyphs(const char *text) {
    while (*text != '\0') {
        if (!gnuplot_has_glyph(next_character(&text))) {
            return true;
        }
    }
    return false;
}

static bool axis_lacks_glyphs(const axis *a) {
    bool lacks = lacks_glyphs(a->label);
    for (size_t i = 0; i < a->rung_count; i++) {
        lacks |= lacks_glyphs(a->rungs[i]);
    }
    return lacks;
}

static bool figure_lacks_glyphs(const figure *f) {
    bool lacks = lacks_glyphs(f->title) || axis_lacks_glyphs(&f->x) || axis_lacks_glyphs(&f->y);
    for (size_t i = 0; i < f->series_count; i++) {
        lacks |= lacks_glyphs(f->series[i].label);
    }
    return lacks;
}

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

// In average characters, as write_quoted() shows it at its widest.
static size_t label_width(const char *label) {
    double width = 0;
    for (size_t count = 0; *label != '\0' && count < MAX_LABEL_WIDTH; count++) {
        uint32_t c = next_character(&label);
        bool broad = c < 0x80 && strchr("+=<>~@%&#mwMW", (int)c) != NULL;
        width += !gnuplot_has_glyph(c) ? CODE_WIDTH : broad ? 1.5 : (double)character_width(c);
    }
    return (size_t)width;
}

static void write_geometry(FILE *out, const figure *f) {
    size_t longest = 0;
    for (size_t i = 0; i < f->series_count; i++) {
        size_t width = label_width(f->series[i].label);
        longest = width > longest ? width : longest;
    }
    size_t entry_width = longest * CHARACTER_WIDTH + KEY_SAMPLE_WIDTH;
    size_t width = entry_width > WIDTH ? entry_width : WIDTH;
    size_t columns = width / entry_width;
    fprintf(out, "width = %zu\nplot_height = %d\nkey_rows = %zu\n", width,
            f->diagonal ? PLOT_HEIGHT + 80 : PLOT_HEIGHT, (f->series_count - 1) / columns + 1);
    fprintf(out, "longest_label = %zu\n", longest);
    write_range(out, 'x', &f->x);
    write_range(out, 'y', &f->y);
    point corner = {f->x.edge, f->y.edge};
    if (f->diagonal) {
        write_guide(out, (point){f->x.low, f->y.low}, corner, false);
    }
    if (f->x.border != NULL) {
        write_guide(out, (point){corner.x, f->y.low}, corner, true);
        write_guide(out, (point){f->x.low, corner.y}, corner, true);
    }
}

static void write_styles(FILE *out, const figure *f) {
    fprintf(out,
            "count = %zu\narray label[count]; array colour[count]; array marker[count]; "
            "array dash[count]; array stride[count]\n",
            f->series_count);
    for (size_t i = 1; i <= f->series_count; i++) {
        const series *s = &f->series[i - 1];
        size_t stride = s->count > 2 * MARKERS_ON_A_LINE ? s->count / MARKERS_ON_A_LINE : 1;
        fprintf(out, "colour[%zu] = '%s'; marker[%zu] = %d; dash[%zu] = %d; stride[%zu] = %zu\n", i,
                s->style.colour, i, s->style.marker, i, s->style.dash, i, stride);
    }
}

static void write_script(FILE *out, const figure *f) {
    static const char *const templates[] = {[FIGURE_STEPS] = embedded_steps_gp,
                                            [FIGURE_LINES] = embedded_lines_gp,
                                            [FIGURE_POINTS] = embedded_points_gp,
                                            [FIGURE_LADDER] = embedded_ladder_gp,
                                            [FIGURE_FRONTIER] = embedded_frontier_gp};
    fprintf(out,
            "# Redraw with `gnuplot %s.gp` in this folder.\n"
            "# `searchbench report` writes this file anew, so restyle a copy.\n"
            "reset session\nset encoding utf8\nname = '%s'\n",
            f->name, f->name);
    write_styles(out, f);
    write_geometry(out, f);
    write_text(&(script){out, f, false});
    fprintf(out, "\n%s\n%s\n", embedded_style_gp, templates[f->kind]);
    if (figure_lacks_glyphs(f)) {
        fputs("# No font had these characters, and gnuplot would blot the plot for each.\n", out);
        write_text(&(script){out, f, true});
    }
    fputs(embedded_export_gp, out);
}

static void write_data(FILE *out, const figure *f) {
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
            fprintf(out, "%.9g %.9g\n", s->points[j].x, s->points[j].y);
        }
        fputs("\n\n", out);
    }
}

void figure_write_files(const figure *f, const char *folder) {
    output_file file = output_open(folder, f->name, ".gp");
    write_script(file.stream, f);
    output_close(&file);
    file = output_open(folder, f->name, ".dat");
    write_data(file.stream, f);
    output_close(&file);
}
