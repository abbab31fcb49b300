// Up to `batch` nodes of one depth are expanded together, and their children estimated as a block.
//
// A table of bounded size keeps the cheapest way found to the first states met, across iterations.
// With skip=cycles, a state that does not fit is checked against its path, and a state that the
// table knows does not raise the bound. So every search ends, also of an unsolvable instance.
// Otherwise a plain tree lies below a state that does not fit.
//
// With skip=repeats, what is left of the cheapest ways to a state is the first in some order of
// moves. If that is the order of the search, the table meets that way before the others and never
// cuts it off. If not, a state in the table starts a fresh history.
#include "algorithms/depth_first/block_descent.h"

#include "containers/store.h"

#include <sched.h>
#include <string.h>

// A mark on the path is the latest batch of nodes at its depth.
typedef struct tree_node {
    sb_cost g;
    sb_cost f;
    uint32_t depth;
    uint32_t history;
    uint16_t parent;         // Its place in the batch above.
    uint16_t later_siblings; // In a batch of one.
    bool is_goal;
    bool is_below_table;
    uint64_t key[];
} __attribute__((may_alias)) tree_node;
_Static_assert(sizeof(tree_node) == 4 * sizeof(uint64_t), "a block_search has room for its root");

typedef enum visit_choice { PASS_BY, EXPAND, WAIT, GIVE_UP } visit_choice;

SB_INLINE size_t node_bytes(size_t words) {
    return sizeof(tree_node) + words * sizeof(uint64_t);
}

SB_INLINE tree_node *node_at(void *nodes, size_t index, size_t words) {
    return (tree_node *)((char *)nodes + index * node_bytes(words));
}

SB_INLINE tree_node *on_path(descent_style style, const descent *d, size_t depth, size_t place,
                             size_t words) {
    return node_at(d->path, depth * style.batch + place, words);
}

SB_INLINE bool closes_cycle(const block_search *s, descent_style style, const descent *d,
                            const tree_node *node, size_t words) {
    const tree_node *above = node;
    for (size_t depth = s->problem->is_acyclic ? 0 : node->depth; depth-- > 0;) {
        above = style.batch > 1 ? on_path(style, d, depth, above->parent, words)
                                : node_at(d->path, depth, words);
        if (key_equal(above->key, node->key, words)) {
            return true;
        }
    }
    return false;
}

// A visit is its cost above its iteration, inverted. So a note that is no greater tells of a
// cheaper way, or of one as cheap in this iteration. Small costs leave its second word out.
SB_INLINE uint128 read_note(const sb_store *table, uint32_t number, size_t words) {
    const uint64_t *note = sb_store_key(table, number) + words;
    return note[0] | (table->record_words > words + 1 ? (uint128)note[1] << 64 : 0);
}

SB_INLINE void write_note(const sb_store *table, uint32_t number, uint128 visit, size_t words) {
    uint64_t *note = sb_store_key(table, number) + words;
    note[table->record_words - words - 1] = (uint64_t)(visit >> 64);
    note[0] = (uint64_t)visit;
}

// A solution may have lowered the bound since a node was pushed. A plain tree takes no second look,
// as a walk takes none.
SB_INLINE bool is_past_bound(const block_search *s, descent_style style, const descent *d,
                             const tree_node *node) {
    return node->f > d->bound && (style.checks_path || s->part_states > 0);
}

SB_INLINE visit_choice judge_bound(const block_search *s, descent_style style, descent *d,
                                   const tree_node *node) {
    if (is_past_bound(s, style, d, node)) {
        d->next_bound = min_cost(d->next_bound, node->f);
        return PASS_BY;
    }
    return d->allowed > 0 ? EXPAND : WAIT;
}

SB_INLINE visit_choice consult_table(const block_search *s, descent_style style, sb_store *table,
                                     descent *d, tree_node *node, uint64_t hash, size_t words) {
    bool has_room = table->count < s->part_states;
    if (has_room && !store_reserve(table, 1)) {
        return GIVE_UP;
    }
    uint32_t *vacancy = NULL;
    uint32_t number =
        s->part_states > 0 ? store_probe(table, node->key, hash, &vacancy, words) : SB_ABSENT;
    uint128 visit = (uint128)node->g << 32 | ~d->iteration;
    if (number == SB_ABSENT && !has_room) {
        node->is_below_table = !style.checks_path;
        return style.checks_path && closes_cycle(s, style, d, node, words)
                   ? PASS_BY
                   : judge_bound(s, style, d, node);
    }
    if (number != SB_ABSENT && read_note(table, number, words) <= visit) {
        return PASS_BY;
    }
    visit_choice choice = judge_bound(s, style, d, node);
    if (choice == EXPAND) {
        number =
            number != SB_ABSENT ? number : store_append(table, node->key, hash, vacancy, words);
        write_note(table, number, visit, words);
    }
    return choice;
}

SB_INLINE visit_choice choose_visit(block_search *s, descent_style style, descent *d,
                                    tree_node *node, size_t words) {
    if (node->is_below_table) {
        return judge_bound(s, style, d, node);
    }
    bool shared = style.part_count > 1;
    table_part *part = &s->parts[shared ? shard_of(node->key, words, style.part_count) : 0];
    while (shared && atomic_exchange_explicit(&part->locked, true, memory_order_acquire)) {
        sched_yield();
    }
    visit_choice choice =
        consult_table(s, style, &part->store, d, node, key_hash(node->key, words), words);
    atomic_store_explicit(&part->locked, false, memory_order_release);
    return choice;
}

// Moves nodes of one depth from the stack to the path, but no goal, and makes parents of those that
// are to be expanded. Their number goes to `count`.
SB_INLINE visit_choice take_batch(block_search *s, descent_style style, descent *shared,
                                  size_t depth, sb_parent *parents, size_t *count, size_t words) {
    descent d = *shared;
    visit_choice choice = PASS_BY;
    size_t kept = 0;
    for (size_t left = max_size(min_size(style.batch, d.allowed), 1); left > 0 && d.pending > 0;) {
        tree_node *node = node_at(d.stack, d.pending - 1, words);
        if (node->depth != depth || node->is_goal) {
            break;
        }
        bool is_past = style.skip != SKIP_CYCLES && is_past_bound(s, style, &d, node);
        choice =
            is_past ? judge_bound(s, style, &d, node) : choose_visit(s, style, &d, node, words);
        if (SB_RARELY(choice >= WAIT)) {
            break;
        }
        d.pending--;
        left -= style.batch > 1 ? !is_past : choice == EXPAND;
        if (choice == EXPAND) {
            tree_node *mark =
                memcpy(on_path(style, &d, depth, kept, words), node, node_bytes(words));
            bool looks_back = style.skip != SKIP_CYCLES && depth > 0;
            parents[kept] = (sb_parent){
                mark->key,
                looks_back ? on_path(style, &d, depth - 1, node->parent, words)->key : NULL,
                node->g, (uint32_t)kept,
                node->is_below_table || s->trusts_order ? node->history : 0};
            kept++;
        }
    }
    shared->pending = d.pending;
    shared->next_bound = d.next_bound;
    shared->allowed -= *count = kept;
    return choice;
}

// Pushes the children that are within the bound, the first of them last. With skip=cycles, those
// that would lower the next bound go too, since only the table can tell whether they count.
SB_INLINE void push_children(const block_search *s, descent_style style, descent *d, size_t depth,
                             sb_block *block, size_t words) {
    const sb_problem *problem = s->problem;
    const size_t count = block->count;
    const sb_cost least_h = s->least_h;
    const sb_cost most_f = style.skip == SKIP_CYCLES ? d->next_bound - 1 : d->bound;
    problem->estimate(problem, block->keys, block->states, count, most_f);
    uint16_t within[SB_BLOCK_STATES];
    size_t kept = 0;
    sb_cost next_bound = d->next_bound;
    for (size_t i = 0; i < count; i++) {
        sb_state *child = &block->states[i];
        sb_cost f = child->cost + (child->is_goal ? 0 : max_cost(child->estimate, least_h));
        next_bound = min_cost(next_bound, f > most_f ? f : SB_NEVER);
        child->estimate = f;
        within[kept] = (uint16_t)i;
        kept += f <= most_f;
    }
    d->next_bound = next_bound;
    tree_node *above = on_path(style, d, depth, 0, words);
    tree_node *top = node_at(d->stack, d->pending, words);
    const sb_store *table = style.part_count == 1 && s->parts->store.count >= STORE_CACHED_STATES
                                ? &s->parts->store
                                : NULL;
    for (d->pending += kept; kept > 0; top = node_at(top, 1, words)) {
        size_t i = within[--kept];
        const sb_state *child = &block->states[i];
        *top = (tree_node){child->cost,
                           child->estimate,
                           (uint32_t)depth + 1,
                           child->history,
                           (uint16_t)child->parent,
                           (uint16_t)(count - 1 - i),
                           child->is_goal,
                           node_at(above, child->parent, words)->is_below_table};
        key_copy(top->key, block->keys + i * words, words);
        if (table != NULL && !top->is_below_table) {
            __builtin_prefetch(store_home(table, key_hash(top->key, words)));
        }
    }
}

SB_INLINE descent_stop descend(block_search *s, descent_style style, descent *d, sb_block *block,
                               size_t words) {
    const sb_problem *problem = s->problem;
    size_t most_children = style.batch * problem->most_children;
    while (d->pending > 0) {
        tree_node next = *node_at(d->stack, d->pending - 1, words);
        bool is_full =
            d->pending + most_children > d->stack_capacity || next.depth >= d->path_capacity;
        if (SB_RARELY(is_full) &&
            !descent_reserve(d, d->pending + most_children, node_bytes(words), next.depth + 1U,
                             style.batch * node_bytes(words))) {
            return DESCENT_FAILED;
        }
        if (SB_RARELY(next.is_goal)) {
            tree_node *goal = node_at(d->stack, --d->pending, words);
            if (judge_bound(s, style, d, goal) == PASS_BY) {
                continue;
            }
            memcpy(on_path(style, d, next.depth, 0, words), goal, node_bytes(words));
            d->goal_depth = next.depth;
            d->goal_cost = next.g;
            return DESCENT_AT_GOAL;
        }
        if (SB_RARELY(d->allowed == 0) && style.batch > 1) {
            return DESCENT_PAUSED;
        }
        sb_parent parents[SB_BLOCK_PARENTS];
        size_t count = 0;
        visit_choice choice = take_batch(s, style, d, next.depth, parents, &count, words);
        if (SB_RARELY(choice >= WAIT)) {
            return choice == WAIT ? DESCENT_PAUSED : DESCENT_FAILED;
        }
        if (count > 0) {
            size_t made =
                (style.skip == SKIP_REPEATS ? problem->expand_unrepeated
                                            : problem->expand)(problem, parents, count, block);
            d->generated += style.skip == SKIP_UNDO ? block->count : made;
            push_children(s, style, d, next.depth, block, words);
        }
    }
    return DESCENT_ENDED;
}

static descent_stop advance(void *context, descent *d) {
    block_search *s = context;
    sb_block block;
    descent_style style = s->style;
    if (style.skip == SKIP_CYCLES && style.batch == 1 && style.part_count == 1) {
        style = (descent_style){SKIP_CYCLES, 1, true, 1};
        return BY_WIDTH(s->problem->key_words, descend, s, style, d, &block);
    }
    return BY_WIDTH(s->problem->key_words, descend, s, style, d, &block);
}

// A recursive IDA* stops before the later siblings of the nodes on its solution, so the published
// counts leave them out.
static bool write_solution(const void *context, descent *d) {
    const block_search *s = context;
    size_t count = d->goal_depth + 1;
    const uint64_t **keys = sb_alloc(d->run, count * sizeof *keys);
    bool is_last = s->style.batch == 1 && d->goal_cost <= d->run->lower_bound;
    for (size_t depth = count, place = 0; keys != NULL && depth-- > 0;) {
        const tree_node *node = on_path(s->style, d, depth, place, s->problem->key_words);
        keys[depth] = node->key;
        place = node->parent;
        d->generated -= is_last ? node->later_siblings : 0;
    }
    bool written =
        keys != NULL && sb_solution_through(d->run, s->problem, keys, count) == SB_SOLVED;
    sb_free(d->run, keys, count * sizeof *keys);
    return written;
}

static size_t depth_of(const void *node) {
    return ((const tree_node *)node)->depth;
}

descent_method sb_block_search_open(block_search *s, sb_run *run, const sb_problem *problem,
                                    const double *parameters) {
    size_t words = problem->key_words;
    size_t note_words = has_wide_costs(problem) ? 2 : 1;
    s->problem = problem;
    s->style.skip = min_int((int)parameters[DEEPENING_SKIP],
                            problem->expand_unrepeated != NULL ? SKIP_REPEATS : SKIP_UNDO);
    s->style.batch = min_size((size_t)parameters[DEEPENING_BATCH], problem->block_parents);
    // A walk takes its estimates as they are, and the same parameters must give the same counts.
    s->least_h = s->style.skip == SKIP_UNDO ? 0 : problem->least_cost;
    s->style.checks_path = s->style.skip == SKIP_CYCLES || problem->least_cost == 0;
    s->style.part_count = run->threads > 1 && parameters[DEEPENING_TABLE] > 0 ? MAX_SHARDS : 1;
    s->trusts_order = opened_of(problem)->kernel->has_rules && run->threads == 1 &&
                      !sb_domain_has_costs(problem->instance->domain);
    s->part_states = (size_t)parameters[DEEPENING_TABLE] /
                     (s->style.part_count * (words + note_words) * sizeof(uint64_t));
    for (size_t i = 0; i < s->style.part_count; i++) {
        s->parts[i] = (table_part){false, sb_store_open(run, words, note_words)};
        s->parts[i].store.siblings = s->style.part_count;
    }
    tree_node *root = node_at(s->root, 0, words);
    *root = (tree_node){.f = max_cost(run->initial_h, s->least_h)};
    key_copy(root->key, problem->start, words);
    return (descent_method){
        s,        root,    node_bytes(words), s->style.batch * node_bytes(words),
        depth_of, advance, write_solution};
}

size_t sb_block_search_close(block_search *s) {
    size_t stored = 0;
    for (size_t i = 0; i < s->style.part_count; i++) {
        stored += s->parts[i].store.count;
        sb_store_close(&s->parts[i].store);
    }
    return stored;
}
