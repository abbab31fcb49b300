// The two allocators that a run can sit on. Linking jemalloc replaces malloc, so the system's own
// is reached through the C library's handle.
#include "base/allocator.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <gnu/libc-version.h>
#include <malloc.h>
#include <searchbench/solver.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#ifndef SB_SYSTEM_ALLOCATOR_ONLY
#include <jemalloc/jemalloc.h>
#endif

typedef struct heap {
    const char *name;
    void *(*take)(size_t bytes, bool zeroed);
    void (*give)(void *block, size_t bytes);
    size_t (*size)(void *block, size_t bytes);
    const char *(*version)(void);
    sb_allocator_usage (*measure)(void);
} heap;

static struct {
    void *(*malloc)(size_t);
    void *(*calloc)(size_t, size_t);
    void (*free)(void *);
} libc = {malloc, calloc, free};

static void *system_take(size_t bytes, bool zeroed) {
    return zeroed ? libc.calloc(bytes, 1) : libc.malloc(bytes);
}

static void system_give(void *block, size_t bytes) {
    (void)bytes;
    libc.free(block);
}

// The chunk that glibc cuts for a request: a word before the block, aligned, and at least four
// words. A reused chunk may be larger, but which one comes back depends on earlier runs.
static size_t system_size(void *block, size_t bytes) {
    (void)block;
    size_t alignment = _Alignof(max_align_t);
    size_t chunk = (bytes + sizeof(size_t) + alignment - 1) / alignment * alignment;
    return chunk > 4 * sizeof(size_t) ? chunk : 4 * sizeof(size_t);
}

static sb_allocator_usage system_measure(void) {
    sb_allocator_usage usage = {SB_UNKNOWN, SB_UNKNOWN, SB_UNKNOWN};
#if __GLIBC_PREREQ(2, 33) // Earlier ones count in 32 bits, which a search overflows.
    struct mallinfo2 info = mallinfo2();
    usage.allocated = (int64_t)(info.uordblks + info.hblkhd);
    usage.active = (int64_t)(info.arena + info.hblkhd);
#endif
    return usage;
}

static const heap system_heap = {"system",    system_take,          system_give,
                                 system_size, gnu_get_libc_version, system_measure};

#ifdef SB_SYSTEM_ALLOCATOR_ONLY

static const heap *chosen = &system_heap;

bool sb_allocator_select(const char *name) {
    return strcmp(name, system_heap.name) == 0;
}

heap_counters sb_default_heap_counters(void) {
    return (heap_counters){NULL, NULL};
}

size_t sb_default_heap_peak(void) {
    return 0;
}

size_t sb_default_heap_total(void) {
    return 0;
}

#else

static void *jemalloc_take(size_t bytes, bool zeroed) {
    // MALLOCX_ZERO would clear reused pages by handing them back to the kernel, which is far
    // slower.
    void *block = mallocx(bytes, 0);
    return zeroed && block != NULL ? memset(block, 0, bytes) : block;
}

static void jemalloc_give(void *block, size_t bytes) {
    sdallocx(block, bytes, 0);
}

static size_t jemalloc_size(void *block, size_t bytes) {
    (void)block;
    return nallocx(bytes, 0);
}

static const char *jemalloc_version(void) {
    const char *version = "";
    size_t size = sizeof(const char *);
    mallctl("version", (void *)&version, &size, NULL, 0);
    return version;
}

static int64_t jemalloc_statistic(const char *name) {
    size_t value = 0;
    size_t size = sizeof value;
    mallctl(name, &value, &size, NULL, 0);
    return (int64_t)value;
}

static sb_allocator_usage jemalloc_measure(void) {
    uint64_t epoch = 1; // The statistics are stale until this is written.
    mallctl("epoch", NULL, NULL, &epoch, sizeof epoch);
    return (sb_allocator_usage){.allocated = jemalloc_statistic("stats.allocated"),
                                .active = jemalloc_statistic("stats.active"),
                                .resident = jemalloc_statistic("stats.resident")};
}

heap_counters sb_default_heap_counters(void) {
    static _Thread_local heap_counters counters;
    size_t size = sizeof(uint64_t *);
    if (counters.taken == NULL) {
        mallctl("thread.allocatedp", (void *)&counters.taken, &size, NULL, 0);
        mallctl("thread.deallocatedp", (void *)&counters.given, &size, NULL, 0);
    }
    mallctl("thread.peak.reset", NULL, NULL, NULL, 0);
    return counters;
}

size_t sb_default_heap_peak(void) {
    return (size_t)jemalloc_statistic("thread.peak.read");
}

size_t sb_default_heap_total(void) {
    return (size_t)jemalloc_measure().allocated;
}

static const heap jemalloc_heap = {"jemalloc",    jemalloc_take,    jemalloc_give,
                                   jemalloc_size, jemalloc_version, jemalloc_measure};
static const heap *chosen = &jemalloc_heap;

bool sb_allocator_select(const char *name) {
    if (strcmp(name, jemalloc_heap.name) == 0) {
        chosen = &jemalloc_heap;
        return true;
    }
    void *library = dlopen(LIBC_SO, RTLD_NOW | RTLD_NOLOAD);
    if (strcmp(name, system_heap.name) != 0 || library == NULL) {
        return false;
    }
    *(void **)&libc.malloc = dlsym(library, "malloc");
    *(void **)&libc.calloc = dlsym(library, "calloc");
    *(void **)&libc.free = dlsym(library, "free");
    chosen = &system_heap;
    return true;
}

#endif

void *sb_heap_take(size_t bytes, bool zeroed) {
    return chosen->take(bytes, zeroed);
}

void sb_heap_give(void *block, size_t bytes) {
    chosen->give(block, bytes);
}

size_t sb_heap_size(void *block, size_t bytes) {
    return chosen->size(block, bytes);
}

const char *sb_allocator_name(void) {
    return chosen->name;
}

const char *sb_allocator_version(void) {
    return chosen->version();
}

sb_allocator_usage sb_allocator_measure(void) {
    sb_allocator_usage usage = chosen->measure();
    int64_t mapped = (int64_t)sb_pages_mapped_bytes();
    usage.allocated += usage.allocated == SB_UNKNOWN ? 0 : mapped;
    usage.active += usage.active == SB_UNKNOWN ? 0 : mapped;
    usage.resident += usage.resident == SB_UNKNOWN ? 0 : mapped;
    return usage;
}
