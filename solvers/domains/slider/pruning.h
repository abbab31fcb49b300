// The rule `slides`: a step is the shortest way of slides to a swap, and that swap. Slides leave
// the sliders alone, so a small search on their lines finds all those ways with no look-up.
#ifndef SB_DOMAINS_SLIDER_PRUNING_H
#define SB_DOMAINS_SLIDER_PRUNING_H

#include "domains/slider/lines.h"

#include <string.h>

#define PUZZLE_PRUNES
#define PUZZLE_MAX_STEPS 16

// A stop's note has the moves that lead there, after a leading 1.
enum { MOST_STOPS = 32, MOVE_BITS = 2, NO_MOVES = 1 };

typedef struct slide_lines {
    uint64_t sliders[LINES];
    uint64_t seen[SLIDER_MAX_SIDE]; // By row.
    slide_stop stops[MOST_STOPS + DIRECTIONS];
    slide_stop swaps[PUZZLE_MAX_STEPS + 1]; // The cell is that from which the player swaps.
} slide_lines;

// Apart from the arrays, so that it stays in registers.
typedef struct slide_search {
    slide_lines *all;
    uint64_t last_place;
    size_t stop_count;
    size_t swap_count;
} slide_search;

SB_INLINE void offer_swap(slide_search *s, slide_stop swap, uint64_t possible) {
    s->all->swaps[s->swap_count] = swap;
    s->swap_count += possible & 1;
}

SB_INLINE void offer_stop(slide_search *s, unsigned line, unsigned across, unsigned moves) {
    unsigned row = line < across ? line : across;
    unsigned column = (line ^ across ^ row) % COLUMNS;
    if ((s->all->seen[row] >> column & 1) == 0) {
        s->all->seen[row] |= bit_at(column);
        s->all->stops[s->stop_count++] = stop_at(line, across, moves);
    }
}

// Both moves along a line. A slide that goes nowhere ends on a seen cell.
SB_INLINE void move_along(slide_search *s, unsigned line, unsigned across, unsigned moves) {
    uint64_t sliders = s->all->sliders[line];
    unsigned place = across % COLUMNS;
    unsigned back = moves << MOVE_BITS | move_down(line);
    offer_swap(s, stop_at(line, across, back), sliders << 1 >> place);
    offer_swap(s, stop_at(line, across, back + 1), sliders >> 1 >> place);
    offer_stop(s, line, slide_down(sliders, across), back);
    offer_stop(s, line, slide_up(sliders, across, s->last_place), back + 1);
}

// To slide back would end where a shorter way has ended, and straight on there can only be a swap.
SB_INLINE void leave_stop(slide_search *s, slide_stop stop) {
    unsigned last_move = note_of(stop) % DIRECTIONS;
    uint64_t sliders = s->all->sliders[line_of(stop)];
    uint64_t ahead = last_move & 1 ? sliders >> 1 : sliders << 1;
    offer_swap(s, stop_at(line_of(stop), across_of(stop), note_of(stop) << MOVE_BITS | last_move),
               ahead >> across_of(stop) % COLUMNS);
    move_along(s, across_of(stop), line_of(stop), note_of(stop));
}

SB_INLINE slide_search open_slides(const puzzle *p, const uint64_t *key, slide_lines *all) {
    enum { AT_ONCE = 8 };
    for (int line = 0; line < p->side; line += AT_ONCE) {
        memset(&all->sliders[line], 0, AT_ONCE * sizeof(uint64_t));
        memset(&all->sliders[COLUMNS + line], 0, AT_ONCE * sizeof(uint64_t));
        memset(&all->seen[line], 0, AT_ONCE * sizeof(uint64_t));
    }
    uint16_t cells[SB_MAX_CELLS];
    for (size_t i = 0, count = list_sliders(p, key, cells); i < count; i++) {
        flip_lines(p, all->sliders, cells[i]);
    }
    unsigned row = p->row_of[player_of(p, key)];
    unsigned column = p->column_of[player_of(p, key)];
    all->seen[row] = bit_at(column);
    slide_search s = {.all = all, .last_place = bit_at((size_t)p->side - 1)};
    move_along(&s, row, COLUMNS + column, NO_MOVES);
    move_along(&s, COLUMNS + column, row, NO_MOVES);
    return s;
}

SB_INLINE search_step step_to(slide_stop stop) {
    search_step step = {.length = (uint8_t)(highest_bit(note_of(stop)) / MOVE_BITS)};
    unsigned moves = note_of(stop) << MOVE_BITS * (STEP_MAX_MOVES - step.length);
    for (unsigned i = 0; i < STEP_MAX_MOVES; i++) {
        step.moves[i] = (moves >> MOVE_BITS * (STEP_MAX_MOVES - 1 - i)) % DIRECTIONS;
    }
    return step;
}

// The search ends early at the centre, or where a step has no more room. The stops that it has not
// left by then are children too.
SB_INLINE size_t puzzle_expand_pruned(const puzzle *p, unsigned rules, const uint64_t *key,
                                      uint64_t *children, search_step *steps) {
    (void)rules;
    slide_lines all;
    slide_search s = open_slides(p, key, &all);
    unsigned middle = (unsigned)p->side / 2;
    size_t next = 0;
    for (; next < s.stop_count; next++) {
        slide_stop stop = all.stops[next];
        if (SB_RARELY(
                note_of(stop) >> MOVE_BITS * STEP_MAX_MOVES != 0 || s.stop_count >= MOST_STOPS ||
                s.swap_count + s.stop_count - next + 2 > PUZZLE_MAX_STEPS ||
                (stop & stop_at(COLUMNS - 1, COLUMNS - 1, 0)) == stop_at(middle, middle, 0))) {
            break;
        }
        leave_stop(&s, stop);
    }
    size_t words = puzzle_words(p);
    int player = player_of(p, key);
    const int strides[DIRECTIONS] = {-1, 1, -p->side, p->side};
    size_t count = 0;
    for (; count < s.swap_count; count++, children += words) {
        int from = stop_cell(p, all.swaps[count]);
        int slider = from + strides[note_of(all.swaps[count]) % DIRECTIONS];
        key_copy(children, key, words);
        children[0] ^= (uint64_t)(player ^ slider);
        move_slider(p, children, slider, from);
        steps[count] = step_to(all.swaps[count]);
    }
    for (; next < s.stop_count; next++, children += words) {
        key_copy(children, key, words);
        children[0] ^= (uint64_t)(player ^ stop_cell(p, all.stops[next]));
        steps[count++] = step_to(all.stops[next]);
    }
    return count;
}

SB_INLINE bool same_sliders(const puzzle *p, const uint64_t *a, const uint64_t *b) {
    uint64_t difference = (a[0] ^ b[0]) & ~p->cell_mask;
    for (size_t word = 1; word < puzzle_words(p); word++) {
        difference |= a[word] ^ b[word];
    }
    return difference == 0;
}

// Only one swap puts a slider back, and it leads to where the step was before its own.
SB_INLINE bool puzzle_undoes_step(const puzzle *p, const uint64_t *parent, const uint64_t *key,
                                  const uint64_t *child) {
    bool restores = same_sliders(p, child, parent);
    bool swapped = !same_sliders(p, key, parent);
    return restores & (swapped | (child[0] == parent[0]));
}

#endif
