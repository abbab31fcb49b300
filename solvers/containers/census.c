#include "containers/census.h"

#include "containers/layered.h"

#include <searchbench/containers.h>

typedef struct settling {
    sb_store states; // Each with the least cost known.
    sb_queue open;
    uint64_t *children;
    sb_cost *costs;
    uint32_t *numbers;
} settling;

// A store numbers new keys in order, which tells them from the known ones.
static bool offer(settling *s, const uint64_t *keys, const sb_cost *costs, size_t count,
                  sb_cost before) {
    size_t known = s->states.count;
    bool going = sb_store_add_all(&s->states, keys, count, s->numbers);
    for (size_t i = 0; going && i < count; i++) {
        sb_cost *least = (sb_cost *)sb_store_own(&s->states, s->numbers[i]);
        sb_cost cost = before + costs[i];
        bool is_new = s->numbers[i] == known;
        known += is_new;
        if (is_new || cost < *least) {
            *least = cost;
            going = cost <= SB_MOST_COST
                        ? sb_queue_push(&s->open, (sb_rank){cost, 0}, s->numbers[i])
                        : sb_run_overflow(s->states.run, SB_MOST_COST);
        }
    }
    return going;
}

bool sb_visit_by_cost(sb_run *run, const census_space *space, state_visitor *visit, void *context) {
    const sb_problem *problem = space->problem;
    size_t words = problem->key_words;
    size_t most = max_size(problem->most_moves, 1);
    size_t bytes = most * (words * sizeof(uint64_t) + sizeof(sb_cost) + sizeof(uint32_t));
    settling s = {sb_store_open(run, words, 1), sb_queue_open(run),
                  .children = sb_alloc(run, bytes)};
    if (s.children == NULL) {
        return false;
    }
    s.costs = (sb_cost *)(s.children + most * words);
    s.numbers = (uint32_t *)(s.costs + most);
    bool going = true;
    for (size_t i = 0; going && i < space->start_count; i++) {
        going = offer(&s, space->starts + i * words, &(sb_cost){0}, 1, 0);
    }
    while (going && s.open.count > 0) {
        sb_cost cost = s.open.least.priority;
        const uint64_t *key = sb_store_key(&s.states, sb_queue_pop(&s.open));
        if ((sb_cost)key[words] < cost) {
            continue; // It was queued again, at a lower cost.
        }
        going = visit(context, key, cost, s.states.count) && run_claim(run, 1) != 0;
        // The moves are not wanted, and the numbers are written after them.
        size_t count =
            going ? problem->list_moves(problem, key, s.children, (sb_move *)s.numbers, s.costs)
                  : 0;
        run->generated += count;
        going = going && offer(&s, s.children, s.costs, count, cost);
    }
    sb_free(run, s.children, bytes);
    sb_queue_close(&s.open);
    sb_store_close(&s.states);
    return going;
}

typedef struct tally {
    const sb_enumeration *wanted;
    sb_cost cost;
    uint64_t states;
} tally;

static bool count_state(void *context, const uint64_t *key, sb_cost cost, size_t known) {
    (void)key, (void)known;
    tally *t = context;
    if (cost != t->cost) {
        t->wanted->visit(t->cost, t->states, t->wanted->context);
        *t = (tally){t->wanted, cost, 0};
    }
    t->states++;
    return true;
}

bool sb_count_states(sb_run *run, const census_space *space, const sb_enumeration *wanted) {
    if (!space->has_costs) {
        return sb_layered_count(run, space, wanted);
    }
    tally t = {wanted, 0, 0};
    bool counted = sb_visit_by_cost(run, space, count_state, &t);
    if (counted && t.states > 0) {
        wanted->visit(t.cost, t.states, wanted->context);
    }
    return counted;
}
