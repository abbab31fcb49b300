// Names reach gnuplot only through write_quoted().
#include "render/script_text.h"

#include "render/gnuplot.h"
#include "render/text.h"

#include <inttypes.h>
#include <string.h>

#define MAX_LABEL_WIDTH 120
#define MAX_TICK_WIDTH 32
#define CODE_WIDTH 10 // Of "[U+65E5]".
#define USUAL_TICKS 7
#define PAPER_TICKS 5
#define MAX_RUNG_TICKS 60
#define MAX_PAPER_RUNG_TICKS 16
#define MAX_LEVEL_WIDTH 36 // Of all the names along an axis.
#define ZERO_WIDTH_SPACE 0x200B

static double glyph_width(uint32_t c) {
    bool broad = c < 0x80 && strchr("+=<>~@%&#mwMW", (int)c) != NULL;
    return !gnuplot_has_glyph(c) ? CODE_WIDTH : broad ? 1.5 : (double)character_width(c);
}

size_t label_width(const char *label) {
    double width = 0;
    for (size_t count = 0; *label != '\0' && count < MAX_LABEL_WIDTH; count++) {
        width += glyph_width(next_character(&label));
    }
    return (size_t)width;
}

size_t slanted_width(const axis *a) {
    size_t longest = 0;
    for (size_t i = 0; i < a->rung_count; i++) {
        size_t width = label_width(a->rungs[i]);
        longest = width > longest ? width : longest;
    }
    longest = longest < MAX_TICK_WIDTH + 2 ? longest : MAX_TICK_WIDTH + 2;
    return longest * a->rung_count > MAX_LEVEL_WIDTH ? longest : 0;
}

size_t tick_width(const axis *a) {
    tick ticks[MAX_TICKS];
    size_t count = a->rungs != NULL ? a->rung_count : axis_ticks(a, USUAL_TICKS, ticks);
    size_t longest = a->border != NULL ? label_width(a->border) : 0;
    for (size_t i = 0; i < count; i++) {
        size_t width = label_width(a->rungs != NULL ? a->rungs[i] : ticks[i].label.text);
        longest = width > longest ? width : longest;
    }
    return longest < MAX_TICK_WIDTH + 2 ? longest : MAX_TICK_WIDTH + 2;
}

// gnuplot's scanners disagree on where a string with quotes in it ends, and they run backquotes and
// expand macros. None of them looks at an octal escape. gnuplot 5 takes a fourth digit after one
// that starts with 0, and gnuplot 6 does not, so a digit after an escape is escaped too.
static void write_quoted(const script *s, const char *text, bool is_tick) {
    fputc('"', s->out);
    size_t width = 0;
    double on_line = 0;
    bool escaped = false;
    for (uint32_t before = 0, c = 0; *text != '\0'; before = c) {
        c = next_character(&text);
        width += character_width(c) > 1 ? 2 : 1;
        if (width > (is_tick ? MAX_TICK_WIDTH : MAX_LABEL_WIDTH)) {
            fputs("...", s->out);
            break;
        }
        if (s->for_paper && !is_tick && on_line >= PAPER_LINE_WIDTH) {
            fputs("\\n", s->out);
            on_line = 0;
        }
        on_line += s->for_paper ? glyph_width(c) : 0;
        if (c == '%' && is_tick) { // Which is a format.
            fputc('%', s->out);
        }
        if (c == '>' && before == ']') {
            write_character(s->out, ZERO_WIDTH_SPACE); // A bare "]]>" would break the SVG.
        }
        escaped =
            (c < 0x80 && strchr("\"'`\\@#", (int)c) != NULL) || (escaped && c >= '0' && c <= '9');
        if (escaped) {
            fprintf(s->out, "\\%03" PRIo32, c);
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
    size_t count =
        a->rungs == NULL
            ? axis_ticks(a, s->for_paper && name == 'x' ? PAPER_TICKS : USUAL_TICKS, ticks)
            : 0;
    for (size_t i = 0; i < count; i++) {
        write_tick(s, &separator, ticks[i].label.text, ticks[i].value);
    }
    size_t stride = 1 + a->rung_count / (s->for_paper ? MAX_PAPER_RUNG_TICKS : MAX_RUNG_TICKS);
    for (size_t i = 0; a->rungs != NULL && i < a->rung_count; i += stride) {
        write_tick(s, &separator, a->rungs[i], (double)i + 1);
    }
    if (a->border != NULL) {
        write_tick(s, &separator, a->border, a->edge);
    }
    fputs(")\n", s->out);
}

void script_write_text(const script *s) {
    const plot *f = s->figure;
    fputs("set title ", s->out);
    write_quoted(s, f->title, false);
    fputs(" offset 0, -0.5\n", s->out);
    write_axis_text(s, 'x', &f->x);
    fputs(slanted_width(&f->x) > 0 ? "set xtics rotate by 50 right\n" : "", s->out);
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

bool plot_lacks_glyphs(const plot *f) {
    bool lacks = lacks_glyphs(f->title) || axis_lacks_glyphs(&f->x) || axis_lacks_glyphs(&f->y);
    for (size_t i = 0; i < f->series_count; i++) {
        lacks |= lacks_glyphs(f->series[i].label);
    }
    return lacks;
}
