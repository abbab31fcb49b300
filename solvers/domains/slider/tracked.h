// The tracked-slider tables: true distances in a relaxed puzzle that follows only the last one or
// two sliders that a solution uses. docs/slider.md has the proofs.
#ifndef SB_DOMAINS_SLIDER_TRACKED_H
#define SB_DOMAINS_SLIDER_TRACKED_H

#include "base/compiler.h"
#include "base/shared_table.h"
#include "domains/slider/slider.h"

enum {
    TRACKED_FARTHEST = 254, // Longer distances are cut down to this.
    TRACKED_NEVER = 255,
    TWO_TRACKED_MAX_SIDE = 21, // The table has side^6 bytes: 86 MB here.
};

// [player][slider].
extern const sb_table_recipe sb_slider_one_tracked;
// The table above, then [player][last slider][other slider]. Where the two are the same cell, the
// entry is the distance with no other slider's help.
extern const sb_table_recipe sb_slider_two_tracked;

// How many sliders a heuristic really tracks. Below side 3 an edge can stop the player on the
// centre, so no slider need be used at all.
SB_INLINE int slider_tracked_count(int side, int heuristic) {
    if (side < 3 || heuristic < SLIDER_ONE_TRACKED) {
        return 0;
    }
    return heuristic == SLIDER_TWO_TRACKED && side <= TWO_TRACKED_MAX_SIDE ? 2 : 1;
}

typedef struct tracked_query {
    const uint8_t *table;
    size_t cells;
    size_t player;
    const uint16_t *sliders;
    size_t slider_count;
} tracked_query;

SB_INLINE int nearest_in_row(const uint8_t *row, tracked_query query, int best) {
    for (size_t i = 0; i < query.slider_count; i++) {
        best = min_int(best, row[query.sliders[i]]);
    }
    return best;
}

SB_INLINE int one_tracked_distance(tracked_query query) {
    return nearest_in_row(query.table + query.player * query.cells, query, TRACKED_NEVER);
}

SB_INLINE int two_tracked_distance(tracked_query query) {
    size_t cells = query.cells;
    const uint8_t *singles = query.table + query.player * cells;
    const uint8_t *pairs = query.table + (1 + query.player) * cells * cells;
    // A slider's own entry is a floor for all its pairs, so starting from the most promising
    // slider rules out most of the others.
    size_t first = (size_t)TRACKED_NEVER << 16;
    for (size_t i = 0; i < query.slider_count; i++) {
        first = min_size(first, (size_t)singles[query.sliders[i]] << 16 | query.sliders[i]);
    }
    first &= UINT16_MAX;
    int best = nearest_in_row(pairs + first * cells, query, TRACKED_NEVER);
    for (size_t i = 0; i < query.slider_count; i++) {
        size_t last = query.sliders[i];
        if (singles[last] < best && last != first) {
            best = nearest_in_row(pairs + last * cells, query, best);
        }
    }
    return best;
}

#endif
