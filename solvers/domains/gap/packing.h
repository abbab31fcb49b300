// Gap's key: one short word per suit.
//
// Ranks and suits count from 0 here. A card's diagonal is its cell minus its rank. A move puts a
// card on its predecessor's diagonal, so every card is on the diagonal where some card of its
// suit, its anchor, was dealt, and anchors never fall as rank rises. The suit's word has the bit
// anchor + rank set for each card. Several anchors may share a diagonal; each card takes the
// lowest that is not below its predecessor's, so one board has one key.
#ifndef SB_DOMAINS_GAP_PACKING_H
#define SB_DOMAINS_GAP_PACKING_H

#include "domains/gap/gap.h"

// Cards and cells are both numbered row * STRIDE + column, so card i belongs on cell i.
#if GAP_WORDS == 1
typedef uint32_t gap_set;
#else
typedef uint64_t gap_set;
#endif
enum {
    STRIDE = 8 * GAP_WORDS,
    PLACES = GAP_SUITS * STRIDE,
    SUIT_BITS = 2 * STRIDE,
    SUITS_PER_WORD = GAP_SUITS / GAP_WORDS,
    NO_CELL = 0xFF,
};
#define EACH_ROW(bits) ((gap_set)(bits) * ((gap_set)-1 / (((gap_set)1 << STRIDE) - 1)))

typedef struct puzzle {
    _Alignas(PLACES) uint8_t diagonals[PLACES];   // By anchor, modulo 256.
    _Alignas(PLACES) uint8_t padding[PLACES];     // NO_CELL where there is no card, else 0.
    _Alignas(PLACES) uint8_t dealt_cells[PLACES]; // By card, for the estimate towards the start.
    int8_t twins[PLACES]; // The next lower anchor on the same diagonal, or -1.
    unsigned ranks;
    gap_set board;
    gap_set cards;
    gap_set followed; // Cards that have a successor.
    uint64_t goal_word;
} puzzle;

// A key spread out by card.
typedef struct gap_view {
    _Alignas(PLACES) uint8_t anchors[PLACES];
    _Alignas(PLACES) uint8_t cells[PLACES];
} gap_view;

SB_INLINE gap_set only(size_t place) {
    return (gap_set)1 << place;
}

SB_INLINE uint32_t suit_word(const uint64_t *key, size_t suit) {
    uint64_t word = key[suit / SUITS_PER_WORD] >> (suit % SUITS_PER_WORD * SUIT_BITS);
    return (uint32_t)(word & (bit_at(SUIT_BITS) - 1));
}

// Copies a key with some bits of one suit's word flipped.
SB_INLINE void flip_suit(uint64_t *to, const uint64_t *from, size_t suit, uint32_t flips) {
    uint64_t shifted = (uint64_t)flips << (suit % SUITS_PER_WORD * SUIT_BITS);
    for (size_t i = 0; i < GAP_WORDS; i++) {
        to[i] = from[i] ^ (shifted & -(uint64_t)(i == suit / SUITS_PER_WORD));
    }
}

// The word for a suit whose cards lie on `cells`, or 0 if no play from this deal could put them so.
SB_OUTLINE uint32_t pack_suit(const puzzle *p, size_t suit, const uint8_t *cells) {
    uint32_t word = 0;
    for (unsigned rank = 0, anchor = 0; rank < p->ranks; rank++) {
        while (p->diagonals[suit * STRIDE + anchor] != (uint8_t)(cells[rank] - rank)) {
            if (++anchor > rank) {
                return 0;
            }
        }
        word |= 1U << (anchor + rank);
    }
    return word;
}

// Once a card's anchor has fallen, the cards after it may have lower names for their diagonals.
SB_OUTLINE uint32_t renaming_flips(const puzzle *p, const gap_view *view, size_t card) {
    size_t ace = card / STRIDE * STRIDE;
    uint32_t flips = 0;
    int floor = view->anchors[card - 1];
    for (size_t rank = card - ace + 1; rank < p->ranks; rank++) {
        int anchor = view->anchors[ace + rank];
        flips ^= 1U << (rank + (size_t)anchor);
        while (p->twins[ace + (size_t)anchor] >= floor) {
            anchor = (int)p->twins[ace + (size_t)anchor];
        }
        flips ^= 1U << (rank + (size_t)anchor);
        floor = anchor;
    }
    return flips;
}

// The key after `card` has moved behind its predecessor: as a rule, two bits flip.
SB_INLINE void move_card(const puzzle *p, const gap_view *view, size_t card, const uint64_t *key,
                         uint64_t *child) {
    size_t suit = card / STRIDE;
    unsigned anchor = view->anchors[card - 1];
    uint32_t flips = ((1U << view->anchors[card]) ^ (1U << anchor)) << (card % STRIDE);
    // A king's successor is padding, whose anchor may be anything; renaming then changes nothing.
    if (SB_RARELY(p->twins[suit * STRIDE + view->anchors[card + 1] % STRIDE] >= (int)anchor)) {
        flips ^= renaming_flips(p, view, card);
    }
    flip_suit(child, key, suit, flips);
}

SB_INLINE sb_move move_of(size_t card) {
    return (sb_move)(card / STRIDE * GAP_SUIT_UNIT + card % STRIDE + gap_card(1, 1));
}

SB_INLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    size_t ranks = (size_t)run->instance->size;
    *p = (puzzle){.ranks = (unsigned)ranks,
                  .board = EACH_ROW(bit_at(ranks + 1) - 1),
                  .cards = EACH_ROW(bit_at(ranks) - 1),
                  .followed = EACH_ROW(bit_at(ranks - 1) - 1)};
    uint8_t cells[PLACES] = {0};
    for (size_t row = 0; row < GAP_SUITS; row++) {
        for (size_t column = 1; column <= ranks; column++) {
            uint8_t dealt = run->instance->cells[row * (ranks + 1) + column];
            size_t rank = (size_t)gap_rank(dealt) - 1;
            size_t card = ((size_t)gap_suit(dealt) - 1) * STRIDE + rank;
            cells[card] = (uint8_t)(rank == 0 ? card : row * STRIDE + column);
            p->diagonals[card] = (uint8_t)(cells[card] - rank);
        }
    }
    for (size_t card = 0; card < PLACES; card++) {
        size_t ace = card / STRIDE * STRIDE;
        p->padding[card] = card - ace < ranks ? 0 : NO_CELL;
        p->twins[card] = -1;
        for (size_t lower = ace; lower < card && card - ace < ranks; lower++) {
            if (p->diagonals[lower] == p->diagonals[card]) {
                p->twins[card] = (int8_t)(lower - ace);
            }
        }
    }
    for (size_t i = 0; i < GAP_WORDS; i++) {
        start[i] = 0;
    }
    for (size_t suit = 0; suit < GAP_SUITS; suit++) {
        flip_suit(start, start, suit, pack_suit(p, suit, cells + suit * STRIDE));
        p->goal_word |= (bit_at(ranks) - 1) << (suit % SUITS_PER_WORD * SUIT_BITS);
    }
}

#endif
