// Builds the tracked-slider tables by a backward BFS that handles 64 slider cells in each word.
//
// A layer is a bit set over [player][last slider][other slider]. The table for one slider is the
// same search with a single value for the middle index, which stands for no slider.
#include "domains/slider/tracked.h"

#include <stdlib.h>
#include <string.h>

enum { NO_SLIDER = -2, MAX_WORDS = SLIDER_MAX_SIDE * SLIDER_MAX_SIDE / 64 };

typedef struct tracked_search {
    int side;
    int cells;
    int planes;
    size_t words;
    int16_t (*neighbours)[DIRECTIONS];
    uint8_t *distances;
    uint64_t *seen;
    uint64_t *frontier;
    uint64_t *next;
} tracked_search;

static size_t row_number(const tracked_search *s, int plane, int player) {
    return (size_t)player * (size_t)s->planes + (size_t)plane;
}

static uint64_t *row_of(const tracked_search *s, uint64_t *layer, int plane, int player) {
    return layer + ((size_t)plane * (size_t)s->cells + (size_t)player) * s->words;
}

static int slider_of_plane(const tracked_search *s, int plane) {
    return s->planes > 1 ? plane : NO_SLIDER;
}

static void set_bit(uint64_t *row, int cell, uint64_t value) {
    row[cell / 64] |= value << (cell % 64);
}

// Marks the states from which a move that uses the innermost slider leaves the player on `stop`.
static void seed_uses(const tracked_search *s, int plane, int stop) {
    int fixed = slider_of_plane(s, plane);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int from = s->neighbours[stop][direction ^ 1];
        int stopper = s->neighbours[stop][direction];
        if (from >= 0 && from != fixed) {
            set_bit(row_of(s, s->next, plane, from), stop, 1);
        }
        for (; stopper >= 0 && stopper != fixed && from >= 0 && from != fixed;
             from = s->neighbours[from][direction ^ 1]) {
            set_bit(row_of(s, s->next, plane, from), stopper, 1);
        }
    }
}

// The player may have come from anywhere in line, unless a tracked slider lies between.
static void regress_slides(const tracked_search *s, int plane, int edge, int direction) {
    uint64_t carried[MAX_WORDS];
    memset(carried, 0, s->words * sizeof *carried);
    for (int cell = edge; cell >= 0; cell = s->neighbours[cell][direction]) {
        uint64_t keep = cell == slider_of_plane(s, plane) ? 0 : UINT64_MAX;
        uint64_t *next = row_of(s, s->next, plane, cell);
        const uint64_t *frontier = row_of(s, s->frontier, plane, cell);
        carried[cell / 64] &= ~bit_at((size_t)cell % 64);
        for (size_t word = 0; word < s->words; word++) {
            next[word] |= carried[word];
            carried[word] = (carried[word] | frontier[word]) & keep;
        }
    }
}

static void regress_swaps(const tracked_search *s, int plane, int player, int direction) {
    int other = s->neighbours[player][direction];
    if (other < 0) {
        return;
    }
    uint64_t *next = row_of(s, s->next, plane, player);
    if (other == slider_of_plane(s, plane)) {
        const uint64_t *swapped = row_of(s, s->frontier, player, other);
        for (size_t word = 0; word < s->words; word++) {
            next[word] |= swapped[word];
        }
    } else {
        set_bit(next, other,
                row_of(s, s->frontier, plane, other)[player / 64] >> (player % 64) & 1);
    }
}

static void regress_plane(const tracked_search *s, int plane) {
    for (int cell = 0; cell < s->cells; cell++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            if (s->neighbours[cell][direction ^ 1] < 0) {
                regress_slides(s, plane, cell, direction);
            }
            regress_swaps(s, plane, cell, direction);
        }
    }
}

// Keeps what is new in the next layer and records its distance. False if nothing is.
static bool settle_plane(const tracked_search *s, int plane, int distance) {
    uint64_t any = 0;
    for (int player = 0; player < s->cells; player++) {
        uint64_t *next = row_of(s, s->next, plane, player);
        uint64_t *seen = row_of(s, s->seen, plane, player);
        uint8_t *row = s->distances + row_number(s, plane, player) * (size_t)s->cells;
        // A solution ends when it first stops on the centre.
        bool possible = player != slider_centre(s->side) && player != slider_of_plane(s, plane);
        for (size_t word = 0; word < s->words; word++) {
            next[word] &= possible ? ~seen[word] : 0;
            seen[word] |= next[word];
            any |= next[word];
            for (uint64_t fresh = next[word]; fresh != 0; fresh &= fresh - 1) {
                row[word * 64 + lowest_bit(fresh)] = (uint8_t)min_int(distance, TRACKED_FARTHEST);
            }
        }
    }
    return any != 0;
}

// The exact puzzle with a single slider: where a move leaves the player and the slider.
static void play_alone(const tracked_search *s, int direction, int *player, int *slider) {
    int next = s->neighbours[*player][direction];
    if (next == *slider) {
        *slider = *player;
        *player = next;
        return;
    }
    for (; next >= 0 && next != *slider; next = s->neighbours[next][direction]) {
        *player = next;
    }
}

static uint8_t *distance_alone(const tracked_search *s, int player, int slider) {
    return s->distances + row_number(s, slider, player) * (size_t)s->cells + slider;
}

// Seeds the search for two sliders from the states that the last slider alone solves in
// `distance` - 1 moves, and finds those that it solves in `distance`. False if there are none.
static bool seed_from_one_slider(const tracked_search *s, int distance) {
    int centre = slider_centre(s->side);
    bool any = false;
    for (int state = 0; state < s->cells * s->cells; state++) {
        int player = state / s->cells;
        int slider = state % s->cells;
        uint8_t *known = distance_alone(s, player, slider);
        if (*known == distance - 1) {
            seed_uses(s, slider, player);
        }
        for (int direction = 0; *known == TRACKED_NEVER && player != slider && player != centre &&
                                direction < DIRECTIONS;
             direction++) {
            int stop = player;
            int moved = slider;
            play_alone(s, direction, &stop, &moved);
            if (stop == centre || *distance_alone(s, stop, moved) == distance - 1) {
                *known = (uint8_t)distance;
                any = true;
            }
        }
    }
    return any;
}

static void search_layers(tracked_search *s, size_t layer_words, int threads) {
    bool seeding = s->planes > 1;
    if (!seeding) {
        seed_uses(s, 0, slider_centre(s->side));
    }
    bool growing = true;
    for (int distance = 1; growing; distance++) {
        seeding = seeding && seed_from_one_slider(s, distance);
        growing = seeding;
#pragma omp parallel for num_threads(threads) if (s->planes > 1 && s->side > 11)                   \
    schedule(dynamic, 8) reduction(|                                                               \
                                   : growing)
        for (int plane = 0; plane < s->planes; plane++) {
            regress_plane(s, plane);
            growing |= settle_plane(s, plane, distance);
        }
        uint64_t *settled = s->next;
        s->next = s->frontier;
        s->frontier = settled;
        memset(s->next, 0, layer_words * sizeof *s->next);
    }
}

static bool fill_table(uint8_t *distances, int side, int planes, int threads) {
    size_t cells = (size_t)side * (size_t)side;
    size_t words = (cells + 63) / 64;
    size_t layer_words = (size_t)planes * cells * words;
    uint64_t *layers = calloc(3 * layer_words, sizeof *layers);
    if (layers == NULL) {
        return false;
    }
    int16_t neighbours[SB_MAX_CELLS][DIRECTIONS];
    for (int cell = 0; cell < side * side; cell++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            neighbours[cell][direction] = (int16_t)slider_neighbour(side, cell, direction);
        }
    }
    memset(distances, TRACKED_NEVER, (size_t)planes * cells * cells);
    tracked_search search = {side,   side * side,          planes,
                             words,  neighbours,           distances,
                             layers, layers + layer_words, layers + 2 * layer_words};
    search_layers(&search, layer_words, threads);
    free(layers);
    return true;
}

static size_t one_tracked_bytes(const sb_instance *board, const double *parameters) {
    (void)parameters;
    return board->cell_count * board->cell_count;
}

static bool build_one_tracked(uint8_t *table, const sb_instance *board, const double *parameters,
                              int threads) {
    (void)parameters;
    return fill_table(table, board->size, 1, threads);
}

static size_t two_tracked_bytes(const sb_instance *board, const double *parameters) {
    return one_tracked_bytes(board, parameters) * (1 + board->cell_count);
}

static bool build_two_tracked(uint8_t *table, const sb_instance *board, const double *parameters,
                              int threads) {
    return build_one_tracked(table, board, parameters, threads) &&
           fill_table(table + one_tracked_bytes(board, parameters), board->size,
                      (int)board->cell_count, threads);
}

const sb_table_recipe sb_slider_one_tracked = {one_tracked_bytes, build_one_tracked, NULL};
const sb_table_recipe sb_slider_two_tracked = {two_tracked_bytes, build_two_tracked, NULL};
