// Gap's pruning rules. docs/gap.md has the proofs.
//
// All rest on the relaxation, in whose worlds different sets of the legal moves are forbidden.
#ifndef SB_DOMAINS_GAP_PRUNING_H
#define SB_DOMAINS_GAP_PRUNING_H

#include "domains/gap/relaxation.h"

enum { ALL_MOVES = 15 };

// What a move needs to be left alone: its predecessor stays, and nothing arrives behind its card.
SB_INLINE gap_set guarded_cells(const puzzle *p, const gap_view *view, size_t card) {
    gap_set behind = only(view->cells[card]) << 1;
    return only(view->cells[card - 1]) | (behind & -(p->followed >> card & 1));
}

// For each number of legal moves, its proper subsets from small to large, each a world. The empty
// one, which forbids nothing, is the test for a dead end. Move i alone is world i + 1.
static const uint8_t move_subsets[GAP_SUITS + 1][2 * WORLDS] = {
    {0},
    {0, 1},
    {0, 1, 2},
    {0, 1, 2, 4, 3, 5, 6},
    {0, 1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14},
};
// The same by move: the worlds that forbid it.
static const uint16_t forbidding_worlds[GAP_SUITS + 1][GAP_SUITS] = {
    {0}, {0x2}, {0x2, 0x4}, {0x32, 0x54, 0x68}, {0x3962, 0x5AA4, 0x6CC8, 0x7710},
};

typedef struct legal_moves {
    gap_set gaps;
    size_t count;
    uint8_t cards[GAP_SUITS];
} legal_moves;

// The cells that each move needs left alone, and the worlds of this pass that forbid the move.
typedef struct move_guards {
    uint8_t predecessors[GAP_SUITS];
    uint8_t behind[GAP_SUITS];
    uint8_t worlds[GAP_SUITS];
} move_guards;

SB_INLINE unsigned disturbed_worlds(const move_guards *guards, const place_bytes *vacant) {
    const uint8_t *worlds_at = (const uint8_t *)vacant;
    unsigned disturbed = 0;
    for (size_t i = 0; i < GAP_SUITS; i++) {
        disturbed |=
            guards->worlds[i] & (worlds_at[guards->predecessors[i]] | worlds_at[guards->behind[i]]);
    }
    return disturbed;
}

// Relaxes eight worlds from `first` on, and returns those in which nothing disturbs the forbidden
// moves. The others are left unfinished, and so may world 0 be once it has freed all that is
// needed.
SB_INLINE unsigned undisturbed_worlds(const puzzle *p, const gap_view *view, const relaxation *r,
                                      const legal_moves *legal, size_t first, gap_set needed,
                                      place_bytes *result) {
    move_guards guards;
    unsigned tried = 0;
    for (size_t i = 0; i < GAP_SUITS; i++) {
        size_t card = legal->cards[i];
        guards.predecessors[i] = view->cells[card - 1];
        guards.behind[i] = (uint8_t)((view->cells[card] + 1U) % PLACES * (p->followed >> card & 1));
        tried |= guards.worlds[i] = (uint8_t)(forbidding_worlds[legal->count][i] >> first);
    }
    place_bytes vacant;
    EACH_VECTOR(v) {
        vacant.of[v] = bytes_of_set(legal->gaps, place_numbers(v));
        for (size_t i = 0; i < GAP_SUITS; i++) {
            vacant.of[v] &=
                ~((byte_vector)(place_numbers(v) - 1 == guards.predecessors[i]) & guards.worlds[i]);
        }
    }
    vacant = free_by_steps(r, vacant);
    unsigned live = tried | (first == 0);
    for (bool changed = true; changed;) {
        place_bytes before = vacant;
        *result = vacant = free_by_steps(r, free_by_runs(r, vacant, 2, USUAL_RUN));
        live &= ~disturbed_worlds(&guards, result);
        changed = differs_in(vacant, before, live);
        if (USUAL_RUN == LONGEST_RUN || changed) {
            continue;
        }
        if (first == 0 && (needed & ~freed_in(&vacant, 0)) == 0) {
            live &= ~1U;
        }
        if (live != 0) {
            *result = vacant = free_by_runs(r, vacant, USUAL_RUN + 1, LONGEST_RUN);
            changed = differs_in(vacant, before, live);
        }
    }
    return tried & ~disturbed_worlds(&guards, result);
}

typedef struct move_choice {
    unsigned moves;      // A bit for each legal move that must be tried; none at a dead end.
    unsigned lone_moves; // Those that would each do alone.
    place_bytes vacant;  // Has their worlds.
} move_choice;

SB_INLINE void choose_moves(const puzzle *p, unsigned rules, const gap_view *view,
                            const legal_moves *legal, move_choice *choice) {
    gap_set placed = 0;
    gap_set early = 0;
    classify_cards(p, view, &placed, &early);
    gap_set needed = (rules & GAP_DEAD_ENDS) != 0 ? p->cards & ~placed : 0;
    relaxation r;
    open_relaxation(view, &r);
    unsigned worlds = undisturbed_worlds(p, view, &r, legal, 0, needed, &choice->vacant);
    choice->moves = choice->lone_moves = 0;
    if ((needed & ~freed_in(&choice->vacant, 0)) != 0) {
        return;
    }
    choice->moves = ALL_MOVES >> (GAP_SUITS - legal->count);
    if (rules == GAP_DEAD_ENDS) {
        return;
    }
    choice->lone_moves = worlds >> 1 & choice->moves;
    if (worlds == 0 && legal->count == GAP_SUITS) {
        worlds = undisturbed_worlds(p, view, &r, legal, WORLDS, 0, &choice->vacant) << WORLDS;
    }
    choice->moves = worlds != 0 ? move_subsets[legal->count][lowest_bit(worlds)] : choice->moves;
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

// A lone move's world allows all that the blocks before it play, so it is still lone after them.
SB_INLINE void play_blocks(const puzzle *p, gap_view *view, const legal_moves *legal,
                           const move_choice *choice, uint64_t *key, search_step *step) {
    step->length = 0;
    for (unsigned left = choice->lone_moves;; read_key(p, key, view)) {
        size_t card = legal->cards[lowest_bit(left)];
        move_card(p, view, card, key, key);
        step->moves[step->length++] = move_of(card);
        extend_block(p, view, card, freed_in(&choice->vacant, lowest_bit(left) + 1), key, step);
        left &= left - 1;
        if (left == 0 || step->length == STEP_MAX_MOVES) {
            return;
        }
    }
}

SB_INLINE size_t puzzle_expand_pruned(const puzzle *p, unsigned rules, const uint64_t *key,
                                      uint64_t *children, search_step *steps) {
    gap_view view;
    read_key(p, key, &view);
    legal_moves legal = {.gaps = gaps_of(p, &view)};
    legal.count = list_cards(fillers_of(p, &view, legal.gaps), legal.cards);
    if (legal.count == 0) {
        return 0;
    }
    move_choice choice;
    choose_moves(p, rules, &view, &legal, &choice);
    if (choice.lone_moves != 0 && (rules & GAP_BLOCKS) != 0) {
        key_copy(children, key, GAP_WORDS);
        play_blocks(p, &view, &legal, &choice, children, steps);
        return 1;
    }
    size_t count = 0;
    for (unsigned moves = choice.moves; moves != 0; moves &= moves - 1, count++) {
        size_t card = legal.cards[lowest_bit(moves)];
        move_card(p, &view, card, key, children + count * GAP_WORDS);
        steps[count] = (search_step){1, {move_of(card)}};
    }
    return count;
}

#endif
