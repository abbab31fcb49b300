// The heuristic `reach`: how soon the player can be at each side of each slider, and from that, at
// the centre. docs/slider.md has the proof, in the names that reach_lanes.h uses.
#ifndef SB_DOMAINS_SLIDER_REACH_H
#define SB_DOMAINS_SLIDER_REACH_H

#include "domains/slider/slider.h"

enum { REACH_STATES = 32, REACH_MOST_SLIDERS = 12 };

// A byte for each state. Axis 0 has the columns and axis 1 the rows, so a move's number is twice
// its axis, plus 1 if it leads to a higher coordinate.
typedef struct reach_batch {
    _Alignas(REACH_STATES) uint8_t player[2][REACH_STATES];
    uint8_t sliders[REACH_MOST_SLIDERS][2][REACH_STATES];
    uint8_t last_move[REACH_STATES]; // Plus 1, or 0 for none.
    uint8_t estimates[REACH_STATES];
    size_t slider_count;
    int side; // At least 3.
} reach_batch;

// Below side 3 a solution need not use a slider.
static inline bool reach_serves(int side, size_t sliders) {
    return side >= 3 && sliders <= REACH_MOST_SLIDERS;
}

// Fills in the first `count` estimates. Those of goals mean nothing.
void sb_reach_portable(reach_batch *batch, size_t count);
void sb_reach_avx2(reach_batch *batch, size_t count);

#endif
