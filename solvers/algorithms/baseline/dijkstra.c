// Dijkstra's algorithm with the board's text as the key of a map, and a binary heap. It uses no
// packed code, which makes it the reference where moves have costs.
#include "algorithms/baseline/board_map.h"
#include "algorithms/dispatch.h"

typedef struct heap_item {
    int cost;
    const board_entry *entry;
} heap_item;

typedef struct dijkstra {
    board_map map;
    heap_item *heap;
    size_t count;
    size_t capacity;
} dijkstra;

static bool push(dijkstra *d, const board_entry *entry) {
    heap_item *heap = run_reserve(d->map.run, d->heap, &d->capacity, d->count + 1, sizeof *heap);
    if (heap == NULL) {
        return false;
    }
    d->heap = heap;
    size_t hole = d->count++;
    for (; hole > 0 && entry->cost < heap[(hole - 1) / 2].cost; hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = (heap_item){entry->cost, entry};
    return true;
}

static heap_item pop(dijkstra *d) {
    heap_item *heap = d->heap;
    heap_item least = heap[0];
    heap_item last = heap[--d->count];
    size_t hole = 0;
    for (size_t child = 1; child < d->count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < d->count && heap[child + 1].cost < heap[child].cost;
        if (last.cost <= heap[child].cost) {
            break;
        }
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return least;
}

static bool expand(dijkstra *d, const board_entry *parent) {
    const sb_instance *instance = d->map.run->instance;
    const sb_domain *rules = instance->domain;
    sb_move moves[MOST_SUCCESSORS];
    size_t count = rules->candidate_moves(instance, parent->board, moves);
    for (size_t i = 0; i < count; i++) {
        uint8_t board[SB_MAX_CELLS];
        memcpy(board, parent->board, instance->cell_count);
        if (!rules->play(instance, board, moves[i])) {
            continue;
        }
        d->map.run->generated++;
        int cost =
            rules->move_cost != NULL ? rules->move_cost(instance, parent->board, moves[i]) : 1;
        board_entry *child = board_map_entry(&d->map, board);
        if (child == NULL ||
            (board_map_improve(child, parent, moves[i], cost) && !push(d, child))) {
            return false;
        }
    }
    return true;
}

static sb_status search(dijkstra *d) {
    sb_run *run = d->map.run;
    const board_entry *start = board_map_start(&d->map);
    if (start == NULL || !push(d, start)) {
        return SB_MEMOUT;
    }
    while (d->count > 0) {
        heap_item least = pop(d);
        if (least.cost != least.entry->cost) {
            continue; // It has been pushed again since, at a lower cost.
        }
        run->lower_bound = least.cost;
        if (run->instance->domain->is_goal(run->instance, least.entry->board)) {
            return board_map_solution(&d->map, least.entry) ? SB_SOLVED : SB_MEMOUT;
        }
        if (run_claim(run, 1) == 0 || !expand(d, least.entry)) {
            return run->failure;
        }
    }
    return SB_UNSOLVABLE;
}

sb_status sb_dijkstra(sb_run *run) {
    dijkstra d = {.map.run = run};
    sb_status status = search(&d);
    sb_free(run, d.heap, d.capacity * sizeof *d.heap);
    board_map_close(&d.map);
    return status;
}
