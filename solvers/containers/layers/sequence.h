// Distinct keys in rising order, compressed, in pages.
//
// A page is a row of blocks, each with its first key in full. Memory holds only the first key of
// each page, which lets a reader start anywhere and so lets threads share a sequence.
#ifndef SB_CONTAINERS_LAYERS_SEQUENCE_H
#define SB_CONTAINERS_LAYERS_SEQUENCE_H

#include "containers/layers/key_work.h"
#include "containers/layers/page_store.h"

// What all the sequences of a search share.
typedef struct archive {
    page_store pages;
    const key_work *work;
    size_t words;
    size_t block_keys;
    size_t block_bytes; // At worst.
} archive;

typedef struct sequence {
    uint64_t *index; // Each page, followed by its first key.
    size_t page_count;
    size_t capacity;
    uint64_t count;
    size_t largest_page;
    bool borrowed; // Another sequence owns its index and its pages.
} sequence;

enum { PAGE_WORDS = sizeof(page) / sizeof(uint64_t) };

SB_INLINE size_t index_entry_bytes(const archive *a) {
    return (PAGE_WORDS + a->words) * sizeof(uint64_t);
}

SB_INLINE page *page_at(const archive *a, const sequence *s, size_t number) {
    return (page *)(s->index + number * (PAGE_WORDS + a->words));
}

SB_INLINE const uint64_t *first_key(const archive *a, const sequence *s, size_t number) {
    return (const uint64_t *)(page_at(a, s, number) + 1);
}

archive sb_archive_open(sb_run *run, size_t words, bool never_spills);
// Counted memory; NULL ends the search.
void *sb_archive_alloc(archive *a, size_t bytes);

// The page that would hold the key.
size_t sb_sequence_find(const archive *a, const sequence *s, const uint64_t *key);
// Makes one of parts that follow each other. They are gone afterwards, even on failure.
bool sb_sequence_join(archive *a, sequence *parts, size_t count, sequence *whole);
void sb_sequence_free(archive *a, sequence *s);

// Hands out a thread's working memory. With no memory it only adds up what would be needed.
typedef struct carver {
    uint8_t *memory;
    size_t used;
} carver;

SB_INLINE void *carve(carver *c, size_t bytes) {
    void *piece = c->memory != NULL ? c->memory + c->used : NULL;
    c->used += (bytes + 63) / 64 * 64;
    return piece;
}

typedef struct sequence_writer {
    archive *archive;
    sequence *to;
    size_t page_bytes;
    uint8_t *buffer;
    size_t used;
    uint64_t *waiting; // For their block to fill.
    size_t waiting_count;
} sequence_writer;

// A page must have room for block_bytes. Failure shows in the archive's pages.
sequence_writer sb_writer_open(archive *a, sequence *to, size_t page_bytes, carver *room);
void sb_writer_put(sequence_writer *w, const uint64_t *keys, size_t count);
void sb_writer_finish(sequence_writer *w);

// The keys above `after` and up to `last`. NULL is no bound.
typedef struct key_span {
    const uint64_t *after;
    const uint64_t *last;
} key_span;

typedef struct sequence_reader {
    archive *archive;
    const sequence *from;
    size_t next_page;
    size_t end_page;
    size_t first_spent; // If it consumes: the pages that no other span shares.
    size_t end_spent;
    uint8_t *buffer;
    const uint8_t *block; // The next in the page.
    const uint8_t *blocks_end;
    uint64_t *window; // Room for two blocks' keys.
    uint64_t *keys;   // Those in it that are still to be taken.
    size_t count;
} sequence_reader;

sequence_reader sb_reader_open(archive *a, const sequence *from, carver *room);
// Starts on the span, past whose end it may read up to a page. With `consume` it releases pages
// as it leaves them.
void sb_reader_start(sequence_reader *r, key_span span, bool consume);
// Has a block's worth of keys ready if so many are left. False at the end, or on failure.
bool sb_reader_fill(sequence_reader *r);
// Passes the keys below `key`, and decodes as few of them as it can. False at the end.
bool sb_reader_skip(sequence_reader *r, const uint64_t *key);
// How many of the ready keys are at most `last`, which may be NULL.
size_t sb_reader_ready(const sequence_reader *r, const uint64_t *last);

SB_INLINE const uint64_t *reader_take(sequence_reader *r, size_t count) {
    const uint64_t *keys = r->keys;
    r->keys += count * r->archive->words;
    r->count -= count;
    return keys;
}

// The start of a block in a page. Its first key follows, and then the others in code.
typedef struct block_head {
    uint16_t bytes; // Of the whole block.
    uint16_t count;
} block_head;

#endif
