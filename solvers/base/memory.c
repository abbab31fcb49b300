// The counted allocator: charges each block's real size to the run and enforces its budget.
#include "base/allocator.h"
#include "base/run.h"

#include <stdlib.h>
#include <string.h>

// Freed heap blocks linger in the resident set. Mapping everything from this size up keeps that
// remainder to a few megabytes.
#define MAPPED_FROM ((size_t)1 << 20)
#define LARGEST_BLOCK (SIZE_MAX / 4)

static void set_live_bytes(sb_run *run, uint64_t bytes) {
    run->live_bytes = bytes;
    run->peak_bytes = max_size(run->peak_bytes, bytes);
    if (run->limits.live_bytes != NULL) {
        __atomic_store_n(run->limits.live_bytes, bytes, __ATOMIC_RELAXED);
    }
}

static bool fits(const sb_run *run, size_t bytes) {
    return bytes <= LARGEST_BLOCK && run->live_bytes + bytes <= run->limits.bytes;
}

static uint64_t heap_level(const sb_run *run) {
    heap_counters counters = run->foreign.counters;
    return counters.taken != NULL ? *counters.taken - *counters.given : 0;
}

void sb_watch_heap(sb_run *run) {
    run->foreign.counters = sb_default_heap_counters();
    run->foreign.not_its = heap_level(run);
    run->foreign.total_before = run->threads > 1 ? sb_default_heap_total() : 0;
}

// The threads of a team have counters of their own, so they show only in the process's total. That
// includes the threads' caches, and so counts only when it is large.
static void weigh_threads(sb_run *run, uint64_t own_bytes) {
    foreign_memory *f = &run->foreign;
    uint64_t total = sb_default_heap_total();
    uint64_t known = f->total_before + own_bytes + (run->live_bytes - f->bytes);
    f->of_threads = total > known + MAPPED_FROM ? total - known : 0;
    f->next_census = run->expanded + run->expanded / 16 + 1024;
}

bool sb_weigh_heap(sb_run *run) {
    foreign_memory *f = &run->foreign;
    if (f->counters.taken == NULL) {
        return true;
    }
    uint64_t bytes = (uint64_t)max_cost((int64_t)(heap_level(run) - f->not_its), 0);
    if (run->threads > 1 && run->expanded >= f->next_census) {
        weigh_threads(run, bytes);
    }
    if (bytes + f->of_threads != f->bytes) {
        set_live_bytes(run, run->live_bytes - f->bytes + bytes + f->of_threads);
        f->bytes = bytes + f->of_threads;
    }
    if (run->peak_bytes > run->limits.bytes) {
        run->failure = SB_MEMOUT;
    }
    return run->peak_bytes <= run->limits.bytes;
}

bool sb_heap_stayed_within(sb_run *run) {
    run->peak_bytes = max_size(run->peak_bytes, sb_default_heap_peak());
    bool within = sb_weigh_heap(run);
    set_live_bytes(run, run->live_bytes - run->foreign.bytes);
    return within;
}

static bool may_allocate(sb_run *run, size_t bytes) {
    return ++run->allocations != run->limits.failing_allocation && fits(run, bytes);
}

static void *charge(sb_run *run, void *block, size_t bytes) {
    if (block == NULL) {
        run->failure = SB_MEMOUT;
    } else {
        set_live_bytes(run, run->live_bytes + bytes);
    }
    return block;
}

static void *allocate(sb_run *run, size_t bytes, bool zeroed) {
    bytes = max_size(bytes, 1);
    if (!may_allocate(run, bytes)) {
        return charge(run, NULL, 0);
    }
    if (bytes >= MAPPED_FROM) {
        size_t real = sb_whole_pages(bytes);
        return charge(run, fits(run, real) ? sb_pages_map(real) : NULL, real);
    }
    void *block = sb_heap_take(bytes, zeroed);
    size_t real = block != NULL ? sb_heap_size(block, bytes) : 0;
    if (!fits(run, real)) {
        sb_heap_give(block, bytes);
        block = NULL;
    }
    return charge(run, block, real);
}

static void *allocate_locked(sb_run *run, size_t bytes, bool zeroed) {
    run_lock(run);
    uint64_t before = heap_level(run);
    void *block = allocate(run, bytes, zeroed);
    run->foreign.not_its += heap_level(run) - before;
    run_unlock(run);
    return block;
}

void *sb_alloc(sb_run *run, size_t bytes) {
    return allocate_locked(run, bytes, false);
}

void *sb_alloc_zeroed(sb_run *run, size_t bytes) {
    return allocate_locked(run, bytes, true);
}

void sb_free(sb_run *run, void *block, size_t bytes) {
    if (block == NULL) {
        return;
    }
    run_lock(run);
    bytes = max_size(bytes, 1);
    if (bytes >= MAPPED_FROM) {
        size_t real = sb_whole_pages(bytes);
        sb_pages_unmap(block, real);
        set_live_bytes(run, run->live_bytes - real);
    } else {
        set_live_bytes(run, run->live_bytes - sb_heap_size(block, bytes));
        uint64_t before = heap_level(run);
        sb_heap_give(block, bytes);
        run->foreign.not_its += heap_level(run) - before;
    }
    run_unlock(run);
}

void *sb_realloc(sb_run *run, void *block, size_t old_bytes, size_t new_bytes) {
    if (block != NULL && old_bytes >= MAPPED_FROM && new_bytes >= old_bytes &&
        new_bytes <= LARGEST_BLOCK) {
        size_t old_real = sb_whole_pages(old_bytes);
        size_t new_real = sb_whole_pages(new_bytes);
        run_lock(run);
        bool allowed = may_allocate(run, new_real - old_real);
        block = charge(run, allowed ? sb_pages_extend(block, old_real, new_real) : NULL,
                       new_real - old_real);
        run_unlock(run);
        return block;
    }
    void *moved = sb_alloc(run, new_bytes);
    if (moved != NULL && block != NULL) {
        memcpy(moved, block, min_size(old_bytes, new_bytes));
        sb_free(run, block, old_bytes);
    }
    return moved;
}

void *sb_grow(sb_run *run, void *items, size_t *capacity, size_t needed, size_t item_bytes) {
    size_t old_bytes = *capacity * item_bytes;
    size_t bytes = max_size(max_size(needed, 16) * item_bytes, old_bytes * 2);
    if (bytes > SB_HUGE_PAGE_BYTES) {
        bytes = max_size(needed * item_bytes, old_bytes + old_bytes / 128);
        bytes = round_up(bytes, SB_HUGE_PAGE_BYTES);
    }
    run_lock(run);
    if (!fits(run, bytes - old_bytes)) {
        bytes = max_size(
            needed * item_bytes,
            old_bytes + (run->limits.bytes - min_size(run->live_bytes, run->limits.bytes)) / 2);
    }
    size_t count = bytes / item_bytes;
    void *grown = sb_realloc(run, items, old_bytes, count * item_bytes);
    run_unlock(run);
    if (grown != NULL) {
        *capacity = count;
    }
    return grown;
}

// The caller of sb_solve() frees the moves, so they come from plain malloc().
sb_move *sb_solution(sb_run *run, int length) {
    run->foreign.next_census = 0; // A search holds the most when it finds its solution.
    sb_weigh_heap(run);
    uint64_t before = heap_level(run);
    sb_release_solution(run);
    free(run->answer.moves);
    size_t bytes = (size_t)max_int(length, 0) + 1;
    sb_move *moves = length >= 0 && may_allocate(run, bytes) ? calloc(bytes, 1) : NULL;
    run->foreign.not_its += heap_level(run) - before;
    run->answer = (sb_answer){length, moves};
    run->answer_bytes = moves != NULL ? bytes : 0;
    return charge(run, moves, bytes);
}

void sb_release_solution(sb_run *run) {
    set_live_bytes(run, run->live_bytes - run->answer_bytes);
    run->answer_bytes = 0;
}
