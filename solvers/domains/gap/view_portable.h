// Reading a Gap key, card by card. view_avx2.h is the vector twin.
#ifndef SB_DOMAINS_GAP_VIEW_PORTABLE_H
#define SB_DOMAINS_GAP_VIEW_PORTABLE_H

#include "domains/gap/packing.h"

#include <string.h>

SB_INLINE void read_key(const puzzle *p, const uint64_t *key, gap_view *view) {
    memset(view->anchors, 0, sizeof view->anchors);
    memset(view->cells, NO_CELL, sizeof view->cells);
    for (size_t suit = 0; suit < GAP_SUITS; suit++) {
        uint32_t word = suit_word(key, suit);
        for (size_t rank = 0; rank < p->ranks; rank++, word &= word - 1) {
            size_t anchor = lowest_bit(word) - rank;
            view->anchors[suit * STRIDE + rank] = (uint8_t)anchor;
            view->cells[suit * STRIDE + rank] =
                (uint8_t)(p->diagonals[suit * STRIDE + anchor] + rank);
        }
    }
}

SB_INLINE gap_set gaps_of(const puzzle *p, const gap_view *view) {
    gap_set gaps = p->board;
    for (gap_set cards = p->cards; cards != 0; cards &= cards - 1) {
        gaps ^= only(view->cells[lowest_bit(cards)]);
    }
    return gaps;
}

// The cards that can move into any of the gaps.
SB_INLINE gap_set fillers_of(const puzzle *p, const gap_view *view, gap_set gaps) {
    gap_set fillers = 0;
    for (gap_set cards = p->followed; cards != 0; cards &= cards - 1) {
        size_t card = lowest_bit(cards);
        fillers |= (gaps >> 1 >> view->cells[card] & 1) << card;
    }
    return fillers << 1;
}

// The cards on their final cell, and those in their final row to the left of it.
SB_INLINE void classify_cards(const puzzle *p, const gap_view *view, gap_set *placed,
                              gap_set *early) {
    *placed = 0;
    *early = 0;
    for (gap_set cards = p->cards; cards != 0; cards &= cards - 1) {
        size_t card = lowest_bit(cards);
        size_t cell = view->cells[card];
        *placed |= (gap_set)(cell == card) << card;
        *early |= (gap_set)(cell < card && cell >= card / STRIDE * STRIDE) << card;
    }
}

#endif
