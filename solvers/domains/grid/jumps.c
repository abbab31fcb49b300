// Jump points. Among equally cheap paths, only one that takes its diagonal moves first is followed.
// It turns off a straight line only just past a corner, and only such cells become states.
//
// A step is some diagonal moves and then some straight ones, so two cells tell its last direction.
#include "domains/grid/grid.h"

#include "kernel/dispatch.h"

enum { SCANNED = 56, MOST_FROM_A_DIAGONAL = GRID_MOST_JUMPS / 4 - 3 };

// A cell in the view of one direction.
typedef struct ray {
    const uint8_t *line; // At its cell 0.
    ptrdiff_t to_next_line;
    size_t to_ends;
    size_t along;
    const uint8_t *goal_line;
    size_t goal_along;
} ray;

// `turn` is 1 if the next line is the later one, and else -1.
SB_INLINE ray ray_from(const grid_trip *trip, grid_place from, unsigned move, int turn) {
    const grid_view *view = &trip->layer->views[move / 2];
    const grid_place at = place_in_view(trip->layer, (int)move / 2, from);
    const grid_place goal = place_in_view(trip->layer, (int)move / 2, trip->goal);
    return (ray){view_byte(view, (grid_place){0, at.y}),
                 turn * (ptrdiff_t)view->line_bytes,
                 view->bytes,
                 (size_t)at.x,
                 view_byte(view, (grid_place){0, goal.y}),
                 (size_t)goal.x};
}

SB_INLINE uint64_t bits_from(const uint8_t *line, size_t along) {
    uint64_t bits = 0;
    memcpy(&bits, line + along / 8, sizeof bits);
    return bits >> along % 8;
}

// How many straight moves lead to the next state, or 0 if a wall comes first.
SB_INLINE size_t scan(ray r, size_t limit) {
    bool meets_goal = SB_RARELY(r.line == r.goal_line) && r.goal_along > r.along;
    for (size_t at = r.along + 1;; at += SCANNED) {
        uint64_t ends = bits_from(r.line + r.to_ends, at);
        size_t end = at + (SB_RARELY(ends == 0) ? SCANNED : lowest_bit(ends));
        if (meets_goal && end > r.goal_along) {
            return r.goal_along - r.along;
        }
        if (!SB_RARELY(ends == 0)) {
            return (end - r.along) & -(size_t)(r.line[end / 8] >> end % 8 & 1);
        }
        if (end - r.along > limit && !meets_goal) {
            return end - r.along - 1;
        }
    }
}

SB_INLINE uint64_t key_step(unsigned move) {
    return (uint64_t)((int64_t)grid_dy[move] * (int64_t)key_of_place((grid_place){0, 1}) +
                      grid_dx[move]);
}

SB_INLINE uint64_t *go_straight(ray r, size_t limit, uint64_t from, unsigned move, uint64_t *keys) {
    size_t steps = scan(r, limit);
    *keys = from + steps * key_step(move);
    return keys + (steps > 0);
}

// A diagonal that has given many states becomes one itself, so that a block has room.
SB_INLINE uint64_t *go_diagonally(const grid_trip *trip, grid_place from, unsigned move,
                                  uint64_t *keys) {
    const unsigned level_move = grid_dx[move] > 0 ? 0 : 4;
    const unsigned upright_move = grid_dy[move] > 0 ? 2 : 6;
    const uint64_t *full = keys + MOST_FROM_A_DIAGONAL;
    const uint64_t goal = key_of_place(trip->goal);
    const size_t limit = (size_t)trip->longest_jump;
    ray level = ray_from(trip, from, level_move, grid_dy[move]);
    ray upright = ray_from(trip, from, upright_move, grid_dx[move]);
    uint64_t at = key_of_place(from);
    do {
        at += key_step(move);
        level.line += level.to_next_line;
        level.along++;
        upright.line += upright.to_next_line;
        upright.along++;
        if (SB_RARELY(keys >= full || at == goal)) {
            *keys++ = at;
            break;
        }
        keys = go_straight(level, limit, at, level_move, keys);
        keys = go_straight(upright, limit, at, upright_move, keys);
    } while ((bits_from(level.line, level.along) &
              bits_from(level.line + level.to_next_line, level.along) & 3) == 3);
    return keys;
}

static unsigned move_towards(int dx, int dy) {
    static const uint8_t moves[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    return moves[1 + (dy > 0) - (dy < 0)][1 + (dx > 0) - (dx < 0)];
}

// A bit for each move that may follow the step from `before`.
SB_INLINE unsigned onward_moves(grid_place before, grid_place at, unsigned open) {
    int dx = at.x - before.x;
    int dy = at.y - before.y;
    unsigned last = move_towards(abs(dx) >= abs(dy) ? dx : 0, abs(dy) >= abs(dx) ? dy : 0);
    unsigned ahead = (open * 0x101) >> last; // Turned, so that the last move is bit 0.
    unsigned wanted = last % 2 == 1 ? 0x83U
                                    : 1U | ((ahead & 0x0C) == 0x04 ? 0x06U : 0) |
                                          ((ahead & 0x60) == 0x40 ? 0xC0U : 0);
    return (wanted * 0x101) << last >> 8;
}

size_t sb_grid_jump(const grid_trip *trip, uint64_t key, const uint64_t *came_from,
                    uint64_t *children) {
    grid_place at = place_of_key(key);
    unsigned open = open_around(trip->layer, at);
    unsigned moves = legal_among(open) &
                     (came_from != NULL ? onward_moves(place_of_key(*came_from), at, open) : ~0U);
    uint64_t *keys = children;
#pragma GCC unroll 8
    for (unsigned move = 0; move < GRID_MOVES; move++) {
        if (moves >> move & 1) {
            keys = move % 2 == 0 ? go_straight(ray_from(trip, at, move, 1),
                                               (size_t)trip->longest_jump, key, move, keys)
                                 : go_diagonally(trip, at, move, keys);
        }
    }
    return (size_t)(keys - children);
}

size_t sb_grid_expand_jumps(const sb_problem *problem, const sb_parent *parents, size_t count,
                            sb_block *children) {
    size_t total = 0;
    for (const sb_parent *from = parents; from < parents + count; from++) {
        size_t end = total + sb_grid_jump(opened_of(problem)->puzzle, *from->key, from->came_from,
                                          children->keys + total);
        for (; total < end; total++) {
            children->states[total] = (sb_state){
                from->cost + octile(place_of_key(*from->key), place_of_key(children->keys[total])),
                .parent = from->name};
        }
    }
    return children->count = total;
}

size_t sb_grid_spell_step(const sb_problem *problem, const uint64_t *from, const uint64_t *to,
                          sb_move *moves) {
    (void)problem;
    int dx = place_of_key(*to).x - place_of_key(*from).x;
    int dy = place_of_key(*to).y - place_of_key(*from).y;
    size_t diagonals = (size_t)min_int(abs(dx), abs(dy));
    size_t count = (size_t)max_int(abs(dx), abs(dy));
    if (moves != NULL) {
        memset(moves, (int)move_towards(dx, dy), diagonals);
        memset(moves + diagonals,
               (int)(abs(dx) > abs(dy) ? move_towards(dx, 0) : move_towards(0, dy)),
               count - diagonals);
    }
    return count;
}
