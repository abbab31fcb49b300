// A* spread over OpenMP threads. Each state belongs to one shard, chosen by its hash.
//
// In a round every shard expands some of its states of the least f, and posts the children to their
// owners. After a barrier every shard takes in its post. So no state is expanded that A* could not
// expand, and the counts do not depend on timing.
#include "algorithms/best_first/best_first.h"
#include "algorithms/sharding.h"
#include "base/barrier.h"
#include "containers/frontier.h"
#include "containers/store.h"

enum { LEAST_TEAM_SLICE = 64, LARGEST_SLICE = 4096, LETTER_WORDS = 2 };

static const search_order by_f = {1, 1, -1, NULL};

// Keys, each followed by its cost, and by its parent's name and its history.
typedef struct mailbox {
    _Alignas(64) uint64_t *letters;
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
    const sb_problem *problem;
    astar_shard *shards;
    size_t shard_count;
    size_t room; // What each store must hold after this round.
    bool done;
    sb_status status;
    sb_store stores[MAX_SHARDS]; // Copies, apart from what the owners write while they expand.
    team_barrier barrier;
} parallel_astar;

SB_INLINE bool post(const parallel_astar *s, astar_shard *from, const sb_block *block,
                    size_t words) {
    size_t shard_count = s->shard_count;
    for (size_t i = 0, count = block->count; i < count; i++) {
        const uint64_t *key = block->keys + i * words;
        mailbox *box = &from->to[shard_of(key, words, shard_count)];
        uint64_t *letter = sb_reserve(s->run, box->letters, &box->capacity, box->count + 1,
                                      (words + LETTER_WORDS) * sizeof *letter);
        if (letter == NULL) {
            return false;
        }
        box->letters = letter;
        letter += box->count++ * (words + LETTER_WORDS);
        // The line was last read by another core.
        __builtin_prefetch(letter + 32, 1);
        key_copy(letter, key, words);
        letter[words] = (uint64_t)block->states[i].cost;
        letter[words + 1] = block->states[i].parent | (uint64_t)block->states[i].history << 32;
    }
    return true;
}

static void expand_slice(const parallel_astar *s, size_t index) {
    const sb_problem *problem = s->problem;
    astar_shard *shard = &s->shards[index];
    best_first *search = &shard->search;
    size_t largest = min_size(LARGEST_BATCH, STORE_BATCH_KEYS / problem->most_children);
    for (size_t owner = 0; owner < s->shard_count; owner++) {
        shard->to[owner].count = 0;
    }
    while (shard->allowed > 0 && search->open.least.priority <= search->floor && !shard->failed) {
        uint32_t numbers[LARGEST_BATCH];
        sb_parent parents[LARGEST_BATCH];
        sb_block block;
        size_t count =
            sb_queue_take(&search->open, search->floor, min_size(shard->allowed, largest), numbers);
        count = sb_frontier_close_states(&search->states, numbers, count, parents);
        shard->generated += problem->expand(problem, parents, count, &block);
        shard->allowed -= count;
        shard->failed = !BY_WIDTH(problem->key_words, post, s, shard, &block);
    }
}

SB_INLINE void read_letters(const mailbox *box, size_t first, sb_block *block, size_t words) {
    size_t count = block->count = min_size(STORE_BATCH_KEYS, box->count - first);
    const uint64_t *letter = box->letters + first * (words + LETTER_WORDS);
    for (size_t i = 0; i < count; i++, letter += words + LETTER_WORDS) {
        key_copy(block->keys + i * words, letter, words);
        block->states[i].cost = (sb_cost)letter[words];
        block->states[i].parent = (uint32_t)letter[words + 1];
        block->states[i].history = (uint32_t)(letter[words + 1] >> 32);
    }
}

static bool take_post(const parallel_astar *s, size_t index) {
    best_first *search = &s->shards[index].search;
    sb_store *store = &search->states.store;
    bool going = sb_store_reserve(store, s->room - store->count);
    for (size_t from = 0; from < s->shard_count; from++) {
        const mailbox *box = &s->shards[from].to[index];
        for (size_t first = 0; going && first < box->count; first += STORE_BATCH_KEYS) {
            sb_block block;
            BY_WIDTH(store->key_words, read_letters, box, first, &block);
            going = sb_frontier_sift(&search->states, &block) && add_children(search, &block, by_f);
        }
    }
    return going;
}

// Shares out the expansions of the next round; false at a limit.
static bool give_slices(parallel_astar *s, sb_cost f) {
    size_t slice = 1 + s->run->expanded / 256 / max_size(s->shard_count, 1);
    slice =
        min_size(max_size(slice, s->run->team_lock != NULL ? LEAST_TEAM_SLICE : 1), LARGEST_SLICE);
    size_t claimed = 0;
    size_t fullest = 0;
    for (astar_shard *shard = s->shards; shard < s->shards + s->shard_count; shard++) {
        shard->search.floor = f;
        shard->allowed = shard->search.open.least.priority == f ? run_claim(s->run, slice) : 0;
        claimed += shard->allowed;
        fullest = max_size(fullest, shard->search.states.store.count);
    }
    // One size for all, so that they rebuild their indexes side by side. It is what a shard may
    // expect; one that gets more grows by itself.
    s->room = fullest + slice * s->problem->most_children;
    if ((fullest + claimed * s->problem->most_children) * s->shard_count >= SB_ABSENT) {
        s->run->failure = SB_MEMOUT;
        return false;
    }
    return claimed > 0;
}

// Ends the search, or plans the next round.
static void plan_round(parallel_astar *s) {
    sb_cost f = SB_NEVER;
    const best_first *nearest = &s->shards->search;
    bool failed = false;
    for (size_t i = 0; i < s->shard_count; i++) {
        astar_shard *shard = &s->shards[i];
        s->run->expanded -= shard->allowed;
        s->run->generated += shard->generated;
        shard->allowed = shard->generated = 0;
        failed |= shard->failed;
        s->stores[i].records = shard->search.states.store.records;
        f = min_cost(f, shard->search.open.least.priority);
        nearest = shard->search.goal_priority < nearest->goal_priority ? &shard->search : nearest;
    }
    s->done = true;
    if (!failed && nearest->goal_priority <= max_cost(f, nearest->floor)) {
        s->status = nearest->goal != SB_ABSENT
                        ? sb_frontier_solution(&nearest->states, nearest->goal)
                        : SB_UNSOLVABLE;
    } else if (failed || !give_slices(s, f)) {
        s->status = s->run->failure;
    } else {
        s->run->lower_bound = f;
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

static void search_shards(parallel_astar *s) {
    const sb_problem *problem = s->problem;
    best_first *first =
        &s->shards[shard_of(problem->start, problem->key_words, s->shard_count)].search;
    sb_block root;
    s->shards->failed =
        !sb_frontier_start(&first->states, &root) || !add_children(first, &root, by_f);
    for (plan_round(s); !s->done && s->run->expanded < ALONE_BELOW; plan_round(s)) {
        for (size_t i = 0; i < s->shard_count; i++) {
            expand_slice(s, i);
        }
        for (size_t i = 0; i < s->shard_count; i++) {
            s->shards[i].failed = s->shards[i].failed || !take_post(s, i);
        }
    }
    if (!s->done) {
        sb_run_team(s->run, run_rounds, s);
    }
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    run->threads = min_int(run->threads, MAX_SHARDS);
    parallel_astar s = {.run = run, .problem = problem, .shard_count = (size_t)run->threads};
    size_t bytes = (s.shard_count + 1) * sizeof *s.shards;
    char *memory = sb_alloc_zeroed(run, bytes);
    if (memory == NULL) {
        return SB_MEMOUT;
    }
    s.shards = (astar_shard *)(memory + -(uintptr_t)memory % _Alignof(astar_shard));
    for (size_t i = 0; i < s.shard_count; i++) {
        best_first_open(&s.shards[i].search, run, problem);
        sb_frontier *states = &s.shards[i].search.states;
        states->store.siblings = states->peer_count = (uint32_t)s.shard_count;
        states->peers = s.stores;
        states->place = (uint32_t)i;
        s.stores[i] = states->store;
    }
    search_shards(&s);
    size_t stored = 0;
    for (astar_shard *shard = s.shards; shard < s.shards + s.shard_count; shard++) {
        for (const mailbox *box = shard->to; box < shard->to + s.shard_count; box++) {
            sb_free(run, box->letters,
                    box->capacity * (problem->key_words + LETTER_WORDS) * sizeof(uint64_t));
        }
        stored += shard->search.states.store.count;
        context->counters[0] += shard->search.states.reopened;
        best_first_close(&shard->search);
    }
    sb_note_stored(run, stored);
    sb_free(run, memory, bytes);
    return s.status;
}

const sb_solver_spec sb_parallel_astar = {
    .name = "parallel-astar",
    .summary = "astar on several threads",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED | SB_PARALLEL | IN_BATCHES,
    .counters = (const char *const[]){"reopened", NULL},
    .search = search,
};
