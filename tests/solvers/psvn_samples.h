// Small random PSVN puzzles, and the plain rules as an oracle for them.
#ifndef TESTS_SOLVERS_PSVN_SAMPLES_H
#define TESTS_SOLVERS_PSVN_SAMPLES_H

#include "base/random.h"
#include "domains/psvn/psvn.h"
#include "fixtures.h"

#include <stdlib.h>

enum { SAMPLE_LIVE = 5, SAMPLE_MOST_VALUES = 4, SAMPLE_PADDING = 130 };

typedef struct sample_style {
    size_t sizes[SAMPLE_LIVE];
    size_t padding; // Positions that no rule touches, which make the key wide.
    bool permutes;
    bool has_stars;
    size_t costs; // 0 for none, and otherwise the least cost plus 1.
} sample_style;

static inline psvn_puzzle *open_text(const char *text) {
    sb_error error;
    psvn_puzzle *puzzle = sb_psvn_open((psvn_word){"sample", 6}, text, strlen(text), &error);
    if (puzzle == NULL) {
        fail_msg("%zu: %s\n%s", error.line, error.cause, text);
    }
    return puzzle;
}

static inline size_t below(sb_random *random, size_t bound) {
    return (size_t)sb_random_below(random, bound);
}

static inline void write_padding(FILE *out, const sample_style *style, const char *token) {
    for (size_t i = 0; i < style->padding / SAMPLE_LIVE; i++) {
        fprintf(out, "%s ", token);
    }
}

static inline void write_side(FILE *out, sb_random *random, const sample_style *style,
                              size_t dashes, const char *padding) {
    for (size_t i = 0; i < SAMPLE_LIVE; i++) {
        const char *star = style->has_stars && below(random, 5) == 0 ? "*" : "";
        if (below(random, 10) < dashes) {
            fputs("- ", out);
        } else if (below(random, 3) == 0 && dashes > 0) {
            fprintf(out, "%s%c ", star, (int)('x' + below(random, 2)));
        } else {
            fprintf(out, "%s%zu ", star, below(random, style->sizes[i]));
        }
        write_padding(out, style, padding);
    }
}

// Some positions trade places, and some of them must hold 0.
static inline void write_permutation(FILE *out, sb_random *random, const sample_style *style) {
    char tokens[] = "abcde";
    for (size_t i = 0; i < SAMPLE_LIVE; i++) {
        tokens[i] = (char)(below(random, 8) == 0 ? '0' : tokens[i]);
    }
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < SAMPLE_LIVE; i++) {
            fprintf(out, "%c ", tokens[i]);
            write_padding(out, style, "-");
        }
        fputs(side == 0 ? "=> " : "", out);
        for (size_t swaps = 1 + below(random, 2); swaps > 0; swaps--) {
            size_t from = below(random, SAMPLE_LIVE);
            swap_cells((uint8_t *)tokens, from, below(random, SAMPLE_LIVE));
        }
    }
}

static inline void write_sample(FILE *out, sb_random *random, const sample_style *style) {
    fprintf(out, "%zu\n", SAMPLE_LIVE + style->padding);
    for (size_t i = 0; i < SAMPLE_LIVE; i++) {
        fprintf(out, "%zu ", style->sizes[i]);
        write_padding(out, style, "2N");
    }
    for (size_t rules = 2 + below(random, style->permutes ? 6 : 14); rules > 0; rules--) {
        fputs("\n", out);
        if (style->permutes) {
            write_permutation(out, random, style);
        } else {
            write_side(out, random, style, 6, "-");
            fputs("=> ", out);
            write_side(out, random, style, 6, "-");
        }
        fprintf(out, "COST %zu", style->costs > 0 ? style->costs - 1 + below(random, 4) : 1);
    }
    size_t dashes = below(random, 3) == 0 ? 3 : 0;
    for (size_t goals = 1 + (below(random, 4) == 0); goals > 0; goals--) {
        fputs("\nGOAL ", out);
        write_side(out, random, style, dashes, "2");
    }
    fprintf(out, "\n#@abstraction drop %zu merge %zu 0 1\n",
            1 + below(random, SAMPLE_LIVE) * (1 + style->padding / SAMPLE_LIVE), style->sizes[0]);
}

// NULL for the few that have too many successors.
static inline psvn_puzzle *draw_puzzle(sb_random *random) {
    sample_style style = {0};
    style.padding = below(random, 8) == 0 ? SAMPLE_PADDING : 0;
    style.permutes = below(random, 2) == 0;
    style.has_stars = below(random, 4) == 0;
    style.costs = below(random, 2) == 0 ? 1 + (below(random, 3) != 0) : 0;
    for (size_t i = 0; i < SAMPLE_LIVE; i++) {
        style.sizes[i] = style.permutes ? SAMPLE_MOST_VALUES : 2 + below(random, 2);
    }
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    write_sample(out, random, &style);
    fclose(out);
    sb_error error;
    psvn_puzzle *puzzle = sb_psvn_open((psvn_word){"sample", 6}, text, length, &error);
    if (puzzle == NULL && strstr(error.cause, "more successors than the limit") == NULL) {
        fail_msg("%zu: %s\n%s", error.line, error.cause, text);
    }
    free(text);
    return puzzle;
}

// The state with this number; false past the last. The padding holds its goal's values.
static inline bool numbered_state(const psvn_puzzle *puzzle, size_t number, uint8_t *state) {
    const psvn_space *space = &puzzle->file.space;
    for (size_t i = 0; i < space->positions; i++) {
        bool live = i % (space->positions / SAMPLE_LIVE) == 0;
        state[i] = (uint8_t)(live ? number % space->sizes[i] : 1);
        number /= live ? space->sizes[i] : 1;
    }
    return number == 0;
}

#endif
