// Gap's pruning rules. docs/solvers.md has the proofs.
//
// All rest on one relaxation: a cell, once free, stays free for every card at once. That yields a
// superset of the cells that real play could ever empty. It is worked out for several worlds in
// the lanes of a vector, each with a different set of moves forbidden.
#ifndef SB_DOMAINS_GAP_PRUNING_H
#define SB_DOMAINS_GAP_PRUNING_H

#include <string.h>

enum { WORLDS = 32 / sizeof(gap_set), ALL_MOVES = 15 };
typedef gap_set worlds __attribute__((vector_size(32)));

// What a move needs to be left alone: its predecessor stays, and nothing arrives behind its card.
SB_INLINE gap_set guarded_cells(const puzzle *p, const gap_view *view, size_t card) {
    gap_set behind = only(view->cells[card]) << 1;
    return only(view->cells[card - 1]) | (behind & -(p->followed >> card & 1));
}

SB_INLINE bool any_world(const worlds *set) {
#ifdef __AVX2__
    return !_mm256_testz_si256((__m256i)*set, (__m256i)*set);
#else
    gap_set any = 0;
    for (size_t lane = 0; lane < WORLDS; lane++) {
        any |= (*set)[lane];
    }
    return any != 0;
#endif
}

// Frees cells in each world until one of its `guarded` cells is free, all its `needed` cells are,
// or nothing changes. The ranks below `first_rank` are in place in every suit, and never move.
SB_INLINE void relax(const puzzle *p, const gap_set *card_cells, size_t first_rank,
                     const worlds *guarded, const worlds *needed, worlds *free_cells) {
    worlds vacant = *free_cells;
    worlds undecided;
    do {
        worlds before = vacant;
        worlds reach[GAP_SUITS];
        for (size_t suit = 0; suit < GAP_SUITS; suit++) {
            reach[suit] = (worlds){0} + only(suit * STRIDE + first_rank - 1);
        }
        for (size_t rank = first_rank; rank < p->ranks; rank++) {
            worlds left = {0};
            for (size_t suit = 0; suit < GAP_SUITS; suit++) {
                worlds own = (worlds){0} + card_cells[suit * STRIDE + rank];
                worlds targets = (reach[suit] + reach[suit]) & vacant;
                left |= own & ~(worlds)(targets == 0);
                reach[suit] = targets | own;
            }
            vacant |= left;
        }
        undecided = (vacant ^ before) & (worlds)((vacant & *guarded) == 0) &
                    ~(worlds)((*needed & ~vacant) == 0);
    } while (any_world(&undecided));
    *free_cells = vacant;
}

typedef struct move_choice {
    unsigned moves;    // A bit for each legal move that must be tried; none at a dead end.
    gap_set disturbed; // The cells that the other moves could ever free.
} move_choice;

// For each number of legal moves, its proper subsets from small to large. The empty one, which
// forbids nothing, is the test for a dead end.
static const gap_set move_subsets[GAP_SUITS + 1][16] __attribute__((aligned(32))) = {
    {0},
    {0, 1},
    {0, 1, 2},
    {0, 1, 2, 4, 3, 5, 6},
    {0, 1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14},
};
static const uint8_t move_subset_counts[GAP_SUITS + 1] = {1, 2, 3, 7, 15};

SB_INLINE move_choice choose_moves(const puzzle *p, unsigned rules, const gap_view *view,
                                   gap_set gaps, const uint8_t *cards, size_t count) {
    gap_set card_cells[PLACES];
    for (size_t card = 0; card < PLACES; card++) {
        card_cells[card] = only(view->cells[card] % PLACES);
    }
    gap_set placed = 0;
    gap_set early = 0;
    classify_cards(p, view, &placed, &early);
    gap_set must_empty = (rules & GAP_DEAD_ENDS) != 0 ? p->cards & ~placed : 0;
    gap_set in_every_suit = placed & placed >> 2 * STRIDE;
    size_t first_rank = lowest_bit(~(in_every_suit & in_every_suit >> STRIDE));

    size_t subsets = rules == GAP_DEAD_ENDS ? 1 : move_subset_counts[count];
    for (size_t first = 0; first < subsets; first += WORLDS) {
        worlds subset;
        memcpy(&subset, &move_subsets[count][first], sizeof subset);
        worlds vacant = (worlds){0} + gaps;
        worlds guarded = {0};
        for (size_t i = 0; i < GAP_SUITS; i++) {
            worlds forbidden = ~(worlds)((subset & only(i)) == 0);
            vacant &= ~(forbidden & (card_cells[cards[i] - 1] << 1));
            guarded |= forbidden & guarded_cells(p, view, cards[i]);
        }
        worlds needed = ~(worlds)(subset == 0) | must_empty;
        relax(p, card_cells, first_rank, &guarded, &needed, &vacant);

        if (first == 0 && (must_empty & ~vacant[0]) != 0) {
            return (move_choice){0, 0};
        }
        worlds undisturbed = (worlds)((vacant & guarded) == 0) & subset;
        for (size_t lane = 0; subsets > 1 && lane < WORLDS; lane++) {
            if (undisturbed[lane] != 0) {
                return (move_choice){(unsigned)undisturbed[lane], vacant[lane]};
            }
        }
    }
    return (move_choice){ALL_MOVES >> (GAP_SUITS - count), p->board};
}

// Plays on into each gap that the last move left, while no other move could interfere.
SB_INLINE void extend_block(const puzzle *p, gap_view *view, size_t card, gap_set disturbed,
                            uint64_t *key, search_step *step) {
    while (step->length < STEP_MAX_MOVES) {
        gap_set after_target = only(view->cells[card - 1]) << 2;
        if ((p->followed >> card & 1) != 0 && (after_target & disturbed) != 0) {
            return;
        }
        gap_set left_behind = only(view->cells[card]);
        read_key(p, key, view);
        gap_set filler = fillers_of(p, view, left_behind);
        if (filler == 0 || (guarded_cells(p, view, lowest_bit(filler)) & disturbed) != 0) {
            return;
        }
        card = lowest_bit(filler);
        move_card(p, view, card, key, key);
        step->moves[step->length++] = move_of(card);
    }
}

SB_INLINE size_t puzzle_expand_pruned(const puzzle *p, unsigned rules, const uint64_t *key,
                                      uint64_t *children, search_step *steps) {
    gap_view view;
    read_key(p, key, &view);
    gap_set gaps = gaps_of(p, &view);
    uint8_t cards[GAP_SUITS];
    size_t legal = list_cards(fillers_of(p, &view, gaps), cards);
    if (legal == 0) {
        return 0;
    }
    move_choice choice = choose_moves(p, rules, &view, gaps, cards, legal);
    size_t count = 0;
    for (unsigned moves = choice.moves; moves != 0; moves &= moves - 1, count++) {
        size_t card = cards[lowest_bit(moves)];
        move_card(p, &view, card, key, children + count * GAP_WORDS);
        steps[count] = (search_step){1, {move_of(card)}};
    }
    if (count == 1 && (rules & GAP_BLOCKS) != 0) {
        extend_block(p, &view, cards[lowest_bit(choice.moves)], choice.disturbed, children, steps);
    }
    return count;
}

#endif
