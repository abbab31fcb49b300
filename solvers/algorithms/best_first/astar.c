// A*, weighted A* and greedy search, which differ only in their order.
#include "algorithms/best_first/best_first.h"
#include "algorithms/dispatch.h"

#include <math.h>

enum { WEIGHT_SCALE = 1000 };

static void note_lower_bound(const best_first *s, sb_run *run) {
    if (isfinite(run->bound)) {
        run->lower_bound = (int)((s->floor + s->order.h_weight - 1) / s->order.h_weight);
    }
    sb_note_lower_bound(run, run->initial_h);
}

static sb_status expand_until_done(best_first *s, const puzzle *p, const uint64_t *start) {
    sb_run *run = s->states.store.run;
    // A state that is expanded out of its turn may need to be reopened to keep the bound.
    bool mixes_priorities = is_weighted(s->order) && (s->order.reopen || !isfinite(run->bound));
    size_t largest = largest_batch(run, most_steps(p, run));
    successors batch;
    begin_with(&batch, p, start);
    while (add_successors(s, p, &batch)) {
        uint64_t priority = least_priority(s);
        if (s->goal_priority <= max_size(s->floor, priority)) {
            return s->goal != STORE_ABSENT ? SB_SOLVED : SB_UNSOLVABLE;
        }
        s->floor = max_size(s->floor, priority);
        uint32_t numbers[LARGEST_BATCH];
        size_t count =
            frontier_take(&s->states, p, mixes_priorities ? NO_RANK : first_rank_after(priority),
                          min_size(batch_size(run, largest), run_allowance(run)), numbers);
        if (run_claim(run, count) < count) {
            break;
        }
        run->generated +=
            list_successors(&s->states, p, numbers, count, no_peers(&s->states), &batch);
    }
    return run->failure;
}

static sb_status search(sb_run *run, const puzzle *p, const uint64_t *start, uint64_t g_weight,
                        uint64_t h_weight) {
    if (!estimate_start(p, run, start)) {
        return SB_UNSOLVABLE;
    }
    const double *parameters = run->own.parameters;
    search_order order = {g_weight, h_weight, (int)parameters[PARAMETER_TIES],
                          parameters[PARAMETER_REOPEN] != 0};
    best_first s = best_first_open(run, p, order);
    sb_status status = expand_until_done(&s, p, start);
    if (status == SB_SOLVED) {
        status = write_way_to((frontier_chain){&(const frontier *){&s.states}, 1, s.goal}, p, run);
    }
    note_lower_bound(&s, run);
    run->stored = 0;
    frontier_close(&s.states);
    return status;
}

static sb_status search_plainly(sb_run *run, const puzzle *p, const uint64_t *start) {
    return search(run, p, start, 1, 1);
}

// Whole numbers make equal priorities tie exactly. Rounding down keeps the bound.
static sb_status search_weighted(sb_run *run, const puzzle *p, const uint64_t *start) {
    double weight = run->own.parameters[PARAMETER_WEIGHT];
    return search(run, p, start, WEIGHT_SCALE, (uint64_t)(weight * WEIGHT_SCALE + 1e-9));
}

static sb_status search_greedily(sb_run *run, const puzzle *p, const uint64_t *start) {
    return search(run, p, start, 0, 1);
}

sb_status KERNEL_NAME(sb_astar)(sb_run *run) {
    return open_and_search(run, search_plainly);
}

sb_status KERNEL_NAME(sb_wastar)(sb_run *run) {
    return open_and_search(run, search_weighted);
}

sb_status KERNEL_NAME(sb_greedy)(sb_run *run) {
    return open_and_search(run, search_greedily);
}
