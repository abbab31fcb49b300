// A* spread over OpenMP threads. Each state belongs to one shard, chosen by its hash.
//
// In a round every shard expands some of its states of the least f, and posts the children to their
// owners. After a barrier every shard takes in its post. So no state is expanded that A* could not
// expand, and the counts do not depend on timing.
#include "algorithms/best_first/best_first.h"
#include "algorithms/dispatch.h"
#include "algorithms/sharding.h"
#include "base/barrier.h"

enum { LEAST_TEAM_SLICE = 64, LARGEST_SLICE = 4096 };

// Keys, each followed by its node.
typedef struct mailbox {
    _Alignas(64) uint64_t *records;
    size_t count;
    size_t capacity;
} mailbox;

typedef struct astar_shard {
    _Alignas(64) best_first search;
    size_t allowed; // Expansions that it may still make in this round.
    size_t generated;
    bool failed;
    mailbox to[MAX_SHARDS];
} astar_shard;

typedef struct parallel_astar {
    sb_run *run;
    const puzzle *p;
    astar_shard *shards;
    size_t shard_count;
    size_t room; // What each store must hold after this round.
    bool done;
    sb_status status;
    state_store stores[MAX_SHARDS]; // Copies, apart from what the owners write while they expand.
    team_barrier barrier;
} parallel_astar;

static bool post(const parallel_astar *s, astar_shard *from, const successors *batch) {
    size_t words = puzzle_words(s->p);
    size_t shard_count = s->shard_count;
    for (size_t i = 0; i < batch->count; i++) {
        const uint64_t *key = batch->keys + i * words;
        mailbox *box = &from->to[shard_of(key, words, shard_count)];
        uint64_t *records = run_reserve(s->run, box->records, &box->capacity, box->count + 1,
                                        (words + 1) * sizeof *records);
        if (records == NULL) {
            return false;
        }
        box->records = records;
        records += box->count++ * (words + 1);
        // The line was last read by another core.
        __builtin_prefetch(records + 32, 1);
        key_copy(records, key, words);
        *(frontier_node *)(records + words) = batch->nodes[i];
    }
    return true;
}

static void expand_slice(const parallel_astar *s, size_t index) {
    astar_shard *shard = &s->shards[index];
    frontier *states = &shard->search.states;
    size_t largest = min_size(LARGEST_BATCH, STORE_BATCH_KEYS / most_steps(s->p, s->run));
    uint64_t limit = first_rank_after(shard->search.floor);
    frontier_peers peers = {s->stores, (uint32_t)s->shard_count, (uint32_t)index};
    for (size_t owner = 0; owner < s->shard_count; owner++) {
        shard->to[owner].count = 0;
    }
    while (shard->allowed > 0 && queue_least(&states->open) < limit && !shard->failed) {
        uint32_t numbers[LARGEST_BATCH];
        size_t count =
            frontier_take(states, s->p, limit, min_size(shard->allowed, largest), numbers);
        successors batch;
        shard->generated += list_successors(states, s->p, numbers, count, peers, &batch);
        shard->allowed -= count;
        shard->failed = !post(s, shard, &batch);
    }
}

static bool take_post(const parallel_astar *s, size_t index) {
    best_first *search = &s->shards[index].search;
    state_store *store = &search->states.store;
    size_t words = puzzle_words(s->p);
    bool going = store_reserve(store, noted_keys(s->p), s->room - store->count);
    for (size_t from = 0; from < s->shard_count; from++) {
        const mailbox *box = &s->shards[from].to[index];
        for (size_t first = 0; going && first < box->count; first += STORE_BATCH_KEYS) {
            successors batch;
            batch.count = min_size(STORE_BATCH_KEYS, box->count - first);
            for (size_t i = 0; i < batch.count; i++) {
                const uint64_t *record = box->records + (first + i) * (words + 1);
                key_copy(batch.keys + i * words, record, words);
                batch.nodes[i] = *(const frontier_node *)(record + words);
            }
            going = add_successors(search, s->p, &batch);
        }
    }
    return going;
}

static sb_status write_solution(const parallel_astar *s, size_t owner) {
    const frontier *frontiers[MAX_SHARDS];
    for (size_t i = 0; i < s->shard_count; i++) {
        frontiers[i] = &s->shards[i].search.states;
    }
    size_t name = s->shards[owner].search.goal * s->shard_count + owner;
    return write_way_to((frontier_chain){frontiers, (uint32_t)s->shard_count, (uint32_t)name}, s->p,
                        s->run);
}

// Shares out the expansions of the next round; false at a limit.
static bool give_slices(parallel_astar *s, uint64_t f) {
    size_t slice = 1 + s->run->expanded / 256 / s->shard_count;
    slice =
        min_size(max_size(slice, s->run->team_lock != NULL ? LEAST_TEAM_SLICE : 1), LARGEST_SLICE);
    size_t claimed = 0;
    size_t fullest = 0;
    for (astar_shard *shard = s->shards; shard < s->shards + s->shard_count; shard++) {
        shard->search.floor = f;
        shard->allowed = least_priority(&shard->search) == f ? run_claim(s->run, slice) : 0;
        claimed += shard->allowed;
        fullest = max_size(fullest, shard->search.states.store.count);
    }
    // One size for all, so that they rebuild their indexes side by side. It is what a shard may
    // expect; one that gets more grows by itself.
    s->room = fullest + slice * most_steps(s->p, s->run);
    if ((fullest + claimed * most_steps(s->p, s->run)) * s->shard_count >= NO_PARENT) {
        s->run->failure = SB_MEMOUT;
        return false;
    }
    return claimed > 0;
}

// Ends the search, or plans the next round.
static void plan_round(parallel_astar *s) {
    uint64_t f = NO_RANK;
    size_t best = 0;
    bool failed = false;
    for (size_t i = 0; i < s->shard_count; i++) {
        astar_shard *shard = &s->shards[i];
        s->run->expanded -= shard->allowed;
        s->run->generated += shard->generated;
        shard->allowed = shard->generated = 0;
        failed |= shard->failed;
        s->stores[i] = shard->search.states.store;
        f = min_size(f, least_priority(&shard->search));
        best = shard->search.goal_priority < s->shards[best].search.goal_priority ? i : best;
    }
    const best_first *nearest = &s->shards[best].search;
    s->done = true;
    if (!failed && nearest->goal_priority <= max_size(f, nearest->floor)) {
        s->status = nearest->goal != STORE_ABSENT ? write_solution(s, best) : SB_UNSOLVABLE;
    } else if (failed || !give_slices(s, f)) {
        s->status = s->run->failure;
    } else {
        s->run->lower_bound = (int)f;
        s->done = false;
    }
}

static void run_rounds(void *context) {
    parallel_astar *s = context;
    while (!s->done) {
#pragma omp for schedule(static) nowait
        for (size_t i = 0; i < s->shard_count; i++) {
            expand_slice(s, i);
        }
        if (barrier_arrive(&s->barrier)) {
            barrier_release(&s->barrier);
        }
#pragma omp for schedule(static) nowait
        for (size_t i = 0; i < s->shard_count; i++) {
            s->shards[i].failed = s->shards[i].failed || !take_post(s, i);
        }
        if (barrier_arrive(&s->barrier)) {
            plan_round(s);
            barrier_release(&s->barrier);
        }
    }
}

static void search_shards(parallel_astar *s, const uint64_t *start) {
    successors root;
    begin_with(&root, s->p, start);
    s->shards->failed = !post(s, s->shards, &root);
    for (;;) {
        for (size_t i = 0; i < s->shard_count; i++) {
            s->shards[i].failed = s->shards[i].failed || !take_post(s, i);
        }
        plan_round(s);
        if (s->done || s->run->expanded >= ALONE_BELOW) {
            break;
        }
        for (size_t i = 0; i < s->shard_count; i++) {
            expand_slice(s, i);
        }
    }
    if (!s->done) {
        sb_run_team(s->run, run_rounds, s);
    }
}

static sb_status search(sb_run *run, const puzzle *p, const uint64_t *start) {
    if (!estimate_start(p, run, start)) {
        return SB_UNSOLVABLE;
    }
    run->threads = min_int(run->threads, MAX_SHARDS);
    parallel_astar s = {.run = run, .p = p, .shard_count = (size_t)run->threads, .room = 1};
    size_t bytes = (s.shard_count + 1) * sizeof *s.shards;
    char *block = sb_alloc_zeroed(run, bytes);
    if (block == NULL) {
        return SB_MEMOUT;
    }
    s.shards = (astar_shard *)(block + -(uintptr_t)block % _Alignof(astar_shard));
    for (size_t i = 0; i < s.shard_count; i++) {
        s.shards[i].search = best_first_open(run, p, (search_order){1, 1, TIES_HIGH_G, true});
        s.shards[i].search.states.store.siblings = s.shard_count;
    }
    search_shards(&s, start);
    run->stored = 0;
    for (astar_shard *shard = s.shards; shard < s.shards + s.shard_count; shard++) {
        for (const mailbox *box = shard->to; box < shard->to + s.shard_count; box++) {
            sb_free(run, box->records, box->capacity * (puzzle_words(p) + 1) * sizeof(uint64_t));
        }
        frontier_close(&shard->search.states);
    }
    sb_free(run, block, bytes);
    return s.status;
}

sb_status KERNEL_NAME(sb_parallel_astar)(sb_run *run) {
    return open_and_search(run, search);
}
