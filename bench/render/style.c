#include "render/style.h"

#include <string.h>

#define COLOURS 10
#define MARKERS 12
#define DASHES 5

// Paul Tol's "muted" scheme, and black; and each as it is printed.
static const char *const colours[COLOURS][2] = {
    {"#332288", "#332288"}, {"#CC6677", "#B84D5F"}, {"#117733", "#117733"}, {"#88CCEE", "#3A87B0"},
    {"#882255", "#882255"}, {"#999933", "#7A7A29"}, {"#44AA99", "#2F8577"}, {"#AA4499", "#AA4499"},
    {"#000000", "#000000"}, {"#DDCC77", "#94802A"}};

series_style numbered_style(uint32_t number) {
    // Filled ones come first, so that pale colours show. Those that share dashes on paper, five
    // apart, differ clearly in shape.
    static const int markers[MARKERS] = {7, 5, 9, 13, 11, 8, 15, 4, 6, 12, 10, 14};
    uint32_t colour = number % COLOURS;
    uint32_t round = number / COLOURS;
    return (series_style){colours[colour][0], markers[(colour + 5 * round) % MARKERS],
                          1 + (int)(round % DASHES)};
}

series_style paper_style(series_style style) {
    for (int i = 0; i < COLOURS; i++) {
        if (strcmp(style.colour, colours[i][0]) == 0) {
            return (series_style){colours[i][1], style.marker, 1 + (style.dash - 1 + i) % DASHES};
        }
    }
    return style;
}

const char *marker_outline(int marker) {
    static const char *const outlines[] = {"m-3.2-3.2h6.4v6.4h-6.4z",
                                           "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z",
                                           "m0-4.3 4.1 7.3h-8.2z",
                                           "m0 4.3 4.1-7.3h-8.2z",
                                           "m0-4.5 4.5 4.5-4.5 4.5-4.5-4.5z",
                                           "m0 4.3 4.1-3-1.6-4.8h-5l-1.6 4.8z"};
    return outlines[(marker - 4) / 2];
}
