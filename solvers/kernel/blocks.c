// One kernel's functions on blocks of states. This is the only file that is compiled for each.
#include "kernel/kernel.h"

#ifdef PUZZLE_WALK_HEADER
#include "kernel/walk_descent.h"
#endif
#ifdef PUZZLE_BACKWARD_HEADER
#include PUZZLE_BACKWARD_HEADER
#endif

#include <string.h>

typedef enum listing { MOVES, STEPS, PREDECESSORS } listing;

// Room for any listing, and for what it scribbles on.
#ifdef PUZZLE_MAX_PREDECESSORS
_Static_assert(PUZZLE_MAX_PREDECESSORS <= (int)MOST_SUCCESSORS, "a block must hold them");
enum {
    // NOLINTNEXTLINE(misc-redundant-expression): for some kernels only
    LISTED = (int)PUZZLE_MAX_PREDECESSORS < (int)PUZZLE_MAX_STEPS ? PUZZLE_MAX_STEPS
                                                                  : PUZZLE_MAX_PREDECESSORS + 1
};
#else
enum { LISTED = PUZZLE_MAX_STEPS };
#endif

enum { FEW = 4 };

typedef struct listed {
    sb_move moves[PUZZLE_MAX_MOVES];
    search_step steps[PUZZLE_MAX_STEPS];
    puzzle_cost costs[LISTED + FEW];
} listed;

SB_INLINE size_t list(const sb_problem *problem, const puzzle *p, listing kind, const uint64_t *key,
                      uint64_t *keys, listed *out) {
    (void)problem, (void)kind;
#ifdef PUZZLE_PRUNES
    _Static_assert(!HAS_COSTS, "a pruned step costs its length");
    if (kind == STEPS) {
        return puzzle_expand_pruned(p, opened_of(problem)->run->pruning, key, keys, out->steps);
    }
#endif
#ifdef PUZZLE_MAX_PREDECESSORS
    if (kind == PREDECESSORS) {
        return puzzle_predecessors(p, key, keys AND_COSTS(out->costs));
    }
#endif
    return puzzle_expand(p, key, keys, out->moves AND_COSTS(out->costs));
}

SB_INLINE puzzle_cost listed_cost(listing kind, const listed *out, size_t index) {
    return kind == STEPS ? out->steps[index].length : HAS_COSTS ? out->costs[index] : 1;
}

SB_INLINE bool goes_back(const puzzle *p, listing kind, sb_parent from, const uint64_t *child) {
    return from.came_from != NULL &&
           (kind == PREDECESSORS ? key_equal(child, from.came_from, puzzle_words(p))
                                 : puzzle_undoes_step(p, from.came_from, from.key, child));
}

// Which of a few moves goes back cannot be foreseen, so with those nothing here branches.
SB_INLINE size_t expand_block(const sb_problem *problem, listing kind, const sb_parent *parents,
                              size_t count, sb_block *restrict block) {
    const puzzle *p = puzzle_of(problem);
    const bool has_few =
        kind != STEPS && (kind == MOVES ? (int)PUZZLE_MAX_MOVES : LISTED - 1) <= FEW;
    size_t words = puzzle_words(p);
    size_t generated = 0;
    size_t kept = 0;
    uint64_t few[(FEW + 1) * PUZZLE_MAX_WORDS];
    listed out;
    memset(few, 0, has_few ? FEW * words * sizeof *few : 0);
    memset(out.costs, 0, has_few && HAS_COSTS ? FEW * sizeof *out.costs : 0);
    for (const sb_parent *parent = parents; parent < parents + count; parent++) {
        const sb_parent from = *parent;
        uint64_t *children = has_few ? few : block->keys + kept * words;
        size_t made = list(problem, p, kind, from.key, children, &out);
        generated += made;
        bool is_wanted[FEW];
        for (size_t i = 0; has_few && i < FEW; i++) {
            is_wanted[i] = (i < made) & !goes_back(p, kind, from, few + i * words);
        }
        for (size_t i = 0; i < (has_few ? FEW : made); i++) {
            if (has_few || !goes_back(p, kind, from, children + i * words)) {
                block->states[kept].cost = from.cost + listed_cost(kind, &out, i);
                block->states[kept].parent = from.name;
#ifdef PUZZLE_ESTIMATES_BLOCKS
                block->states[kept].history =
                    1U +
                    (kind == STEPS ? out.steps[i].moves[out.steps[i].length - 1] : out.moves[i]);
#endif
                key_copy(block->keys + kept * words, children + i * words, words);
                kept += !has_few || is_wanted[i];
            }
        }
    }
    block->count = kept;
    return generated;
}

SB_INLINE size_t expand_only_keys(const sb_problem *problem, listing kind, const uint64_t *keys,
                                  size_t count, uint64_t *restrict children) {
    const puzzle *p = puzzle_of(problem);
    size_t words = puzzle_words(p);
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        listed out;
        made += list(problem, p, kind, keys + i * words, children + made * words, &out);
    }
    return made;
}

// The caller has no room to scribble on, unless this instance has the most moves there can be.
SB_INLINE size_t list_one(const sb_problem *problem, listing kind, const uint64_t *key,
                          uint64_t *children, sb_move *moves, sb_cost *costs) {
    const puzzle *p = puzzle_of(problem);
    uint64_t room[LISTED * PUZZLE_MAX_WORDS];
    listed out;
    bool fits = kind == MOVES && puzzle_most_moves(p) == PUZZLE_MAX_MOVES;
    size_t count = list(problem, p, kind, key, fits ? children : room, &out);
    if (!fits) {
        memcpy(children, room, count * puzzle_words(p) * sizeof *room);
    }
    for (size_t i = 0; i < (fits && (int)PUZZLE_MAX_MOVES <= FEW ? PUZZLE_MAX_MOVES : count); i++) {
        moves[i] = kind == MOVES ? out.moves[i] : 0;
        costs[i] = listed_cost(kind, &out, i);
    }
    return count;
}

#define DEFINE_LISTINGS(suffix, kind)                                                              \
    static size_t expand_##suffix(const sb_problem *problem, const sb_parent *parents,             \
                                  size_t count, sb_block *children) {                              \
        return expand_block(problem, kind, parents, count, children);                              \
    }                                                                                              \
    static size_t expand_keys_##suffix(const sb_problem *problem, const uint64_t *keys,            \
                                       size_t count, uint64_t *children) {                         \
        return expand_only_keys(problem, kind, keys, count, children);                             \
    }                                                                                              \
    static size_t list_##suffix(const sb_problem *problem, const uint64_t *key,                    \
                                uint64_t *children, sb_move *moves, sb_cost *costs) {              \
        return list_one(problem, kind, key, children, moves, costs);                               \
    }

DEFINE_LISTINGS(forward, MOVES)

#ifdef PUZZLE_PRUNES
static size_t expand_pruned(const sb_problem *problem, const sb_parent *parents, size_t count,
                            sb_block *children) {
    return expand_block(problem, STEPS, parents, count, children);
}
#endif

SB_INLINE bool find_among(const sb_problem *problem, listing kind, const uint64_t *from,
                          const uint64_t *to, sb_step *step) {
    const puzzle *p = puzzle_of(problem);
    uint64_t children[PUZZLE_MAX_STEPS * PUZZLE_MAX_WORDS];
    listed out;
    size_t count = list(problem, p, kind, from, children, &out);
    size_t best = count;
    for (size_t i = 0; i < count; i++) {
        bool cheaper = best == count || listed_cost(kind, &out, i) < listed_cost(kind, &out, best);
        best =
            (cheaper & key_equal(children + i * puzzle_words(p), to, puzzle_words(p))) ? i : best;
    }
    if (best < count) {
        *step = kind == STEPS ? out.steps[best] : (sb_step){1, {out.moves[best]}};
    }
    return best < count;
}

// One move is the cheapest step of all, and the quickest to look for.
static bool find_step(const sb_problem *problem, const uint64_t *from, const uint64_t *to,
                      sb_step *step) {
    bool found = find_among(problem, MOVES, from, to, step);
#ifdef PUZZLE_PRUNES
    found = found ||
            (opened_of(problem)->run->pruning != 0 && find_among(problem, STEPS, from, to, step));
#endif
    return found;
}

// Goals are rare, so the first loop has no early exit to mispredict.
static size_t find_goal(const sb_problem *problem, const uint64_t *keys, size_t count) {
    const puzzle *p = puzzle_of(problem);
    size_t goals = 0;
    for (size_t i = 0; i < count; i++) {
        goals += puzzle_is_goal(p, keys + i * puzzle_words(p));
    }
    size_t position = goals > 0 ? 0 : count;
    while (position < count && !puzzle_is_goal(p, keys + position * puzzle_words(p))) {
        position++;
    }
    return position;
}

static void estimate_forward(const sb_problem *problem, const uint64_t *keys,
                             sb_state *restrict states, size_t count, sb_cost enough) {
    const puzzle *p = puzzle_of(problem);
    int heuristic = opened_of(problem)->run->heuristic;
    for (size_t i = 0; heuristic < 0 && i < count; i++) {
        states[i].estimate = 0;
        states[i].is_goal = puzzle_is_goal(p, keys + i * puzzle_words(p));
    }
    if (heuristic < 0 || count == 0) {
        return;
    }
#ifdef PUZZLE_ESTIMATES_BLOCKS
    if (puzzle_estimate_block(p, heuristic, keys, states, count)) {
        return;
    }
#endif
#ifdef PUZZLE_HAS_RULES
    int room[SB_BLOCK_STATES];
    int estimates[SB_BLOCK_STATES];
    for (size_t i = 0; i < count; i++) {
        room[i] = (int)max_cost(min_cost(enough - states[i].cost, SB_NO_WAY - 1), -1);
    }
    puzzle_estimate_all(p, heuristic, keys, count, room, estimates);
#define ESTIMATE(i) estimates[i]
#else
    (void)enough;
#define ESTIMATE(i) puzzle_heuristic(p, heuristic, keys + (i)*puzzle_words(p))
#endif
    for (size_t i = 0; i < count; i++) {
        states[i].estimate = WIDE_ESTIMATE(ESTIMATE(i));
        states[i].is_goal = puzzle_is_goal(p, keys + i * puzzle_words(p));
    }
}

#ifdef PUZZLE_COUNTS_MOVES
static void count_moves(const sb_problem *problem, const uint64_t *keys, const sb_state *states,
                        size_t count, sb_cost *moves) {
    const puzzle *p = puzzle_of(problem);
    for (size_t i = 0; i < count; i++) {
        sb_cost own = puzzle_count_moves(p, keys + i * puzzle_words(p));
        moves[i] = own >= 0 ? own : states[i].estimate;
    }
}
#endif

static void unpack(const sb_problem *problem, const uint64_t *key, uint8_t *board) {
    puzzle_unpack(puzzle_of(problem), key, board);
}

#if defined(PUZZLE_HAS_RULES)

// A history is the last rule plus 1. The rules do not always show that a move undoes the last.
static size_t expand_unrepeated(const sb_problem *problem, const sb_parent *parents, size_t count,
                                sb_block *restrict block) {
    const puzzle *p = puzzle_of(problem);
    size_t words = puzzle_words(p);
    size_t generated = 0;
    size_t kept = 0;
    for (const sb_parent *end = parents + count; parents < end; parents += count) {
        uint64_t keys[RULE_BATCH * PUZZLE_MAX_WORDS];
        rule_move latest[RULE_BATCH];
        rule_move moves[SB_BLOCK_STATES];
        count = min_size((size_t)(end - parents), RULE_BATCH);
        for (size_t i = 0; i < count; i++) {
            key_copy(keys + i * words, parents[i].key, words);
            latest[i] = parents[i].history != 0 ? move_by_rule(parents[i].history - 1, 0) : NO_MOVE;
        }
        uint64_t *child = block->keys + kept * words;
        size_t made = puzzle_expand_after(p, keys, count, latest, child, moves);
        for (size_t i = 0; i < made; i++, child += words) {
            const sb_parent *from = &parents[parent_of(moves[i])];
            sb_state *state = &block->states[kept];
            state->cost = from->cost + (HAS_COSTS ? puzzle_rule_cost(p, rule_of(moves[i])) : 1);
            state->parent = from->name;
            state->history = rule_of(moves[i]) + 1;
            bool returns = from->came_from != NULL && key_equal(child, from->came_from, words);
            key_copy(block->keys + kept * words, child, words);
            kept += !returns;
        }
        generated += made;
    }
    block->count = kept;
    return generated;
}

#elif defined(PUZZLE_HAS_HISTORIES)

static size_t expand_unrepeated(const sb_problem *problem, const sb_parent *parents, size_t count,
                                sb_block *restrict block) {
    const puzzle *p = puzzle_of(problem);
    size_t words = puzzle_words(p);
    size_t kept = 0;
    for (const sb_parent *from = parents; from < parents + count; from++) {
        uint64_t *child = block->keys + kept * words;
        listed out;
        size_t made = list(problem, p, MOVES, from->key, child, &out);
        for (size_t i = 0; i < made; i++, child += words) {
            uint32_t history = puzzle_follow(p, from->key, from->history, out.moves[i]);
            block->states[kept] = (sb_state){from->cost + listed_cost(MOVES, &out, i),
                                             .parent = from->name, .history = history};
            bool returns = from->came_from != NULL && key_equal(child, from->came_from, words);
            key_copy(block->keys + kept * words, child, words);
            kept += history != 0 && !returns;
        }
    }
    return block->count = kept;
}

#endif

#ifdef PUZZLE_MAX_PREDECESSORS
DEFINE_LISTINGS(backward, PREDECESSORS)

static void estimate_backward(const sb_problem *problem, const uint64_t *keys,
                              sb_state *restrict states, size_t count, sb_cost enough) {
    const puzzle *p = puzzle_of(problem);
    const sb_run *run = opened_of(problem)->run;
    const int heuristic = run->two_way ? run->heuristic : HEURISTIC_ZERO;
    (void)enough, (void)heuristic;
    for (size_t i = 0; i < count; i++, keys += puzzle_words(p)) {
        states[i].estimate = 0;
#ifdef PUZZLE_IS_TWO_WAY
        if (heuristic >= 0) {
            states[i].estimate = WIDE_ESTIMATE(puzzle_estimate_to_start(p, heuristic, keys));
        }
#endif
        states[i].is_goal = key_equal(keys, opened_of(problem)->origin, puzzle_words(p));
    }
}
#endif

#ifdef PUZZLE_BACKWARD_HEADER
static bool side_open(void *side, const sb_problem *problem) {
    return backward_open(side, puzzle_of(problem), opened_of(problem)->run);
}

static void side_close(void *side) {
    backward_close(side);
}

static size_t side_count(const void *side) {
    return backward_count(side);
}

static bool side_grow(void *side, const sb_problem *problem) {
    return backward_grow(side, puzzle_of(problem));
}

static size_t side_first_met(const void *side, const sb_problem *problem, const uint64_t *keys,
                             size_t count) {
    return backward_first_met(side, puzzle_of(problem), keys, count);
}

static void side_moves(const void *side, const sb_problem *problem, const uint64_t *key, int depth,
                       sb_move *moves) {
    backward_moves(side, puzzle_of(problem), key, depth, moves);
}

static const backward_search own_side = {
    sizeof(backward_side), BACKWARD_WEIGHT, side_open, side_close, side_count, side_grow,
    side_first_met,        side_moves};
#endif

#define JOINED(name, suffix) name##_##suffix
#define WITH_SUFFIX(name, suffix) JOINED(name, suffix)
#define THIS_KERNEL WITH_SUFFIX(sb_kernel, SB_KERNEL)
extern const sb_kernel THIS_KERNEL;

static sb_status open_problem(sb_run *run, problem_visitor *visit, void *context) {
    puzzle p;
    uint64_t start[PUZZLE_MAX_WORDS];
    puzzle_open(&p, run, start);
    opened_problem forward = {{.instance = run->instance,
                               .key_words = puzzle_words(&p),
                               .start = start,
                               .least_cost = puzzle_least_cost(&p),
                               .most_cost = PUZZLE_MOST_COST(&p),
                               .expand = expand_forward,
                               .most_children = puzzle_most_moves(&p),
                               .estimate = estimate_forward,
                               .expand_keys = expand_keys_forward,
                               .most_moves = puzzle_most_moves(&p),
                               .spare_keys = PUZZLE_MAX_MOVES,
                               .find_goal = find_goal,
                               .list_moves = list_forward,
                               .find_step = find_step,
                               .unpack = unpack},
                              .run = run,
                              .kernel = &THIS_KERNEL,
                              .puzzle = &p};
#ifdef PUZZLE_COUNTS_MOVES
    forward.problem.count_moves = count_moves;
#endif
#ifdef PUZZLE_IS_ACYCLIC
    forward.problem.is_acyclic = true;
#endif
#ifdef PUZZLE_MAX_PREDECESSORS
    uint64_t goal[PUZZLE_MAX_WORDS];
    opened_problem backward = forward;
    if (!run->instance->domain->guidance->lacks_backward_side) {
        sb_problem *back = &backward.problem;
        puzzle_goal(&p, goal);
        backward.origin = start;
        back->start = goal;
        back->expand = expand_backward;
        back->expand_keys = expand_keys_backward;
        back->list_moves = list_backward;
        back->most_children = back->most_moves = PUZZLE_MOST_PREDECESSORS(&p);
        back->spare_keys = PUZZLE_MAX_PREDECESSORS + 1;
        back->estimate = estimate_backward;
#ifdef PUZZLE_IS_TWO_WAY
        if (run->two_way && run->heuristic >= 0) {
            puzzle_aim_at_start(&p, run->heuristic, start);
        }
#endif
        sb_problem_complete(&backward);
        forward.problem.backward = back;
    }
#endif
#ifdef PUZZLE_PRUNES
    if (run->pruning != 0) {
        forward.problem.expand = expand_pruned;
        forward.problem.most_children = PUZZLE_MAX_STEPS;
    }
#endif
#if defined(PUZZLE_HAS_RULES) || defined(PUZZLE_HAS_HISTORIES)
    forward.problem.expand_unrepeated = run->skips_repeats ? expand_unrepeated : NULL;
#endif
#ifdef PUZZLE_ADJUSTS
    puzzle_adjust(&forward.problem, run);
#endif
    sb_problem_complete(&forward);
    return visit(run, &forward.problem, context);
}

static bool accepts(const sb_instance *instance) {
    return puzzle_accepts(instance);
}

const sb_kernel THIS_KERNEL = {
    .domain = PUZZLE_DOMAIN,
    .accepts = accepts,
    .open = open_problem,
    .has_costs = HAS_COSTS,
#ifdef PUZZLE_MAX_PREDECESSORS
    .has_predecessors = true,
#endif
#ifdef PUZZLE_IS_TWO_WAY
    .is_two_way = true,
#endif
#ifdef PUZZLE_HAS_RULES
    .has_rules = true,
#endif
#ifdef PUZZLE_HAS_HISTORIES
    .has_histories = true,
#endif
#ifdef PUZZLE_BACKWARD_HEADER
    .backward = &own_side,
#endif
#ifdef PUZZLE_ASTAR
    .astar = PUZZLE_ASTAR,
#endif
#ifdef PUZZLE_WALK_HEADER
    .walk = &own_walk,
#endif
};

// A plugin's portable kernel hands both to the program.
#ifdef SB_PLUGIN_KERNELS
extern const sb_kernel sb_kernel_avx2;

__attribute__((visibility("default"))) const sb_plugin_kernels searchbench_kernels = {
    .digest = SB_KERNEL_DIGEST,
    .portable = &THIS_KERNEL,
#ifdef SB_PLUGIN_HAS_AVX2
    .avx2 = &sb_kernel_avx2,
#endif
#ifdef PUZZLE_GUIDANCE
    .guidance = PUZZLE_GUIDANCE,
#endif
};
#endif
