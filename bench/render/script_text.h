// The words in a figure's gnuplot script: its title, labels, ticks and key.
#ifndef BENCH_RENDER_SCRIPT_TEXT_H
#define BENCH_RENDER_SCRIPT_TEXT_H

#include "render/plot.h"

#define PAPER_LINE_WIDTH 36 // Characters, after which a label is wrapped.

typedef struct script {
    FILE *out;
    const plot *figure;
    bool own_fonts; // The text is for this machine's fonts, not for those of an SVG viewer.
    bool for_paper;
} script;

void script_write_text(const script *s);

// In average characters, as the script shows it at its widest.
size_t label_width(const char *label);
// That of the longest name along a horizontal axis, if they have to be slanted; or 0.
size_t slanted_width(const axis *a);
// That of the longest name or number along a vertical axis.
size_t tick_width(const axis *a);
// Whether this machine's fonts lack any of its characters.
bool plot_lacks_glyphs(const plot *f);

#endif
