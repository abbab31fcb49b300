// Large blocks are mapped directly. They can then grow without a copy, sit on huge pages, and
// leave the resident set the moment they are freed.
#include "base/allocator.h"

#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static atomic_size_t mapped_bytes;

size_t sb_whole_pages(size_t bytes) {
    return round_up(bytes, (size_t)sysconf(_SC_PAGESIZE));
}

// Huge pages need an aligned address, which mmap does not promise.
static char *map_aligned(size_t bytes) {
    char *wide = mmap(NULL, bytes + SB_HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED) {
        return NULL;
    }
    size_t before = -(uintptr_t)wide % SB_HUGE_PAGE_BYTES;
    if (before != 0) {
        munmap(wide, before);
    }
    munmap(wide + before + bytes, SB_HUGE_PAGE_BYTES - before);
    return wide + before;
}

void *sb_pages_map(size_t bytes) {
    void *block = map_aligned(bytes);
    if (block != NULL) {
        madvise(block, bytes, MADV_HUGEPAGE);
        mapped_bytes += bytes;
    }
    return block;
}

bool sb_pages_map_file(void *block, int descriptor, size_t bytes) {
    return mmap(block, bytes, PROT_READ, MAP_SHARED | MAP_POPULATE | MAP_FIXED, descriptor, 0) !=
           MAP_FAILED;
}

// An aligned place must be mapped beside the old block, which a limit on address space would count.
void *sb_pages_extend(void *block, size_t old_bytes, size_t new_bytes) {
    struct rlimit space;
    bool limited = getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY;
    void *place = limited ? NULL : map_aligned(new_bytes);
    void *moved = mremap(block, old_bytes, new_bytes,
                         MREMAP_MAYMOVE | (place != NULL ? MREMAP_FIXED : 0), place);
    if (moved == MAP_FAILED) {
        if (place != NULL) {
            munmap(place, new_bytes);
        }
        return NULL;
    }
    mapped_bytes += new_bytes - old_bytes;
    return moved;
}

void sb_pages_unmap(void *block, size_t bytes) {
    munmap(block, bytes);
    mapped_bytes -= bytes;
}

size_t sb_pages_mapped_bytes(void) {
    return mapped_bytes;
}
