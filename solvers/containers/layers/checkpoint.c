#include "containers/layers/checkpoint.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

enum { FILE_FORMAT = 1 };
// A killed process loses nothing unsynced. A power cut does, but syncing each thin layer is slow.
#define SECONDS_BETWEEN_SYNCS 30

_Static_assert(sizeof(checkpoint_head) <= LEAST_PLACE_BYTES, "the head has the first place");

static uint64_t identity_of(const census_space *space) {
    const uint64_t traits[] = {FILE_FORMAT, space->identity, space->problem->key_words,
                               space->problem->most_moves};
    return XXH3_64bits_withSeed(
        space->starts, space->start_count * space->problem->key_words * sizeof *space->starts,
        XXH3_64bits(traits, sizeof traits));
}

static void tell(const layering *l, const char *what) {
    char sentence[PATH_MAX + 128];
    snprintf(sentence, sizeof sentence, "%s %s", l->checkpoint->path, what);
    if (l->watcher->tell != NULL) {
        l->watcher->tell(sentence, l->watcher->context);
    }
}

static bool open_alone(layering *l, const char *path) {
    page_store *store = &l->archive.pages;
    store->file = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (store->file < 0) {
        return sb_pages_fault(store, "make");
    }
    if (flock(store->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        sb_fail(&l->run->trouble, 0, "the same count is already running in %.200s", path);
        return sb_pages_fail(store, SB_MEMOUT);
    }
    return true;
}

bool sb_checkpoint_open(layering *l, checkpoint *c) {
    page_store *store = &l->archive.pages;
    uint64_t identity = identity_of(l->space);
    *c = (checkpoint){.synced_at = sb_clock_seconds(CLOCK_MONOTONIC)};
    snprintf(c->path, sizeof c->path, "%s/searchbench-%016" PRIx64 ".layers", l->watcher->scratch,
             identity);
    if (!open_alone(l, c->path)) {
        return false;
    }
    l->checkpoint = c;
    store->end = LEAST_PLACE_BYTES;
    if (sb_place_read(store, &c->head, sizeof c->head, 0) && c->head.identity != 0) {
        if (c->head.identity == identity && sb_checkpoint_restore(l)) {
            char what[96];
            snprintf(what, sizeof what, "holds distances 0 to %zu, so the count goes on from there",
                     l->depth - 1);
            tell(l, what);
        } else if (!has_failed(l)) {
            tell(l, "is damaged, so the count starts anew");
        }
    }
    if (has_failed(l)) {
        l->checkpoint = NULL; // The file stays for a run with more room.
        return false;
    }
    if (l->depth == 0) {
        c->head = (checkpoint_head){.identity = identity};
        store->end = LEAST_PLACE_BYTES;
    }
    return ftruncate(store->file, l->depth > 0 ? (off_t)store->end : 0) == 0 ||
           sb_pages_fault(store, "write");
}

static bool append(layering *l, checkpoint_head *head, const void *bytes, size_t count) {
    uint64_t offset = head->offset + head->bytes;
    head->bytes += count;
    head->checksum = XXH3_64bits_withSeed(bytes, count, head->checksum);
    return sb_place_write(&l->archive.pages, bytes, count, offset);
}

static bool write_record(layering *l, checkpoint_head *head) {
    size_t entry_bytes = index_entry_bytes(&l->archive);
    const sequence *end = l->known.items + l->known.count;
    uint64_t bytes = l->depth * sizeof *l->sizes;
    for (const sequence *s = l->known.items; s < end; s++) {
        bytes += sizeof(saved_sequence) + s->page_count * entry_bytes;
    }
    bool going = sb_place_take(&l->archive.pages, bytes, &head->offset) &&
                 append(l, head, l->sizes, l->depth * sizeof *l->sizes);
    for (const sequence *s = l->known.items; going && s < end; s++) {
        going =
            append(l, head, &(saved_sequence){s->count, s->page_count}, sizeof(saved_sequence)) &&
            append(l, head, s->index, s->page_count * entry_bytes);
    }
    return going;
}

static bool flush(page_store *store) {
    return fdatasync(store->file) == 0 || sb_pages_fault(store, "write");
}

bool sb_checkpoint_save(layering *l) {
    checkpoint *c = l->checkpoint;
    if (c == NULL) {
        return true;
    }
    page_store *store = &l->archive.pages;
    checkpoint_head head = {
        .identity = c->head.identity, .depth = l->depth, .sequence_count = l->known.count};
    double now = sb_clock_seconds(CLOCK_MONOTONIC);
    bool syncs = now - c->synced_at > SECONDS_BETWEEN_SYNCS;
    if (!write_record(l, &head) || (syncs && !flush(store)) ||
        !sb_place_write(store, &head, sizeof head, 0) || (syncs && !flush(store))) {
        return false;
    }
    if (c->head.bytes > 0) {
        sb_place_give(store, c->head.bytes, c->head.offset);
    }
    c->head = head;
    c->synced_at = syncs ? now : c->synced_at;
    return !has_failed(l);
}

void sb_checkpoint_close(layering *l, bool keep) {
    if (l->checkpoint != NULL && keep) {
        tell(l, "keeps the whole layers; count again with the same folder to go on");
    } else if (l->checkpoint != NULL) {
        unlink(l->checkpoint->path);
    }
}
