// Medians and quartiles by the size of the instance. A line across unlike corpora would show how
// they were drawn, not how the search grows, so only those that are alike share one.
#include "report/plots/placing.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PLACES 1000

// The instances of one corpus that have one value of the trait.
typedef struct place {
    size_t first, end; // Those of the corpus.
    double trait;
    size_t line; // Equal for corpora that are alike.
    double x;
    sample heights;
    size_t unfinished;
} place;

typedef struct place_list {
    const puzzle *puzzle;
    plot_request axes;
    place *items;
    size_t count;
} place_list;

static double trait_of(const place_list *places, size_t index) {
    const study_instance *instance = &places->puzzle->instances[index];
    double trait = places->axes.x == METRIC_SIZE ? instance->size : NAN;
    for (size_t i = 0; i < instance->run_count && isnan(trait); i++) {
        trait = run_value(places->puzzle->study, &instance->runs[i], places->axes.x);
    }
    return trait;
}

// `last` is where the previous instance was found, or NULL.
static place *find_place(const place_list *places, size_t instance, place *last) {
    double trait = trait_of(places, instance);
    if (last != NULL && last->trait == trait && instance < last->end) {
        return last;
    }
    for (size_t i = 0; i < places->count && !isnan(trait); i++) {
        place *at = &places->items[i];
        if (at->trait == trait && at->first <= instance && instance < at->end) {
            return at;
        }
    }
    return NULL;
}

// A name with one mark for each run of digits. The caller frees it.
static char *likeness(const char *name) {
    char *pattern = checked_strdup(name);
    char *out = pattern;
    for (const char *at = name; *at != '\0'; at++) {
        if (!isdigit((unsigned char)*at) || !isdigit((unsigned char)at[1])) {
            *out++ = isdigit((unsigned char)*at) ? (char)'0' : *at;
        }
    }
    *out = '\0';
    return pattern;
}

static void list_places(place_list *places) {
    const puzzle *p = places->puzzle;
    name_set lines = {0};
    for (size_t first = 0, end = 0; first < p->instance_count && places->count <= MAX_PLACES;
         first = end) {
        while (end < p->instance_count && by_corpus(p, end) == by_corpus(p, first)) {
            end++;
        }
        g_autofree char *pattern = likeness(instance_corpus(p, first)->name);
        size_t line = names_add(&lines, pattern);
        place *at = NULL;
        for (size_t i = first; i < end && places->count <= MAX_PLACES; i++) {
            at = find_place(places, i, at);
            if (at == NULL && !isnan(trait_of(places, i))) {
                *APPEND(places->items, places->count) =
                    (place){.first = first, .end = end, .trait = trait_of(places, i), .line = line};
            }
        }
    }
    names_free(&lines);
}

static int along_the_axis(const void *a, const void *b) {
    const place *x = a;
    const place *y = b;
    ORDER_BY(line)
    ORDER_BY(trait)
    ORDER_BY(first)
    return 0;
}

// If two corpora of a line have one size, then the numbers in their names mean something else.
static void part_overlapping_lines(place_list *places) {
    place *end = places->items + places->count;
    qsort(places->items, places->count, sizeof *places->items, along_the_axis);
    for (place *at = places->items + 1; at < end; at++) {
        size_t line = at->line;
        bool overlaps = at[-1].line == line && at[-1].trait == at->trait;
        for (place *other = places->items; overlaps && other < end; other++) {
            other->line =
                other->line == line ? places->puzzle->instance_count + other->first : other->line;
        }
    }
    qsort(places->items, places->count, sizeof *places->items, along_the_axis);
}

// Returns whether there are several lines, which then stand side by side under their names.
static bool lay_out(place_list *places, plot *f) {
    const place *end = places->items + places->count;
    bool several = places->items->line != end[-1].line;
    for (place *at = places->items; at < end; at++) {
        bool shares_corpus = false;
        for (const place *other = places->items; other < end; other++) {
            shares_corpus |= other != at && other->first == at->first;
        }
        const char *corpus = instance_corpus(places->puzzle, at->first)->name;
        const char *dot = strrchr(corpus, '.');
        g_autofree char *name = checked_format(
            "%.*s%s%s",
            (int)(dot != NULL && dot > corpus ? (size_t)(dot - corpus) : strlen(corpus)), corpus,
            shares_corpus ? ": " : "", shares_corpus ? quantity(at->trait, UNIT_EXACT).text : "");
        at->x = several ? plot_add_rung(f, name) : at->trait;
    }
    return several;
}

static void gather(const place_list *places, size_t solver, const plot *f) {
    place *at = NULL;
    for (size_t i = 0; i < places->puzzle->instance_count; i++) {
        outcome o = outcome_at(places->puzzle, i, solver);
        double height = value_or_border(o, places->axes.y);
        at = find_place(places, i, at);
        if (at != NULL && axis_takes(&f->y, height)) {
            sample_add(&at->heights, height);
            at->unfinished += !outcome_finished(o);
        }
    }
}

static char *describe(const place_list *places, const place *at, size_t count, mark_detail spread,
                      unit u) {
    char *note =
        checked_format("%s, %s instance%s", instance_corpus(places->puzzle, at->first)->name,
                       count_text(count).text, plural(count));
    if (at->unfinished > 0) {
        text_append(&note, ", %s unfinished", count_text(at->unfinished).text);
    }
    if (count > 1 && isfinite(spread.low)) {
        text_append(&note, "; quartiles %s and %s", quantity(spread.low, u).text,
                    isinf(spread.high) ? "unfinished" : quantity(spread.high, u).text);
    }
    return note;
}

// Empties the place.
static void add_spread(const place_list *places, place *at, bool starts_line, plot *f) {
    size_t count = at->heights.count;
    g_autofree double *heights = at->heights.values;
    double median = sample_take_median(&at->heights); // That leaves the lower half in front.
    mark_detail spread = {
        .low = fmin(sample_take_median(&(sample){heights, count / 2}), median),
        .high = fmax(sample_take_median(&(sample){heights + (count + 1) / 2, count / 2}), median),
        .unfinished = at->unfinished,
        .starts_line = starts_line};
    spread.note = describe(places, at, count, spread, f->y.unit);
    plot_add_detail(f, (point){at->x, median}, spread);
    at->heights = (sample){0};
    at->unfinished = 0;
}

static void add_spreads(chapter *c, place_list *places, plot *f) {
    f->kind = PLOT_SPREAD;
    f->x.free_scale = false;
    part_overlapping_lines(places);
    bool several = lay_out(places, f);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        plot_add_solver(f, ranked_solver(c, rank));
        gather(places, c->standings[rank].solver, f);
        const place *previous = NULL;
        for (place *at = places->items; at < places->items + places->count; at++) {
            if (at->heights.count > 0) {
                add_spread(places, at, previous == NULL || previous->line != at->line, f);
                previous = at;
            }
        }
    }
    text_append(
        &f->caption, " Medians and quartiles, with unfinished runs counted as the largest.%s%s",
        f->y.border != NULL ? " A cross marks where there are any." : "",
        several ? " Lines join only corpora whose names differ in no more than their numbers."
                : "");
}

void place_spreads(chapter *c, plot_request axes) {
    plot *f = c->plots[c->plot_count - 1];
    place_list places = {.puzzle = c->puzzle, .axes = axes};
    if (!c->study->is_stress) { // Whose steps are one ladder, whatever they are called.
        list_places(&places);
    }
    if (places.count > 0 && places.count <= MAX_PLACES) {
        add_spreads(c, &places, f);
    } else {
        text_append(&f->caption,
                    " Medians over all corpora, with unfinished runs counted as the largest.");
        place_outcomes(c, by_trait, axes);
    }
    free(places.items);
}
