// Dijkstra's algorithm with the board's text as the key of a map, and a binary heap. It uses no
// packed code, which makes it the reference where moves have costs.
#include "algorithms/algorithm.h"
#include "algorithms/baseline/board_map.h"

typedef struct heap_item {
    sb_cost cost;
    const board_entry *entry;
} heap_item;

typedef struct dijkstra {
    board_map map;
    heap_item *heap;
    size_t count;
    size_t capacity;
} dijkstra;

// The cost of the cheapest way found to a board follows it.
static sb_cost cost_of(const dijkstra *d, const board_entry *entry) {
    sb_cost cost = 0;
    memcpy(&cost, entry->board + d->map.run->instance->cell_count, sizeof cost);
    return cost;
}

static bool push(dijkstra *d, board_entry *entry, sb_cost cost) {
    memcpy(entry->board + d->map.run->instance->cell_count, &cost, sizeof cost);
    heap_item *heap = sb_reserve(d->map.run, d->heap, &d->capacity, d->count + 1, sizeof *heap);
    if (heap == NULL) {
        return false;
    }
    d->heap = heap;
    size_t hole = d->count++;
    for (; hole > 0 && cost < heap[(hole - 1) / 2].cost; hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = (heap_item){cost, entry};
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

static bool expand(dijkstra *d, const board_entry *parent, sb_cost g) {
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
        sb_cost cost = g + sb_move_cost(instance, parent->board, moves[i]);
        board_entry *child = board_map_entry(&d->map, board);
        if (child == NULL || (cost > SB_MOST_COST && !sb_run_overflow(d->map.run, SB_MOST_COST))) {
            return false;
        }
        if (child->depth == INT32_MAX || cost < cost_of(d, child)) {
            child->depth = parent->depth + 1;
            child->parent = parent;
            child->move = moves[i];
            if (!push(d, child, cost)) {
                return false;
            }
        }
    }
    return true;
}

static sb_status search(dijkstra *d) {
    sb_run *run = d->map.run;
    board_entry *start = board_map_start(&d->map);
    if (start == NULL || !push(d, start, 0)) {
        return SB_MEMOUT;
    }
    while (d->count > 0) {
        heap_item least = pop(d);
        if (least.cost != cost_of(d, least.entry)) {
            continue; // It has been pushed again since, at a lower cost.
        }
        run->lower_bound = least.cost;
        if (run->instance->domain->is_goal(run->instance, least.entry->board)) {
            return board_map_solution(&d->map, least.entry) ? SB_SOLVED : SB_MEMOUT;
        }
        if (run_claim(run, 1) == 0 || !expand(d, least.entry, least.cost)) {
            return run->failure;
        }
    }
    return SB_UNSOLVABLE;
}

static sb_status solve(sb_run *run, const sb_problem *problem, const sb_context *context) {
    (void)problem, (void)context;
    dijkstra d = {.map = {run, .extra_bytes = sizeof(sb_cost)}};
    sb_status status = search(&d);
    sb_free(run, d.heap, d.capacity * sizeof *d.heap);
    board_map_close(&d.map);
    return status;
}

const sb_solver_spec sb_dijkstra = {
    .name = "dijkstra",
    .summary = "string-map by least cost; the reference where moves have costs",
    .traits = SB_COSTS | PLAIN,
    .search = solve,
};
