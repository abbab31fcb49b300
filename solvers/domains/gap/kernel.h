// Gap's kernel. GAP_WORDS is 1 for up to 7 ranks and 2 beyond.
#ifndef SB_DOMAINS_GAP_KERNEL_H
#define SB_DOMAINS_GAP_KERNEL_H

#include "domains/gap/view.h"

#include <string.h>

#define PUZZLE_DOMAIN (&sb_gap)
#define PUZZLE_PRUNES
#define PUZZLE_IS_TWO_WAY
#define PUZZLE_IS_ACYCLIC // Every move lowers an anchor.
#define PUZZLE_MAX_PREDECESSORS (GAP_SUITS * GAP_SUITS * GAP_MAX_RANKS)
enum { PUZZLE_MAX_WORDS = GAP_WORDS, PUZZLE_MAX_MOVES = GAP_SUITS };

SB_INLINE bool puzzle_accepts(const sb_instance *deal) {
    return (deal->size < 8) == (GAP_WORDS == 1);
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    (void)p;
    return GAP_WORDS;
}

// Always fills all four entries, the spare ones with some real card, so that callers can work on
// four moves without a branch that no processor could predict.
SB_INLINE size_t list_cards(gap_set movable, uint8_t cards[GAP_SUITS]) {
    size_t count = count_bits(movable);
    for (size_t i = 0; i < GAP_SUITS; i++, movable &= movable - 1) {
        cards[i] = (uint8_t)lowest_bit(movable | (gap_set)(movable == 0) << 1);
    }
    return count;
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    gap_view view;
    read_key(p, key, &view);
    uint8_t cards[GAP_SUITS];
    size_t count = list_cards(fillers_of(p, &view, gaps_of(p, &view)), cards);
    for (size_t i = 0; i < GAP_SUITS; i++) {
        move_card(p, &view, cards[i], key, children + i * GAP_WORDS);
        moves[i] = move_of(cards[i]);
    }
    return count;
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return key[0] == p->goal_word && key[GAP_WORDS - 1] == p->goal_word;
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    gap_view view;
    read_key(p, key, &view);
    gap_set placed = 0;
    gap_set early = 0;
    classify_cards(p, &view, &placed, &early);
    // A card dealt onto its final cell lets the ranks above it finish before those below.
    gap_set strays = (placed & (placed + EACH_ROW(1))) | EACH_ROW(bit_at(STRIDE - 1));
    gap_set below_strays = (strays - EACH_ROW(1)) & ~strays;
    gap_set blockers = heuristic == GAP_BLOCKERS ? early & below_strays : 0;
    return (int)(count_bits(p->cards & ~placed) + count_bits(blockers));
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    gap_view view;
    read_key(p, key, &view);
    size_t width = p->ranks + 1;
    memset(board, 0, GAP_SUITS * width);
    for (gap_set cards = p->cards; cards != 0; cards &= cards - 1) {
        size_t cell = view.cells[lowest_bit(cards)];
        board[cell / STRIDE * width + cell % STRIDE] = move_of(lowest_bit(cards));
    }
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    key[0] = p->goal_word;
    key[GAP_WORDS - 1] = p->goal_word;
}

// A card behind its predecessor may have come from any gap, if this deal could have put it there.
SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents) {
    gap_view view;
    read_key(p, key, &view);
    gap_set gaps = gaps_of(p, &view);
    size_t count = 0;
    for (size_t ace = 0; ace < PLACES; ace += STRIDE) {
        uint8_t *cells = view.cells + ace;
        uint32_t word = suit_word(key, ace / STRIDE);
        gap_set reach = only(ace);
        for (size_t rank = 1; rank < p->ranks; rank++) {
            reach = reach << 1 | only((uint8_t)(p->diagonals[ace + rank] + rank));
            uint8_t here = cells[rank];
            gap_set origins = here == cells[rank - 1] + 1 ? reach & gaps : 0;
            for (; origins != 0; origins &= origins - 1) {
                cells[rank] = (uint8_t)lowest_bit(origins);
                uint32_t earlier = pack_suit(p, ace / STRIDE, cells);
                flip_suit(parents + count * GAP_WORDS, key, ace / STRIDE, word ^ earlier);
                count += earlier != 0;
            }
            cells[rank] = here;
        }
    }
    return count;
}

SB_INLINE void puzzle_aim_at_start(puzzle *p, int heuristic, const uint64_t *start) {
    (void)heuristic;
    gap_view view;
    read_key(p, start, &view);
    memcpy(p->dealt_cells, view.cells, sizeof p->dealt_cells);
}

// A move takes one card, so each that is off the cell where play began has cost one.
SB_INLINE int puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    gap_view view;
    read_key(p, key, &view);
    uint8_t moved = 0;
    for (size_t card = 0; card < PLACES; card++) {
        moved = (uint8_t)(moved + (view.cells[card] != p->dealt_cells[card]));
    }
    return moved;
}

#include "domains/gap/pruning.h"

#endif
