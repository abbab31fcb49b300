// A* over jump points. They are few and hardly two have one rank, so a plain heap serves best.
#include "domains/grid/grid.h"

#include "containers/store.h"
#include "kernel/dispatch.h"

enum { COST, PARENT, OWN_WORDS }; // The words after a key.
enum { TIE_BITS = 15 };

typedef struct open_point {
    uint64_t rank; // f, above the estimate in whole cells.
    uint32_t number;
} open_point;

typedef struct jump_search {
    sb_run *run;
    const grid_trip *trip;
    sb_store points;
    open_point *heap;
    size_t count, capacity;
} jump_search;

SB_INLINE uint64_t rank_of(const jump_search *s, uint64_t key, uint64_t cost) {
    uint64_t estimate = (uint64_t)octile(place_of_key(key), s->trip->goal);
    return (cost + estimate) << TIE_BITS | estimate / GRID_STRAIGHT;
}

SB_INLINE void sift_up(open_point *heap, size_t hole, open_point point) {
    for (; hole > 0 && point.rank < heap[(hole - 1) / 2].rank; hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = point;
}

SB_INLINE open_point pop(jump_search *s) {
    open_point *heap = s->heap;
    open_point least = *heap;
    size_t last = --s->count;
    size_t hole = 0;
    for (size_t child = 1; child < last; hole = child, child = 2 * hole + 1) {
        child += heap[child + 1].rank < heap[child].rank;
        heap[hole] = heap[child];
    }
    sift_up(heap, hole, heap[last]);
    return least;
}

SB_INLINE bool reach_all(jump_search *s, const uint64_t *keys, size_t count, grid_place from,
                         uint64_t cost, uint32_t parent) {
    open_point *heap = sb_reserve(s->run, s->heap, &s->capacity, s->count + count, sizeof *heap);
    s->heap = heap != NULL ? heap : s->heap;
    if (heap == NULL || !store_reserve(&s->points, count)) {
        return false;
    }
    for (const uint64_t *key = keys; key < keys + count; key++) {
        uint64_t hash = key_hash(key, 1);
        uint64_t own_cost = cost + (uint64_t)octile(from, place_of_key(*key));
        uint32_t *vacancy = NULL;
        uint32_t number = store_probe(&s->points, key, hash, &vacancy, 1);
        if (number == SB_ABSENT) {
            number = store_append(&s->points, key, hash, vacancy, 1);
        } else if (sb_store_own(&s->points, number)[COST] <= own_cost) {
            continue;
        }
        sb_store_own(&s->points, number)[COST] = own_cost;
        sb_store_own(&s->points, number)[PARENT] = parent;
        sift_up(heap, s->count++, (open_point){rank_of(s, *key, own_cost), number});
    }
    return true;
}

static sb_status write_solution(const jump_search *s, const sb_problem *problem, uint32_t goal) {
    size_t length = 0;
    sb_move *moves = NULL;
    for (int pass = 0; pass < 2; pass++) {
        for (const uint64_t *at = sb_store_key(&s->points, goal); at[1 + PARENT] != SB_ABSENT;) {
            const uint64_t *before = sb_store_key(&s->points, at[1 + PARENT]);
            size_t steps = sb_grid_spell_step(problem, before, at, NULL);
            length = pass == 0 ? length + steps : length - steps;
            sb_grid_spell_step(problem, before, at, pass == 0 ? NULL : moves + length);
            at = before;
        }
        if (pass == 0 && (moves = sb_solution(s->run, (int)length)) == NULL) {
            return SB_MEMOUT;
        }
    }
    return SB_SOLVED;
}

static sb_status search(jump_search *s, const sb_problem *problem) {
    bool going = store_reserve(&s->points, (size_t)s->trip->longest_jump) &&
                 reach_all(s, problem->start, 1, s->trip->start, 0, SB_ABSENT);
    while (going && s->count > 0) {
        open_point next = pop(s);
        const uint64_t *key = sb_store_key(&s->points, next.number);
        const uint64_t *own = key + 1;
        if (next.rank != rank_of(s, *key, own[COST])) {
            continue; // It has had a cheaper way since.
        }
        if (*key == key_of_place(s->trip->goal)) {
            return write_solution(s, problem, next.number);
        }
        s->run->lower_bound = (sb_cost)(next.rank >> TIE_BITS);
        if (run_claim(s->run, 1) == 0) {
            return sb_failure(s->run);
        }
        uint64_t children[GRID_MOST_JUMPS];
        size_t count = sb_grid_jump(
            s->trip, *key, own[PARENT] != SB_ABSENT ? sb_store_key(&s->points, own[PARENT]) : NULL,
            children);
        s->run->generated += count;
        going = reach_all(s, children, count, place_of_key(*key), own[COST], next.number);
    }
    return going ? SB_UNSOLVABLE : sb_failure(s->run);
}

sb_status sb_grid_jump_astar(sb_run *run, const sb_problem *problem) {
    jump_search s = {run, opened_of(problem)->puzzle, .points = sb_store_open(run, 1, OWN_WORDS)};
    sb_status status = search(&s, problem);
    sb_note_stored(run, s.points.count);
    sb_store_close(&s.points);
    sb_free(run, s.heap, s.capacity * sizeof *s.heap);
    return status;
}
