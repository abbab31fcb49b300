// Builds the tracked-slider tables by a backward BFS that handles 64 slider cells in each word.
//
// A layer is a bit set over [player][last slider][other slider]. The table for one slider is the
// same search with a single value for the middle index, which stands for no slider.
#include "domains/slider/tracked.h"

#include <stdlib.h>
#include <string.h>

enum { NO_SLIDER = -2, MAX_WORDS = SLIDER_MAX_SIDE * SLIDER_MAX_SIDE / 64 };

typedef uint64_t word_pair __attribute__((vector_size(16), may_alias));

typedef struct tracked_search {
    int side;
    int cells;
    int planes;
    size_t words; // Of a row: an even number.
    int16_t (*neighbours)[DIRECTIONS];
    uint8_t *distances;
    uint64_t *seen;
    uint64_t *frontier;
    uint64_t *next;
    uint64_t *others; // By cell: a row with every other cell.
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

static void set_bit(uint64_t *row, size_t cell, uint64_t value) {
    row[cell / 64] |= value << (cell % 64);
}

// Marks the states from which a move that uses the innermost slider leaves the player on `stop`.
static void seed_uses(const tracked_search *s, int plane, int stop) {
    int fixed = slider_of_plane(s, plane);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int from = s->neighbours[stop][direction ^ 1];
        int stopper = s->neighbours[stop][direction];
        if (from >= 0 && from != fixed) {
            set_bit(row_of(s, s->next, plane, from), (size_t)stop, 1);
        }
        for (; stopper >= 0 && stopper != fixed && from >= 0 && from != fixed;
             from = s->neighbours[from][direction ^ 1]) {
            set_bit(row_of(s, s->next, plane, from), (size_t)stopper, 1);
        }
    }
}

// The player may have come from anywhere in line, unless a tracked slider lies between. Both ends
// of the line are worked from at once.
SB_INLINE void regress_slides(const tracked_search *s, size_t words, int plane, int edge,
                              int step) {
    const size_t pairs = words / 2;
    word_pair *restrict next = (word_pair *)row_of(s, s->next, plane, 0);
    const word_pair *frontier = (word_pair *)row_of(s, s->frontier, plane, 0);
    const word_pair *others = (const word_pair *)s->others;
    int fixed = slider_of_plane(s, plane);
    word_pair carried[2][MAX_WORDS / 2];
    for (size_t pair = 0; pair < pairs; pair++) {
        carried[0][pair] = carried[1][pair] = (word_pair){0};
    }
    for (int i = 0, side = s->side; i < side; i++) {
        for (int end = 0; end < 2; end++) {
            int cell = edge + step * (end == 0 ? i : side - 1 - i);
            uint64_t keep = -(uint64_t)(cell != fixed);
            for (size_t pair = 0, at = (size_t)cell * pairs; pair < pairs; pair++, at++) {
                word_pair passing = carried[end][pair] & others[at];
                next[at] |= passing;
                carried[end][pair] = (passing | frontier[at]) & keep;
            }
        }
    }
}

SB_INLINE void regress_swaps(const tracked_search *s, size_t words, int plane) {
    uint64_t *restrict next = row_of(s, s->next, plane, 0);
    const uint64_t *frontier = row_of(s, s->frontier, plane, 0);
    int fixed = slider_of_plane(s, plane);
    for (size_t player = 0; player < (size_t)s->cells; player++, next += words) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int other = s->neighbours[player][direction];
            if (SB_RARELY(other == fixed)) {
                const uint64_t *swapped = row_of(s, s->frontier, (int)player, other);
                for (size_t word = 0; word < words; word++) {
                    next[word] |= swapped[word];
                }
            } else if (other >= 0) {
                set_bit(next, (size_t)other,
                        frontier[(size_t)other * words + player / 64] >> player % 64 & 1);
            }
        }
    }
}

// Keeps what is new in the next layer and records its distance. False if nothing is.
SB_INLINE bool settle_plane(const tracked_search *s, size_t words, int plane, int distance) {
    uint64_t *restrict next = row_of(s, s->next, plane, 0);
    uint64_t *restrict seen = row_of(s, s->seen, plane, 0);
    // A solution ends when it first stops on the centre.
    memset(row_of(s, s->next, plane, slider_centre(s->side)), 0, words * sizeof *next);
    if (s->planes > 1) {
        memset(row_of(s, s->next, plane, plane), 0, words * sizeof *next);
    }
    uint8_t *row = s->distances + row_number(s, plane, 0) * (size_t)s->cells;
    size_t between_rows = (size_t)s->planes * (size_t)s->cells;
    uint8_t value = (uint8_t)min_int(distance, TRACKED_FARTHEST);
    bool any = false;
    for (int left = s->cells; left > 0; left--, row += between_rows, next += words, seen += words) {
        uint64_t fresh = 0;
        for (size_t word = 0; word < words; word++) {
            fresh |= next[word] &= ~seen[word];
            seen[word] |= next[word];
        }
        any |= fresh != 0;
        for (size_t word = 0; fresh != 0 && word < words; word++) {
            for (uint64_t bits = next[word]; bits != 0; bits &= bits - 1) {
                row[word * 64 + lowest_bit(bits)] = value;
            }
        }
    }
    return any;
}

SB_INLINE bool advance_rows(const tracked_search *s, size_t words, int plane, int distance) {
    for (int line = 0; line < s->side; line++) {
        regress_slides(s, words, plane, line, s->side);
        regress_slides(s, words, plane, line * s->side, 1);
    }
    regress_swaps(s, words, plane);
    return settle_plane(s, words, plane, distance);
}

// The widths of the sides up to 11 and up to 16 keep a row in registers.
static bool advance_plane(const tracked_search *s, int plane, int distance) {
    return s->words == 2   ? advance_rows(s, 2, plane, distance)
           : s->words == 4 ? advance_rows(s, 4, plane, distance)
                           : advance_rows(s, s->words, plane, distance);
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
            growing |= advance_plane(s, plane, distance);
        }
        uint64_t *settled = s->next;
        s->next = s->frontier;
        s->frontier = settled;
        memset(s->next, 0, layer_words * sizeof *s->next);
    }
}

static bool fill_table(uint8_t *distances, int side, int planes, int threads) {
    size_t cells = (size_t)side * (size_t)side;
    size_t words = (cells + 127) / 128 * 2;
    size_t layer_words = (size_t)planes * cells * words;
    uint64_t *layers = calloc(3 * layer_words + cells * words, sizeof *layers);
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
    tracked_search search = {side,
                             side * side,
                             planes,
                             words,
                             neighbours,
                             distances,
                             layers,
                             layers + layer_words,
                             layers + 2 * layer_words,
                             layers + 3 * layer_words};
    memset(search.others, UINT8_MAX, cells * words * sizeof *layers);
    for (size_t cell = 0; cell < cells; cell++) {
        search.others[cell * words + cell / 64] ^= bit_at(cell % 64);
    }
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
