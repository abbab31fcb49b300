// A* with the octile distance, with no hash table for cells and no heap.
//
// Cells lie in square pages, which are made as the search reaches them. A move raises f by one of
// six amounts, so the open cells form one rising list for each amount, and the least f is at the
// head of one of them. The cells of that f stand on a stack, with the highest g on top.
#include "domains/grid/grid.h"

#include "base/run.h"
#include "kernel/dispatch.h"

enum { SIDE_BITS = 4, SIDE = 1 << SIDE_BITS, PAGE_CELLS = SIDE * SIDE, RISES = 6, RISE_SHIFT = 16 };
#define UNREACHED 0x7F7F7F7F7F7F7F7F

typedef struct cell_page {
    int64_t cells[PAGE_CELLS]; // Eight times g, plus the move that led here.
    uint32_t around[10];       // The pages beside it, row by row, plus 1; 0 until they are needed.
} __attribute__((may_alias)) cell_page;

typedef struct open_cell {
    sb_cost f;
    uint32_t page;
    uint16_t x, y;
} open_cell;

typedef struct open_list {
    open_cell *cells;
    size_t first, end, capacity;
} open_list;

typedef struct grid_search {
    sb_run *run;
    const grid_trip *trip;
    sb_store pages;
    open_list lists[RISES]; // The first is the stack.
    size_t stored;
} grid_search;

SB_INLINE cell_page *page_at(const grid_search *s, uint32_t number) {
    return (cell_page *)(s->pages.records + number * (1 + sizeof(cell_page) / sizeof(uint64_t)) +
                         1);
}

SB_INLINE int64_t *cell_in(const grid_search *s, uint32_t page, grid_place at) {
    return &page_at(s, page)->cells[at.y % SIDE * SIDE + at.x % SIDE];
}

static uint32_t find_page(grid_search *s, grid_place at) {
    size_t before = s->pages.count;
    uint32_t number =
        sb_store_add(&s->pages, &(uint64_t){key_of_place((grid_place){at.x / SIDE, at.y / SIDE})});
    if (number == before) {
        memset(page_at(s, number)->cells, 0x7F, sizeof page_at(s, number)->cells);
        memset(page_at(s, number)->around, 0, sizeof page_at(s, number)->around);
    }
    return number;
}

SB_INLINE uint32_t page_beside(grid_search *s, open_cell from, grid_place at) {
    int side = 4 + 3 * ((at.y >> SIDE_BITS) - from.y / SIDE) + (at.x >> SIDE_BITS) - from.x / SIDE;
    if (SB_RARELY(page_at(s, from.page)->around[side] == 0)) {
        uint32_t number = find_page(s, at);
        page_at(s, from.page)->around[side] = number + 1;
    }
    return page_at(s, from.page)->around[side] - 1;
}

static bool make_room(sb_run *run, open_list *list) {
    if (list->first > list->capacity / 2) {
        memmove(list->cells, list->cells + list->first,
                (list->end - list->first) * sizeof *list->cells);
        list->end -= list->first;
        list->first = 0;
        return true;
    }
    open_cell *cells =
        sb_grow(run, list->cells, &list->capacity, max_size(list->end + 1, 64), sizeof *cells);
    list->cells = cells != NULL ? cells : list->cells;
    return cells != NULL;
}

SB_INLINE bool push(grid_search *s, open_list *list, open_cell cell) {
    if (SB_RARELY(list->end == list->capacity) && !make_room(s->run, list)) {
        return false;
    }
    list->cells[list->end++] = cell;
    return true;
}

SB_INLINE sb_cost estimate_of(const grid_search *s, open_cell cell) {
    return octile((grid_place){cell.x, cell.y}, s->trip->goal);
}

// A cell that has had a cheaper way since has been expanded by now.
SB_INLINE bool is_current(const grid_search *s, open_cell cell) {
    return *cell_in(s, cell.page, (grid_place){cell.x, cell.y}) / GRID_MOVES +
               estimate_of(s, cell) ==
           cell.f;
}

// Shell's sort, by falling estimates.
static void sort_stack(const grid_search *s) {
    open_cell *cells = s->lists->cells;
    size_t count = s->lists->end;
    size_t gap = 1;
    while (gap < count / 9) {
        gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            open_cell moved = cells[i];
            size_t at = i;
            for (; at >= gap && cells[at - gap].f < moved.f; at -= gap) {
                cells[at] = cells[at - gap];
            }
            cells[at] = moved;
        }
    }
}

// Moves the cells of the least f to the stack, where each has its estimate in place of f. Returns
// that f; SB_NEVER if nothing is open, or -1 if memory runs out.
static sb_cost next_level(grid_search *s) {
    sb_cost f = SB_NEVER;
    for (const open_list *list = s->lists + 1; list < s->lists + RISES; list++) {
        f = min_cost(f, list->first < list->end ? list->cells[list->first].f : SB_NEVER);
    }
    for (open_list *list = s->lists + 1; list < s->lists + RISES; list++) {
        for (; list->first < list->end && list->cells[list->first].f == f; list->first++) {
            open_cell cell = list->cells[list->first];
            bool current = is_current(s, cell);
            cell.f = estimate_of(s, cell);
            if (!push(s, s->lists, cell)) {
                return -1;
            }
            s->lists->end -= !current;
        }
    }
    sort_stack(s);
    return f;
}

// A bit for each move that may reach a cell more cheaply. Only inside a page can it tell at once.
SB_INLINE unsigned promising_moves(const grid_search *s, open_cell from, sb_cost g) {
    if ((from.x + 1) % SIDE < 2 || (from.y + 1) % SIDE < 2) {
        return ~0U;
    }
    const int64_t *cell = cell_in(s, from.page, (grid_place){from.x, from.y});
    unsigned moves = 0;
#pragma GCC unroll 8
    for (unsigned move = 0; move < GRID_MOVES; move++) {
        moves |= (unsigned)(cell[grid_dy[move] * SIDE + grid_dx[move]] >=
                            (g + grid_move_cost(move) + 1) * GRID_MOVES)
                 << move;
    }
    return moves;
}

SB_INLINE bool expand(grid_search *s, open_cell from, sb_cost f) {
    static const uint8_t list_of_rise[] = {[4] = 1, [5] = 2, [10] = 3, [14] = 4, [20] = 5};
    const grid_place at = {from.x, from.y};
    const sb_cost g = f - from.f;
    unsigned legal = legal_among(open_around(s->trip->layer, at));
    s->run->generated += count_bits(legal);
    // The straight moves come first, so that the stack stays in order.
    unsigned moves = legal & promising_moves(s, from, g);
    for (moves = (moves & 0x55) | (moves & 0xAA) << 8; moves != 0; moves &= moves - 1) {
        unsigned move = lowest_bit(moves) % GRID_MOVES;
        grid_place to = grid_step(at, move, 1);
        uint32_t page = page_beside(s, from, to);
        if (SB_RARELY(page == SB_ABSENT)) {
            return false;
        }
        int64_t *cell = cell_in(s, page, to);
        sb_cost cost = g + grid_move_cost(move);
        if (cost < *cell / GRID_MOVES) {
            s->stored += *cell == UNREACHED;
            *cell = cost * GRID_MOVES + move;
            sb_cost h = octile(to, s->trip->goal);
            sb_cost rise = cost + h - f;
            if (!push(s, &s->lists[list_of_rise[rise >> RISE_SHIFT]],
                      (open_cell){rise > 0 ? cost + h : h, page, (uint16_t)to.x, (uint16_t)to.y})) {
                return false;
            }
        }
    }
    return true;
}

// Returns the length of the way to the goal, and writes its moves back from `end` if that is given.
static int trace_back(grid_search *s, open_cell cell, sb_move *end) {
    int length = 0;
    for (int64_t note; (note = *cell_in(s, cell.page, (grid_place){cell.x, cell.y})) != 0;
         length++) {
        grid_place before =
            grid_step((grid_place){cell.x, cell.y}, (unsigned)(note % GRID_MOVES), -1);
        if (end != NULL) {
            *--end = (sb_move)(note % GRID_MOVES);
        }
        cell = (open_cell){0, page_beside(s, cell, before), (uint16_t)before.x, (uint16_t)before.y};
    }
    return length;
}

static sb_status search(grid_search *s) {
    sb_run *run = s->run;
    grid_place start = s->trip->start;
    sb_cost f = octile(start, s->trip->goal);
    open_cell first = {f, find_page(s, start), (uint16_t)start.x, (uint16_t)start.y};
    if (first.page == SB_ABSENT || !push(s, s->lists, first)) {
        return run->failure;
    }
    *cell_in(s, first.page, start) = 0;
    for (; f >= 0 && f < SB_NEVER; f = next_level(s)) {
        run->lower_bound = f;
        while (s->lists->end > 0) {
            open_cell cell = s->lists->cells[--s->lists->end];
            if (SB_RARELY(cell.f == 0)) {
                int length = trace_back(s, cell, NULL);
                sb_move *moves = sb_solution(run, length);
                return moves != NULL && trace_back(s, cell, moves + length) == length ? SB_SOLVED
                                                                                      : SB_MEMOUT;
            }
            if (run_claim(run, 1) == 0 || !expand(s, cell, f)) {
                return run->failure;
            }
        }
    }
    return f == SB_NEVER ? SB_UNSOLVABLE : run->failure;
}

sb_status sb_grid_astar(sb_run *run, const sb_problem *problem) {
    if (run->pruning != 0) {
        return sb_grid_jump_astar(run, problem);
    }
    grid_search s = {run, opened_of(problem)->puzzle,
                     sb_store_open(run, 1, sizeof(cell_page) / sizeof(uint64_t)), .stored = 1};
    sb_status status = search(&s);
    sb_note_stored(run, s.stored);
    sb_store_close(&s.pages);
    for (size_t i = 0; i < RISES; i++) {
        sb_free(run, s.lists[i].cells, s.lists[i].capacity * sizeof(open_cell));
    }
    return status;
}
