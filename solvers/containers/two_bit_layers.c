#include "containers/two_bit_layers.h"

#include <stdatomic.h>
#include <string.h>

enum {
    BLOCK_WORDS = 64,
    BLOCK_STATES = 64 * BLOCK_WORDS,
    BLOCKS_AT_ONCE = 32,
    TEAM_STATES = 1 << 21, // In a smaller space, threads would fight over the cache lines.
    TEAM_LAYER = 1 << 14,
    PREFETCHED = 48,
};

// A state of the current layer has only `seen`, one of the next only `mark`, and an older one both.
typedef struct two_bit_word {
    uint64_t seen;
    uint64_t mark;
} two_bit_word;

static size_t block_count(uint64_t size) {
    return size / BLOCK_STATES + 1;
}

static size_t word_bytes(uint64_t size) {
    return block_count(size) * BLOCK_WORDS * sizeof(two_bit_word);
}

uint64_t sb_two_bits_bytes(uint64_t size) {
    return word_bytes(size) + block_count(size);
}

bool sb_two_bits_open(two_bit_layers *layers, sb_run *run, uint64_t size) {
    two_bit_word *words = sb_alloc_zeroed(run, sb_two_bits_bytes(size));
    *layers = (two_bit_layers){
        run, size, words, .is_active = words != NULL ? (uint8_t *)words + word_bytes(size) : NULL};
    return words != NULL;
}

void sb_two_bits_close(two_bit_layers *layers) {
    sb_free(layers->run, layers->words, sb_two_bits_bytes(layers->size));
    layers->words = NULL;
}

SB_INLINE uint64_t marks_of(const two_bit_word *word) {
    return __atomic_load_n(&word->mark, __ATOMIC_RELAXED);
}

SB_INLINE bool is_active(const two_bit_layers *layers, size_t block) {
    return __atomic_load_n(&layers->is_active[block], __ATOMIC_RELAXED) != 0;
}

// Most neighbours are old. Sifting them out first takes no branch and no lock.
static size_t keep_unmet(const two_bit_word *words, uint64_t *ranks, size_t count) {
    for (size_t i = 0; i < min_size(count, PREFETCHED); i++) {
        __builtin_prefetch(&words[ranks[i] / 64]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&words[ranks[min_size(i + PREFETCHED, count - 1)] / 64]);
        uint64_t rank = ranks[kept] = ranks[i];
        kept += ~(words[rank / 64].seen | marks_of(&words[rank / 64])) >> rank % 64 & 1;
    }
    return kept;
}

uint64_t sb_two_bits_add(const two_bit_layers *layers, uint64_t *ranks, size_t count) {
    const two_bit_layers local = *layers;
    count = keep_unmet(local.words, ranks, count);
    uint64_t added = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t *mark = &local.words[ranks[i] / 64].mark;
        uint64_t bit = bit_at(ranks[i] % 64);
        if (local.is_shared) {
            added += (__atomic_fetch_or(mark, bit, __ATOMIC_RELAXED) & bit) == 0;
        } else {
            added += (*mark & bit) == 0;
            *mark |= bit;
        }
        if (!is_active(&local, ranks[i] / BLOCK_STATES)) {
            __atomic_store_n(&local.is_active[ranks[i] / BLOCK_STATES], 1, __ATOMIC_RELAXED);
        }
    }
    return added;
}

// One pass over the active blocks, which the threads take in pieces.
typedef struct sweep {
    two_bit_layers *layers;
    const ranked_space *space;
    atomic_size_t next_block;
    atomic_uint_fast64_t added;
    uint64_t expanded; // The run's lock guards this.
    atomic_bool failed;
} sweep;

typedef struct block_range {
    size_t next;
    size_t end;
} block_range;

static bool take_block(sweep *s, block_range *range, size_t *block) {
    size_t blocks = block_count(s->layers->size);
    for (;;) {
        while (range->next < range->end) {
            *block = range->next++;
            if (is_active(s->layers, *block)) {
                return true;
            }
        }
        range->next = atomic_fetch_add(&s->next_block, BLOCKS_AT_ONCE);
        range->end = min_size(range->next + BLOCKS_AT_ONCE, blocks);
        if (range->next >= blocks || s->failed) {
            return false;
        }
    }
}

static void run_sweep(sweep *s, void (*work)(void *context)) {
    two_bit_layers *layers = s->layers;
    layers->is_shared =
        layers->run->threads > 1 && layers->size >= TEAM_STATES && layers->states >= TEAM_LAYER;
    if (layers->is_shared) {
        sb_run_team(layers->run, work, s);
    } else {
        work(s);
    }
    layers->is_shared = false;
}

static void advance_blocks(void *context) {
    sweep *s = context;
    block_range range = {0};
    for (size_t block = 0; take_block(s, &range, &block);) {
        two_bit_word *words = s->layers->words + block * BLOCK_WORDS;
        uint64_t current = 0;
        for (size_t i = 0; i < BLOCK_WORDS; i++) {
            current |= words[i].mark & ~words[i].seen;
            words[i] = (two_bit_word){words[i].seen | words[i].mark, words[i].seen};
        }
        s->layers->is_active[block] = current != 0;
    }
}

void sb_two_bits_advance(two_bit_layers *layers) {
    layers->states = layers->next_states;
    layers->next_states = 0;
    run_sweep(&(sweep){.layers = layers}, advance_blocks);
}

static void account(sweep *s, size_t expanded) {
    sb_run *run = s->layers->run;
    run_lock(run);
    s->expanded += expanded;
    if (expanded > 0 && run_claim(run, expanded) < expanded) {
        run->failure = SB_TIMEOUT;
        s->failed = true;
    }
    const sb_enumeration *watcher = s->layers->watcher;
    if (watcher != NULL && watcher->progress != NULL) {
        watcher->progress(s->layers->distance, (double)s->expanded / (double)s->layers->states,
                          watcher->context);
    }
    run_unlock(run);
}

static void expand_blocks(void *context) {
    enum { BETWEEN_ACCOUNTS = 1 << 16 };
    sweep *s = context;
    const ranked_space *space = s->space;
    uint64_t ranks[RANK_BATCH + 64] = {0};
    size_t count = 0;
    size_t expanded = 0;
    uint64_t added = 0;
    block_range range = {0};
    for (size_t block = 0; take_block(s, &range, &block);) {
        for (size_t i = block * BLOCK_WORDS; i < (block + 1) * BLOCK_WORDS; i++) {
            const two_bit_word *word = &s->layers->words[i];
            for (uint64_t left = word->seen & ~marks_of(word); left != 0; left &= left - 1) {
                ranks[count++] = i * 64 + lowest_bit(left);
            }
            if (count >= RANK_BATCH) {
                added += space->expand(space->context, ranks, RANK_BATCH, s->layers);
                expanded += RANK_BATCH;
                count -= RANK_BATCH;
                memcpy(ranks, ranks + RANK_BATCH, count * sizeof *ranks);
            }
        }
        if (expanded >= BETWEEN_ACCOUNTS) {
            account(s, expanded);
            expanded = 0;
        }
    }
    s->added += added + space->expand(space->context, ranks, count, s->layers);
    account(s, expanded + count);
}

bool sb_two_bits_expand(two_bit_layers *layers, const ranked_space *space) {
    sweep s = {.layers = layers, .space = space};
    run_sweep(&s, expand_blocks);
    layers->next_states = s.added;
    if (!s.failed) {
        sb_two_bits_advance(layers);
    }
    return !s.failed;
}

bool sb_two_bits_count(two_bit_layers *layers, const ranked_space *space, int64_t distance,
                       const sb_enumeration *wanted) {
    bool going = true;
    layers->watcher = wanted;
    for (layers->distance = distance; going && layers->states > 0; layers->distance++) {
        wanted->visit(layers->distance, layers->states, wanted->context);
        going = sb_two_bits_expand(layers, space);
    }
    return going;
}
