#include "containers/layers/page_store.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <xxhash.h>

static const char *scratch_folder(const sb_run *run) {
    const char *usual = getenv("TMPDIR");
    // /tmp is often in memory.
    return run->scratch != NULL ? run->scratch : usual != NULL && *usual ? usual : "/var/tmp";
}

bool sb_pages_fail(page_store *store, sb_status failure) {
    run_lock(store->run);
    if (!atomic_exchange(&store->failed, true)) {
        store->run->failure = failure;
    }
    run_unlock(store->run);
    return false;
}

bool sb_pages_fault(page_store *store, const char *verb) {
    int cause = errno;
    sb_run *run = store->run;
    run_lock(run);
    if (!store->failed && cause == ENOSPC) {
        sb_fail(&run->trouble, 0, "the disk is full, in %s", scratch_folder(run));
    } else if (!store->failed) {
        sb_fail(&run->trouble, 0, "cannot %s a file in %.150s: %s", verb, scratch_folder(run),
                cause == EBADMSG ? "it is damaged" : strerror(cause));
    }
    run->limit = SB_LIMIT_DISK;
    sb_pages_fail(store, SB_MEMOUT);
    run_unlock(run);
    return false;
}

// The file has no name, so nothing is left of it however the process ends.
static bool open_file(page_store *store) {
    const char *folder = scratch_folder(store->run);
    store->file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    // Network file systems have no such files, and old kernels give various reasons.
    if (store->file < 0) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/searchbench-XXXXXX", folder);
        store->file = mkostemp(path, O_CLOEXEC);
        if (store->file >= 0) {
            unlink(path);
        }
    }
    return store->file >= 0 || sb_pages_fault(store, "make");
}

uint64_t sb_place_bytes(uint64_t bytes) {
    return bit_at(highest_bit(max_size(bytes, LEAST_PLACE_BYTES) - 1) + 1);
}

static bool extend_file(page_store *store, uint64_t bytes) {
    sb_run *run = store->run;
    uint64_t end = store->end + bytes;
    if (run->disk_limit != 0 && end > run->disk_limit) {
        run->limit = SB_LIMIT_DISK;
        sb_fail(&run->trouble, 0, "the states pass the disk limit of %" PRIu64 " bytes",
                run->disk_limit);
        return sb_pages_fail(store, SB_MEMOUT);
    }
    // A write past `ulimit -f` would end the whole process with a signal.
    struct rlimit largest;
    if (getrlimit(RLIMIT_FSIZE, &largest) == 0 && end > largest.rlim_cur) {
        errno = EFBIG;
        return sb_pages_fault(store, "write");
    }
    if (store->file < 0 && !open_file(store)) {
        return false;
    }
    store->end = store->traffic.most_held = end;
    return true;
}

bool sb_place_take(page_store *store, uint64_t bytes, uint64_t *offset) {
    bytes = sb_place_bytes(bytes);
    place_list *vacant = &store->vacant[highest_bit(bytes)];
    run_lock(store->run);
    bool reused = vacant->count > 0;
    *offset = reused ? vacant->offsets[--vacant->count] : store->end;
    bool taken = reused || (!store->failed && extend_file(store, bytes));
    run_unlock(store->run);
    return taken;
}

void sb_place_give(page_store *store, uint64_t bytes, uint64_t offset) {
    place_list *vacant = &store->vacant[highest_bit(sb_place_bytes(bytes))];
    run_lock(store->run);
    uint64_t before = store->run->live_bytes;
    uint64_t *offsets = store->failed ? NULL
                                      : sb_reserve(store->run, vacant->offsets, &vacant->capacity,
                                                   vacant->count + 1, sizeof *offsets);
    store->vacant_bytes += store->run->live_bytes - before;
    if (offsets != NULL) {
        vacant->offsets = offsets;
        offsets[vacant->count++] = offset;
    } else {
        sb_pages_fail(store, SB_MEMOUT);
    }
    run_unlock(store->run);
}

bool sb_place_write(page_store *store, const void *bytes, size_t count, uint64_t offset) {
    for (size_t done = 0; done < count;) {
        ssize_t more =
            pwrite(store->file, (const char *)bytes + done, count - done, (off_t)(offset + done));
        if (more < 0 && errno != EINTR) {
            return sb_pages_fault(store, "write");
        }
        done += more > 0 ? (size_t)more : 0;
    }
    __atomic_fetch_add(&store->traffic.written, count, __ATOMIC_RELAXED);
    return true;
}

bool sb_place_read(page_store *store, void *bytes, size_t count, uint64_t offset) {
    for (size_t done = 0; done < count;) {
        errno = EBADMSG; // If the file ends early.
        ssize_t more =
            pread(store->file, (char *)bytes + done, count - done, (off_t)(offset + done));
        if (more <= 0 && errno != EINTR) {
            return false;
        }
        done += more > 0 ? (size_t)more : 0;
    }
    __atomic_fetch_add(&store->traffic.read, count, __ATOMIC_RELAXED);
    return true;
}

static bool claim_memory(page_store *store, size_t count) {
    uint64_t bytes = sb_place_bytes(count + PAGE_SLACK);
    run_lock(store->run);
    bool fits = bytes <= store->resident_room;
    store->resident_room -= fits ? bytes : 0;
    run_unlock(store->run);
    return fits;
}

bool sb_page_write(page_store *store, const uint8_t *bytes, size_t count, page *written) {
    *written = (page){.resident = store->never_spills || claim_memory(store, count)};
    if (written->resident) {
        written->memory = sb_alloc(store->run, count + PAGE_SLACK);
        if (written->memory == NULL) {
            return sb_pages_fail(store, SB_MEMOUT);
        }
        memcpy(written->memory, bytes, count);
        memset(written->memory + count, 0, PAGE_SLACK);
    } else if (sb_place_take(store, count, &written->offset) &&
               sb_place_write(store, bytes, count, written->offset)) {
        written->checksum = (uint32_t)XXH3_64bits(bytes, count);
    } else {
        return false;
    }
    written->bytes = count & INT32_MAX;
    return true;
}

const uint8_t *sb_page_read(page_store *store, const page *p, uint8_t *buffer) {
    if (p->resident) {
        return p->memory;
    }
    if (!sb_place_read(store, buffer, p->bytes, p->offset)) {
        return NULL;
    }
    errno = EBADMSG;
    return (uint32_t)XXH3_64bits(buffer, p->bytes) == p->checksum ? buffer : NULL;
}

void sb_page_release(page_store *store, page *p) {
    size_t count = p->bytes;
    if (count > 0 && p->resident) {
        run_lock(store->run);
        sb_free(store->run, p->memory, count + PAGE_SLACK);
        store->resident_room += store->never_spills ? 0 : sb_place_bytes(count + PAGE_SLACK);
        run_unlock(store->run);
    } else if (count > 0 && store->file >= 0) {
        sb_place_give(store, count, p->offset);
    }
    p->bytes = 0;
}

void sb_pages_close(page_store *store) {
    for (place_list *list = store->vacant; list < store->vacant + PLACE_SIZES; list++) {
        sb_free(store->run, list->offsets, list->capacity * sizeof *list->offsets);
        *list = (place_list){0};
    }
    if (store->file >= 0) {
        close(store->file);
    }
    store->file = -1;
}
