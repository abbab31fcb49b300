// Link Slider's kernel. SLIDER_WORDS is the key's width, or 0 for any width.
#ifndef SB_DOMAINS_SLIDER_KERNEL_H
#define SB_DOMAINS_SLIDER_KERNEL_H

#include "domains/slider/packing.h"
#include "domains/slider/pruning.h"
#include "domains/slider/reach.h"
#include "domains/slider/tracked.h"

#include <string.h>

#define PUZZLE_DOMAIN (&sb_slider)
#define PUZZLE_BACKWARD_HEADER "domains/slider/backward.h"
#define PUZZLE_ESTIMATES_BLOCKS
enum { PUZZLE_MAX_MOVES = DIRECTIONS };

SB_INLINE bool puzzle_accepts(const sb_instance *board) {
    return SLIDER_WORDS == 0 || format_for(board).words == SLIDER_WORDS;
}

// Each of the next three narrows `stops`, which start one step past each edge, to the nearest
// slider in each direction.

SB_INLINE void find_stops_in_list(const puzzle *p, const uint64_t *key, int player, int *stops) {
    enum { FAR = 1 << 16 };
    for (size_t field = 1; field <= p->format.sliders; field++) {
        int cell = field_of(p, key, field);
        // Sliders that do not count are pushed out of range, since a branch would be mispredicted.
        int later = FAR * (cell > player);
        int aside = FAR * (p->column_of[cell] != p->column_of[player]);
        stops[MOVE_LEFT] = max_int(stops[MOVE_LEFT], cell - later);
        stops[MOVE_RIGHT] = min_int(stops[MOVE_RIGHT], cell + FAR - later);
        stops[MOVE_UP] = max_int(stops[MOVE_UP], cell - later - aside);
        stops[MOVE_DOWN] = min_int(stops[MOVE_DOWN], cell + FAR - later + aside);
    }
}

#if SLIDER_WORDS != 0

#if SLIDER_WORDS == 1
typedef uint64_t slider_bitmap;
#else
typedef uint128 slider_bitmap;
#endif

// These two give a number far out of range for an empty set.
SB_INLINE int highest_of(slider_bitmap bits) {
    uint64_t low = (uint64_t)bits;
    uint64_t high = (uint64_t)(bits >> 32 >> 32);
    int in_low = (int)highest_bit(low | 1) - 1024 * (low == 0);
    return max_int(in_low, 64 + (int)highest_bit(high | 1) - 1024 * (high == 0));
}

SB_INLINE int lowest_of(slider_bitmap bits) {
    uint64_t low = (uint64_t)bits;
    uint64_t high = (uint64_t)(bits >> 32 >> 32);
    int in_low = (int)lowest_bit(low | bit_at(63)) + 1024 * (low == 0);
    return min_int(in_low, 64 + (int)lowest_bit(high | bit_at(63)) + 1024 * (high == 0));
}

SB_INLINE void find_stops_in_bitmap(const puzzle *p, const uint64_t *key, int player, int *stops) {
    int offset = (int)p->format.cell_bits;
    slider_bitmap all = (key[0] & ~p->cell_mask) | (slider_bitmap)key[SLIDER_WORDS - 1] << 32 << 32;
    slider_bitmap column = all & (slider_bitmap)p->column_bits << p->column_of[player];
    slider_bitmap earlier = ((slider_bitmap)1 << (player + offset)) - 1;
    stops[MOVE_LEFT] = max_int(stops[MOVE_LEFT], highest_of(all & earlier) - offset);
    stops[MOVE_RIGHT] = min_int(stops[MOVE_RIGHT], lowest_of(all & ~earlier) - offset);
    stops[MOVE_UP] = max_int(stops[MOVE_UP], highest_of(column & earlier) - offset);
    stops[MOVE_DOWN] = min_int(stops[MOVE_DOWN], lowest_of(column & ~earlier) - offset);
}

#else

// A wide bitmap means a dense board, where the walk is short.
SB_INLINE void find_stops_in_bitmap(const puzzle *p, const uint64_t *key, int player, int *stops) {
    const int steps[DIRECTIONS] = {-1, 1, -p->side, p->side};
    for (size_t direction = 0; direction < DIRECTIONS; direction++) {
        int cell = player + steps[direction];
        while (cell != stops[direction] && !bitmap_has(p, key, cell)) {
            cell += steps[direction];
        }
        stops[direction] = cell;
    }
}

#endif

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    size_t words = puzzle_words(p);
    int player = player_of(p, key);
    int column = p->column_of[player];
    const int steps[DIRECTIONS] = {-1, 1, -p->side, p->side};
    const int edges[DIRECTIONS] = {player - column - 1, player - column + p->side, column - p->side,
                                   column + p->cell_count};
    int stops[DIRECTIONS] = {edges[0], edges[1], edges[2], edges[3]};
    if (p->format.listed) {
        find_stops_in_list(p, key, player, stops);
    } else {
        find_stops_in_bitmap(p, key, player, stops);
    }

    size_t count = 0;
    unsigned swaps = 0;
    for (size_t direction = 0; direction < DIRECTIONS; direction++) {
        int next = player + steps[direction];
        bool legal = next != edges[direction];
        bool swap = legal & (next == stops[direction]);
        uint64_t *child = children + count * words;
        key_copy(child, key, words);
        child[0] ^= (uint64_t)(player ^ (stops[direction] - steps[direction] * !swap));
        moves[count] = (sb_move)direction;
        swaps |= (unsigned)swap << count;
        count += legal;
    }
    for (; swaps != 0; swaps &= swaps - 1) {
        uint64_t *child = children + lowest_bit(swaps) * words;
        move_slider(p, child, player_of(p, child), player);
    }
    return count;
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return player_of(p, key) == p->centre;
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    int player = player_of(p, key);
    int tracked = slider_tracked_count(p->side, heuristic);
    if (tracked == 0 || player == p->centre) {
        int column = p->column_of[player];
        return (column != p->side / 2) + (player - column != p->centre - p->side / 2);
    }
    uint16_t sliders[SB_MAX_CELLS];
    tracked_query query = {p->tables, (size_t)p->cell_count, (size_t)player, sliders,
                           list_sliders(p, key, sliders)};
    int distance = tracked == 1 ? one_tracked_distance(query) : two_tracked_distance(query);
    return distance == TRACKED_NEVER ? SB_NO_WAY : distance;
}

SB_INLINE bool puzzle_estimate_block(const puzzle *p, int heuristic, const uint64_t *keys,
                                     sb_state *states, size_t count) {
    if (heuristic != SLIDER_REACH || !reach_serves(p->side, p->format.sliders)) {
        return false;
    }
    reach_batch batch = {.slider_count = p->format.sliders, .side = p->side};
    for (const sb_state *end = states + count; states < end; states += count) {
        count = min_size((size_t)(end - states), REACH_STATES);
        for (size_t i = 0; i < count; i++, keys += puzzle_words(p)) {
            uint16_t cells[REACH_MOST_SLIDERS] = {0};
            for (size_t j = 0, sliders = list_sliders(p, keys, cells); j < sliders; j++) {
                batch.sliders[j][0][i] = p->column_of[cells[j]];
                batch.sliders[j][1][i] = p->row_of[cells[j]];
            }
            batch.player[0][i] = p->column_of[player_of(p, keys)];
            batch.player[1][i] = p->row_of[player_of(p, keys)];
            batch.last_move[i] = (uint8_t)states[i].history;
            states[i].is_goal = puzzle_is_goal(p, keys);
        }
#ifdef __AVX2__
        sb_reach_avx2(&batch, count);
#else
        sb_reach_portable(&batch, count);
#endif
        for (size_t i = 0; i < count; i++) {
            states[i].estimate = states[i].is_goal ? 0 : batch.estimates[i];
        }
    }
    return true;
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    uint16_t sliders[SB_MAX_CELLS];
    size_t count = list_sliders(p, key, sliders);
    memset(board, CELL_FLOOR, (size_t)p->cell_count);
    for (size_t i = 0; i < count; i++) {
        board[sliders[i]] = CELL_SLIDER;
    }
    board[player_of(p, key)] = CELL_PLAYER;
}

#endif
