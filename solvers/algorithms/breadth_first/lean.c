// BFS with no table: each layer is a sorted, compressed sequence of keys, a few bytes a state. They
// are the sequences of `disk-bfs`, held in memory.
//
// Most repeats are of the last few layers, so the older ones are read only as often as the new
// states can pay for. A repeat that slips through costs work but never optimality, and goes at the
// next full reading. Where play cannot go round in circles, most old layers are forgotten.
#include "algorithms/breadth_first/bfs.h"
#include "containers/layers/layers.h"

enum {
    RECENT_LAYERS = 4,
    OLD_KEYS_READ_PER_STATE = 8,
    PARENTS_AT_ONCE = 32,
    SMALLEST_BATCH = 2048,
    LARGEST_BATCH_WORDS = 1 << 17,
    KEPT_EVERY = 8,
    FORGET_AFTER = 8,
    FORGET_FROM_STATES = 1 << 16,
};

typedef struct lean_search {
    layering l; // Its `known` has each layer, and an empty sequence for a forgotten one.
    size_t held;
    size_t waiting; // Keys in the batches.
    size_t reading_credit;
    uint64_t *echoes; // Recent keys by hash: repeats are often close, and dear to sort.
    size_t echo_count;
    uint8_t *memory;
    size_t memory_bytes;
    sequence_reader reader;
    uint64_t *keys; // The children that are in no batch yet, and then scratch room to sort them.
    size_t count;
} lean_search;

// Sets the reader on a layer, beside room for so many children.
static bool read_layer(lean_search *s, const sequence *layer, size_t children) {
    archive *a = &s->l.archive;
    size_t bytes = (children * a->words + sort_scratch_words(children, a->words)) * sizeof *s->keys;
    carver needed = {.used = bytes + 64};
    sb_reader_open(a, layer, &needed);
    if (needed.used > s->memory_bytes) {
        sb_free(s->l.run, s->memory, s->memory_bytes);
        s->memory_bytes = needed.used + needed.used / 8;
        s->memory = sb_archive_alloc(a, s->memory_bytes);
    }
    carver room = {s->memory, 0};
    s->reader = sb_reader_open(a, layer, &room);
    s->keys = carve(&room, bytes);
    return s->memory != NULL;
}

// Copies the keys that are not the last that came by with their hash, and returns how many.
SB_INLINE size_t drop_echoes(const lean_search *s, const uint64_t *keys, size_t count,
                             uint64_t *kept, size_t words) {
    uint64_t *echoes = s->echoes;
    size_t mask = s->echo_count - 1;
    size_t left = 0;
    for (const uint64_t *key = keys; key < keys + count * words; key += words) {
        uint64_t *echo = echoes + (key_hash(key, words) >> 32 & mask) * words;
        bool same = key_equal(echo, key, words);
        key_copy(echo, key, words);
        key_copy(kept + left * words, key, words);
        left += !same;
    }
    return left;
}

static void expand_parents(lean_search *s, const uint64_t *parents, size_t count) {
    const sb_problem *problem = s->l.problem;
    size_t words = problem->key_words;
    uint64_t *children = s->keys + s->count * words;
    BY_WIDTH(words, drop_echoes, s, parents, count, children);
    size_t made = problem->expand_keys(problem, parents, count, children);
    for (size_t i = 0; (i += problem->find_goal(problem, children + i * words, made - i)) < made;) {
        s->l.found = true;
        key_copy(s->l.goal, children + i++ * words, words);
    }
    s->count += BY_WIDTH(words, drop_echoes, s, children, made, children);
    s->l.run->generated += made;
}

static void sort_children(lean_search *s) {
    const archive *a = &s->l.archive;
    s->count = a->work->sort(s->keys, s->count, s->keys + s->count * a->words, a->words);
    s->waiting += s->count;
}

static bool write_batch(lean_search *s) {
    sequence batch;
    size_t count = s->count;
    s->count = 0;
    return count == 0 ||
           (sb_layers_merge(&s->l, (merge_order){.keys = s->keys, .key_count = count}, &batch) &&
            sb_layers_add(&s->l, &s->l.batches, &batch) && sb_layers_tidy_batches(&s->l));
}

// Batches grow with the search, so their buffer stays a small part of its memory. The last one is
// left in it, sorted.
static bool expand_layer(lean_search *s) {
    const sb_problem *problem = s->l.problem;
    size_t limit =
        max_size(min_size(s->held / 32, LARGEST_BATCH_WORDS), SMALLEST_BATCH) / problem->key_words;
    const sequence *layer = last_layer(&s->l);
    bool going = read_layer(s, layer,
                            limit + PARENTS_AT_ONCE * problem->most_moves + problem->spare_keys +
                                PARENTS_AT_ONCE);
    s->waiting = 0;
    for (size_t left = layer->count; going && left > 0;) {
        size_t claimed = run_claim(s->l.run, min_size(left, PARENTS_AT_ONCE));
        for (size_t done = 0, some = 0; done < claimed; done += some) {
            sb_reader_fill(&s->reader);
            some = min_size(claimed - done, s->reader.count);
            expand_parents(s, reader_take(&s->reader, some), some);
        }
        if (claimed == 0 || s->l.found) {
            return false;
        }
        left -= claimed;
        if (s->count >= limit || left == 0) {
            sort_children(s);
            going = (left == 0 && s->l.batches.count == 0) || write_batch(s);
        }
    }
    return going;
}

// A forgotten state may be met and expanded again. With cycles, that would never end.
static void forget_old_layer(lean_search *s) {
    sequence_list *layers = &s->l.known;
    size_t depth = layers->count - min_size(layers->count, FORGET_AFTER + 1);
    if (s->l.problem->is_acyclic && s->held >= FORGET_FROM_STATES && depth % KEPT_EVERY != 0) {
        s->held -= layers->items[depth].count;
        sb_sequence_free(&s->l.archive, &layers->items[depth]);
    }
}

static bool add_next_layer(lean_search *s) {
    layering *l = &s->l;
    size_t sieves = min_size(l->known.count, RECENT_LAYERS);
    s->reading_credit += last_layer(l)->count * OLD_KEYS_READ_PER_STATE;
    if (s->reading_credit >= s->held) {
        s->reading_credit = 0;
        sieves = l->known.count;
    }
    merge_order order = {l->batches.items, l->batches.count, last_layer(l) + 1 - sieves,
                         sieves,           .consume = true,  s->keys,
                         s->count};
    sequence layer;
    bool made = sb_layers_merge(l, order, &layer);
    sb_layers_empty(l, &l->batches);
    s->count = 0;
    s->held += layer.count;
    if (!made || !sb_layers_add(l, &l->known, &layer)) {
        return false;
    }
    forget_old_layer(s);
    return true;
}

// Replaces `target` with the first state of a layer that lies `distance` moves before it. Across
// forgotten layers, that takes a search back from it.
static bool step_back(lean_search *s, size_t depth, int distance, uint64_t *target,
                      sb_move *moves) {
    const sb_problem *problem = s->l.problem;
    bfs_shard back;
    bool going = read_layer(s, &s->l.known.items[depth], 0);
    if (distance > 1) {
        sb_bfs_open(&back, s->l.run, problem->backward);
        going = going && sb_bfs_start(&back, target);
        for (int i = 0; going && i < distance; i++) {
            going = sb_backward_states.grow(&back, problem);
        }
    }
    sb_step step = {0};
    while (going && (s->reader.count > 0 || sb_reader_fill(&s->reader))) {
        const uint64_t *key = reader_take(&s->reader, 1);
        if (distance > 1 ? sb_store_find(&back.store, key) != SB_ABSENT
                         : problem->find_step(problem, key, target, &step)) {
            key_copy(target, key, problem->key_words);
            break;
        }
    }
    *moves = step.moves[0];
    if (distance > 1) {
        sb_backward_states.moves(&back, problem, target, going ? distance : 0, moves);
        sb_bfs_close(&back);
    }
    return going;
}

// Walks back from a goal that is one move past the last layer.
static sb_status recover_moves(lean_search *s) {
    const sequence_list *layers = &s->l.known;
    sb_move *moves = sb_solution(s->l.run, (int)layers->count);
    bool going = moves != NULL;
    for (size_t depth = layers->count; going && depth > 0;) {
        int distance = 1;
        while (layers->items[--depth].count == 0) {
            distance++;
        }
        going = step_back(s, depth, distance, s->l.goal, moves + depth);
    }
    return going ? SB_SOLVED : s->l.run->failure;
}

static sb_status search_layers(lean_search *s) {
    sb_run *run = s->l.run;
    while (last_layer(&s->l)->count > 0) {
        run->lower_bound = (sb_cost)s->l.known.count;
        bool expanded = expand_layer(s);
        sb_note_stored(run, s->held + s->waiting);
        if (s->l.found) {
            return recover_moves(s);
        }
        if (!expanded || !add_next_layer(s)) {
            return run->failure;
        }
    }
    return SB_UNSOLVABLE;
}

// Zeros could be a key that has not been seen; the start has been.
SB_INLINE void fill_echoes(lean_search *s, const uint64_t *start, size_t words) {
    for (size_t i = 0, count = s->echo_count; i < count; i++) {
        key_copy(s->echoes + i * words, start, words);
    }
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    (void)context;
    size_t words = problem->key_words;
    lean_search s = {.held = 1, .echo_count = words <= 2 ? 2048 : 128};
    sb_layers_open(&s.l, run, problem, PAGES_IN_MEMORY);
    size_t echo_bytes = s.echo_count * words * sizeof *s.echoes;
    s.echoes = sb_alloc(run, echo_bytes);
    sb_status status = SB_MEMOUT;
    if (s.echoes != NULL) {
        sequence first;
        BY_WIDTH(words, fill_echoes, &s, problem->start);
        bool begun =
            sb_layers_merge(&s.l, (merge_order){.keys = problem->start, .key_count = 1}, &first) &&
            sb_layers_add(&s.l, &s.l.known, &first);
        status = begun ? search_layers(&s) : run->failure;
    }
    sb_free(run, s.memory, s.memory_bytes);
    sb_free(run, s.echoes, echo_bytes);
    sb_layers_close(&s.l);
    return status;
}

const sb_solver_spec sb_lean = {
    .name = "lean",
    .summary = "BFS over sorted, compressed layers, with no table",
    .traits = STANDARD,
    .search = search,
};
