// The cells that play could ever empty, or more: here a cell, once free, stays free for every card
// at once. It is worked out for eight worlds together, in the bits of a byte for each cell.
//
// A card can then move if, for some k, the k cells after the card k ranks below it are free. With
// k = 1 each free cell frees one other, and a round takes a few such steps at once.
#ifndef SB_DOMAINS_GAP_RELAXATION_H
#define SB_DOMAINS_GAP_RELAXATION_H

#include "domains/gap/view.h"

enum {
    WORLDS = 8,
    LONGEST_RUN = GAP_WORDS == 1 ? 6 : GAP_MAX_RANKS - 1,
    // Where a gather is dear, a round is smaller, and long runs wait until it frees nothing more.
    STEPS_AT_ONCE = VECTORS == 1 ? 3 : 2,
    USUAL_RUN = VECTORS == 1 ? LONGEST_RUN : 4,
};

// By cell: where the run starts that frees it, for each length, and the cells some steps before it.
// An ace's cell, which is never free, stands for none.
typedef struct relaxation {
    place_index runs[LONGEST_RUN + 1];
    place_index steps[STEPS_AT_ONCE];
} relaxation;

SB_INLINE void open_relaxation(const gap_view *view, relaxation *r) {
    _Alignas(PLACES) uint8_t cards[NO_CELL + 1]; // With room for the padding to land in.
    memset(cards, 0, PLACES);
    UNROLLED
    for (size_t rank = 1; rank <= LONGEST_RUN; rank++) {
        for (size_t card = rank; card < PLACES; card += STRIDE) {
            cards[view->cells[card]] = (uint8_t)card;
        }
    }
    place_bytes on_cell;
    place_bytes starts;
    EACH_VECTOR(v) {
        on_cell.of[v] = vector_at(cards, v);
        starts.of[v] = previous_in_row(vector_at(view->cells, v) + 1);
    }
    place_index card_on;
    prepare_index(on_cell, &card_on);
    place_bytes sources = gather(starts, &card_on);
    UNROLLED
    for (size_t i = 0; i < STEPS_AT_ONCE; i++) {
        prepare_index(sources, &r->steps[i]);
        sources = gather(sources, &r->steps[0]);
    }
    UNROLLED
    for (size_t k = 2; k <= LONGEST_RUN; k++) {
        EACH_VECTOR(v) {
            starts.of[v] = previous_in_row(starts.of[v]);
        }
        prepare_index(gather(starts, &card_on), &r->runs[k]);
    }
}

SB_INLINE place_bytes either(place_bytes a, place_bytes b) {
    EACH_VECTOR(v) {
        a.of[v] |= b.of[v];
    }
    return a;
}

// Each sum is split in two, to shorten the chain of a round.
SB_INLINE place_bytes free_by_runs(const relaxation *r, place_bytes vacant, size_t shortest,
                                   size_t longest) {
    place_bytes runs[LONGEST_RUN + 1];
    place_bytes freed[2] = {vacant};
    runs[1] = vacant;
    UNROLLED
    for (size_t k = 2; k <= longest; k++) {
        uint8_t half = (uint8_t)bit_at(highest_bit(k - 1));
        EACH_VECTOR(v) {
            runs[k].of[v] = runs[half].of[v] & later_in_row(runs[k - half].of[v], half);
        }
        if (k >= shortest) {
            freed[k % 2] = either(freed[k % 2], gather(runs[k], &r->runs[k]));
        }
    }
    return either(freed[0], freed[1]);
}

SB_INLINE place_bytes free_by_steps(const relaxation *r, place_bytes vacant) {
    place_bytes freed[2] = {vacant};
    UNROLLED
    for (size_t i = 0; i < STEPS_AT_ONCE; i++) {
        freed[(i + 1) % 2] = either(freed[(i + 1) % 2], gather(vacant, &r->steps[i]));
    }
    return either(freed[0], freed[1]);
}

SB_INLINE bool differs_in(place_bytes a, place_bytes b, unsigned worlds) {
    byte_vector changes = {0};
    EACH_VECTOR(v) {
        changes |= a.of[v] ^ b.of[v];
    }
    return any_byte(changes & (uint8_t)worlds);
}

SB_INLINE gap_set freed_in(const place_bytes *vacant, unsigned world) {
    gap_set cells = 0;
    EACH_VECTOR(v) {
        cells |= places_where((byte_vector)((word_vector)vacant->of[v] << (WORLDS - 1 - world)), v);
    }
    return cells;
}

#endif
