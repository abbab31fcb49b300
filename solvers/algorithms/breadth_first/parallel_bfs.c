// BFS spread over OpenMP threads. Each state belongs to one shard, chosen by its hash.
//
// A round has two phases with a barrier after each. Every shard expands a slice of its layer and
// sorts the children by owner; then every shard stores the children that it owns. No memory is
// written by one thread while another reads it, so there are no locks or atomics, and the counts
// do not depend on timing.
#include "algorithms/breadth_first/bfs.h"
#include "algorithms/sharding.h"
#include "base/allocator.h"
#include "base/barrier.h"

#include <string.h>

enum { MAX_ROUND_BATCHES = 192 };

// What one shard has made in this round: batch after batch, and in each, owner after owner.
typedef struct outbox {
    _Alignas(64) uint64_t *keys;
    size_t key_capacity;
    uint32_t *bounds; // Where each of those groups starts, and where the last one ends.
    size_t bound_capacity;
    size_t first_parent;
    size_t parents;
    size_t batches;
    bool found_goal; // It is then the last of its owner's keys.
    size_t goal_owner;
    bool failed;
} outbox;

typedef struct parallel_search {
    sb_run *run;
    const sb_problem *problem;
    size_t shard_count;
    size_t batch; // Parents; it grows with the shards so that each owner's group stays sizeable.
    size_t room;  // What each store must hold after this round.
    int depth;
    bool done;
    sb_status status;
    team_barrier barrier;
    bfs_shard shards[MAX_SHARDS];
    outbox outboxes[MAX_SHARDS];
} parallel_search;

SB_INLINE size_t owner_of(const parallel_search *s, const uint64_t *key) {
    return shard_of(key, s->problem->key_words, s->shard_count);
}

// Two counters in memory would each wait for their own last store. The second shard's keys gather
// where they are, behind those that have been read.
SB_INLINE void split_in_two(uint64_t *sorted, uint64_t *children, size_t count, uint32_t *bounds,
                            size_t words) {
    size_t firsts = bounds[0];
    size_t seconds = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t key[SB_MAX_KEY_WORDS];
        key_copy(key, children + i * words, words);
        size_t owner = shard_of(key, words, 2);
        key_copy(sorted + firsts * words, key, words);
        key_copy(children + seconds * words, key, words);
        firsts += 1 - owner;
        seconds += owner;
    }
    memcpy(sorted + firsts * words, children, seconds * words * sizeof *children);
    bounds[1] = (uint32_t)firsts;
    bounds[2] = (uint32_t)(firsts + seconds);
}

SB_INLINE void sort_by_owner(const parallel_search *s, outbox *out, uint64_t *children,
                             size_t count, size_t words) {
    uint32_t *bounds = out->bounds + out->batches++ * s->shard_count;
    if (s->shard_count == 2) {
        split_in_two(out->keys, children, count, bounds, words);
        return;
    }
    uint8_t owners[STORE_BATCH_KEYS * MAX_SHARDS];
    uint32_t next[MAX_SHARDS] = {0};
    for (size_t i = 0; i < count; i++) {
        owners[i] = (uint8_t)shard_of(children + i * words, words, s->shard_count);
        next[owners[i]]++;
    }
    for (size_t owner = 0; owner < s->shard_count; owner++) {
        bounds[owner + 1] = bounds[owner] + next[owner];
        next[owner] = bounds[owner];
    }
    for (size_t i = 0; i < count; i++) {
        key_copy(out->keys + next[owners[i]]++ * words, children + i * words, words);
    }
}

static void expand_slice(parallel_search *s, size_t index) {
    bfs_shard shard = s->shards[index];
    outbox *out = &s->outboxes[index];
    size_t words = s->problem->key_words;
    // The last stretch of the outbox is scratch room for one batch.
    uint64_t *children = out->keys + out->parents * s->problem->most_moves * words;
    size_t end = shard.head + out->parents;
    out->first_parent = shard.head;
    out->batches = 0;
    out->bounds[0] = 0;
    while (shard.head < end && !out->found_goal) {
        size_t parents = min_size(s->batch, end - shard.head);
        size_t count = 0;
        out->found_goal = sb_bfs_expand(&shard, true, &parents, children, &count);
        out->goal_owner = out->found_goal ? owner_of(s, children + (count - 1) * words) : 0;
        BY_WIDTH(words, sort_by_owner, s, out, children, count);
    }
    s->shards[index].head = shard.head;
}

// A fresh huge page takes longer than a round. All shards get theirs in the round in which they
// grow, or each would keep the others waiting in turn.
static void touch_spare_records(const sb_store *store) {
    size_t words = store->record_words;
    for (size_t end = store->record_capacity * words; end > store->count * words;
         end -= min_size(end, SB_HUGE_PAGE_BYTES / sizeof(uint64_t))) {
        store->records[end - 1] = 0;
    }
}

static void store_owned(parallel_search *s, size_t index) {
    bfs_shard shard = s->shards[index]; // A copy, since neighbouring shards share cache lines.
    bool going = sb_store_reserve(&shard.store, s->room - shard.store.count);
    touch_spare_records(&shard.store);
    for (size_t from = 0; from < s->shard_count; from++) {
        const outbox *in = &s->outboxes[from];
        for (size_t batch = 0; going && batch < in->batches; batch++) {
            const uint32_t *group = in->bounds + batch * s->shard_count + index;
            going = sb_bfs_add(&shard, from, in->first_parent + batch * s->batch,
                               in->keys + group[0] * s->problem->key_words, group[1] - group[0]);
        }
        if (in->found_goal) {
            break; // So the goal is the last state that its owner stores.
        }
    }
    s->outboxes[index].failed = !going;
    s->shards[index] = shard;
}

static void finish(parallel_search *s, sb_status status) {
    s->done = true;
    s->status = status;
}

static bool reserve_outbox(parallel_search *s, outbox *out) {
    size_t words = ((out->parents + s->batch) * s->problem->most_moves + s->problem->spare_keys) *
                   s->problem->key_words;
    size_t groups = (out->parents / s->batch + 1) * s->shard_count + 1;
    uint64_t *keys = sb_reserve(s->run, out->keys, &out->key_capacity, words, sizeof *keys);
    out->keys = keys != NULL ? keys : out->keys;
    uint32_t *bounds = keys == NULL ? NULL
                                    : sb_reserve(s->run, out->bounds, &out->bound_capacity, groups,
                                                 sizeof *bounds);
    out->bounds = bounds != NULL ? bounds : out->bounds;
    return bounds != NULL;
}

static size_t left_in_layer(const parallel_search *s) {
    size_t left = 0;
    for (size_t i = 0; i < s->shard_count; i++) {
        left += s->shards[i].layer_end - s->shards[i].head;
    }
    return left;
}

// Ends the search, or gives each shard its slice for the next round.
static void plan_round(parallel_search *s) {
    s->run->stored = 0;
    for (size_t i = 0; i < s->shard_count; i++) {
        s->run->stored += s->shards[i].store.count;
    }
    for (size_t i = 0; i < s->shard_count; i++) {
        if (s->outboxes[i].failed) {
            finish(s, s->run->failure);
        }
    }
    for (size_t i = 0; i < s->shard_count && !s->done; i++) {
        if (s->outboxes[i].found_goal) {
            finish(s, sb_bfs_solution(s->shards, s->outboxes[i].goal_owner, s->depth));
        }
    }
    if (!s->done && left_in_layer(s) == 0) {
        s->depth++;
        for (size_t i = 0; i < s->shard_count; i++) {
            s->shards[i].layer_end = s->shards[i].store.count;
        }
        if (left_in_layer(s) == 0) {
            finish(s, SB_UNSOLVABLE);
        }
    }
    s->run->lower_bound = s->depth;
    // Equal slices, so that no shard is left to finish the layer alone.
    size_t per_shard = left_in_layer(s) / max_size(s->shard_count, 1);
    size_t rounds = per_shard / max_size(s->batch * MAX_ROUND_BATCHES, 1) + 1;
    size_t claimed = 0;
    for (size_t i = 0; i < s->shard_count && !s->done; i++) {
        size_t wanted = (s->shards[i].layer_end - s->shards[i].head + rounds - 1) / rounds;
        s->outboxes[i].parents = run_claim(s->run, wanted);
        claimed += s->outboxes[i].parents;
        if (!reserve_outbox(s, &s->outboxes[i])) {
            finish(s, SB_MEMOUT);
        }
    }
    if (!s->done && claimed == 0) {
        finish(s, SB_TIMEOUT);
    }
}

// All shards grow to the same size in the same round, so they rebuild their indexes side by side.
static void plan_room(parallel_search *s) {
    for (size_t i = 0; i < s->shard_count; i++) {
        const outbox *out = &s->outboxes[i];
        size_t count = s->shards[i].store.count;
        for (const outbox *in = s->outboxes; in < s->outboxes + s->shard_count; in++) {
            for (size_t batch = 0; batch < in->batches; batch++) {
                const uint32_t *group = in->bounds + batch * s->shard_count + i;
                count += group[1] - group[0];
            }
        }
        s->room = max_size(s->room, count);
        s->run->generated += out->bounds[out->batches * s->shard_count];
        s->run->expanded -= out->first_parent + out->parents - s->shards[i].head;
    }
}

// Each thread of a team runs this, and so does one thread with no team.
static void run_rounds(parallel_search *s, size_t until_stored) {
    size_t first = (size_t)omp_get_thread_num();
    size_t team = (size_t)omp_get_num_threads();
    // `done` changes only while all other threads wait at the barrier.
    while (!s->done && s->run->stored < until_stored) {
        for (size_t i = first; i < s->shard_count; i += team) {
            expand_slice(s, i);
        }
        if (barrier_arrive(&s->barrier)) {
            plan_room(s);
            barrier_release(&s->barrier);
        }
        for (size_t i = first; i < s->shard_count; i += team) {
            store_owned(s, i);
        }
        if (barrier_arrive(&s->barrier)) {
            plan_round(s);
            barrier_release(&s->barrier);
        }
    }
}

static void run_last_rounds(void *search) {
    run_rounds(search, SIZE_MAX);
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    (void)context;
    const uint64_t *start = problem->start;
    run->threads = min_int(run->threads, MAX_SHARDS);
    size_t shard_count = (size_t)run->threads;
    parallel_search s = {.run = run, .problem = problem, .shard_count = shard_count, .depth = 1};
    for (size_t i = 0; i < shard_count; i++) {
        sb_bfs_open(&s.shards[i], run, problem);
        s.shards[i].store.siblings = shard_count;
    }
    s.batch = s.shards->batch * shard_count;
    if (!sb_bfs_start(&s.shards[owner_of(&s, start)], start)) {
        finish(&s, run->failure);
    }
    plan_round(&s);
    if (!s.done) {
        // A team of one, so that the rounds' barriers do not bind the caller's team.
#pragma omp parallel num_threads(1)
        run_rounds(&s, ALONE_BELOW);
    }
    if (!s.done) {
        sb_run_team(run, run_last_rounds, &s);
    }
    for (size_t i = 0; i < shard_count; i++) {
        sb_free(run, s.outboxes[i].keys, s.outboxes[i].key_capacity * sizeof(uint64_t));
        sb_free(run, s.outboxes[i].bounds, s.outboxes[i].bound_capacity * sizeof(uint32_t));
        sb_bfs_close(&s.shards[i]);
    }
    return s.status;
}

const sb_solver_spec sb_parallel_bfs = {
    .name = "parallel-bfs",
    .summary = "packed-bfs on several threads",
    .traits = STANDARD | SB_PARALLEL,
    .search = search,
};
