// BFS with no table: each layer is a sorted, compressed stream of keys, about three bytes a state.
//
// Children are sorted in batches, and merged into the next layer while old layers are read
// alongside to drop repeats. Most repeats are of the last few layers, so the older ones are read
// only as often as the new states can pay for. A repeat that slips through costs work but never
// optimality, and goes at the next full reading. Where play cannot go round in circles, most old
// layers are forgotten altogether.
#include "algorithms/breadth_first/lean_recovery.h"
#include "algorithms/dispatch.h"

enum {
    RECENT_LAYERS = 4,
    OLD_KEYS_READ_PER_STATE = 8,
    PARENTS_AT_ONCE = 32,
    SMALLEST_BATCH = 2048,
    LARGEST_BATCH_WORDS = 1 << 17,
};

typedef struct lean_buffers {
    candidate_block block;
    uint64_t echoes[]; // Recent keys by hash: repeats are often close, and dear to sort.
} lean_buffers;

typedef struct lean_search {
    sb_run *run;
    layer_list layers;
    layer_list batches;
    size_t held; // Keys in the layers.
    size_t reading_credit;
    lean_buffers *buffers;
    uint64_t *candidates; // Followed by scratch room for sorting them.
    size_t candidate_words;
    size_t candidate_count;
    bool found;
    uint64_t goal[PUZZLE_MAX_WORDS];
} lean_search;

// By the key's width and not the kernel's, so that every kernel gives the same counts.
SB_INLINE size_t echo_keys(size_t words) {
    return words <= 2 ? 2048 : 128;
}

// Whether the key is the last that came by with its hash. It is from now on.
SB_INLINE bool is_echo(lean_search *s, const uint64_t *key, size_t words) {
    uint64_t *echo =
        s->buffers->echoes + (key_hash(key, words) >> 32 & (echo_keys(words) - 1)) * words;
    bool same = key_equal(echo, key, words);
    key_copy(echo, key, words);
    return same;
}

SB_OUTLINE bool flush_candidates(lean_search *s, const puzzle *p) {
    size_t words = puzzle_words(p);
    size_t count = s->candidate_count;
    if (count == 0) {
        return true;
    }
    s->candidate_count = 0;
    sort_keys(s->candidates, count, s->candidates + count * words, words);
    layer *batch = add_layer(s->run, &s->batches, words);
    for (size_t i = 0; batch != NULL && i < count; i++) {
        const uint64_t *key = s->candidates + i * words;
        if (!key_equal(key, batch->key, words) &&
            !stream_write(s->run, &batch->stream, batch->key, key, words)) {
            return false;
        }
    }
    return batch != NULL;
}

SB_INLINE void expand_parents(lean_search *s, const puzzle *p, const uint64_t *parents,
                              size_t count) {
    size_t words = puzzle_words(p);
    uint64_t *children = s->candidates + s->candidate_count * words;
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        sb_move moves[PUZZLE_MAX_MOVES];
        is_echo(s, parents + i * words, words);
        made += puzzle_expand(p, parents + i * words, children + made * words, moves);
    }
    size_t kept = 0;
    for (size_t i = 0; i < made; i++) {
        uint64_t child[PUZZLE_MAX_WORDS];
        key_copy(child, children + i * words, words);
        if (SB_RARELY(puzzle_is_goal(p, child))) {
            s->found = true;
            key_copy(s->goal, child, words);
        }
        key_copy(children + kept * words, child, words);
        kept += !is_echo(s, child, words);
    }
    s->candidate_count += kept;
    s->run->generated += made;
}

// Batches grow with the search, so their buffer stays a small part of its memory.
SB_INLINE size_t reserve_candidates(lean_search *s, const puzzle *p) {
    size_t words = puzzle_words(p);
    size_t limit = max_size(min_size(s->held / 32, LARGEST_BATCH_WORDS), SMALLEST_BATCH) / words;
    size_t most = limit + PARENTS_AT_ONCE * puzzle_most_moves(p) + PUZZLE_MAX_MOVES;
    size_t needed = most * words + sort_scratch_words(most, words);
    if (needed > s->candidate_words) {
        sb_free(s->run, s->candidates, s->candidate_words * sizeof *s->candidates);
        s->candidate_words = needed + needed / 8;
        s->candidates = sb_alloc(s->run, s->candidate_words * sizeof *s->candidates);
    }
    return limit;
}

static bool expand_layer(lean_search *s, const puzzle *p) {
    size_t words = puzzle_words(p);
    size_t limit = reserve_candidates(s, p);
    layer *from = &s->layers.items[s->layers.count - 1];
    rewind_layer(from, words);
    for (size_t left = from->stream.count; s->candidates != NULL && left > 0 && !s->found;) {
        size_t count = run_claim(s->run, min_size(left, PARENTS_AT_ONCE));
        uint64_t parents[PARENTS_AT_ONCE * PUZZLE_MAX_WORDS];
        for (size_t i = 0; i < count; i++) {
            key_copy(parents + i * words, from->key, words);
            stream_read(&from->cursor, from->key, words);
        }
        expand_parents(s, p, parents, count);
        left -= count;
        bool full = s->candidate_count >= limit || left == 0;
        if (count == 0 || (full && !s->found && !flush_candidates(s, p))) {
            return false;
        }
    }
    return s->candidates != NULL;
}

static bool add_next_layer(lean_search *s, const puzzle *p) {
    size_t depth = s->layers.count;
    size_t oldest = depth - min_size(depth, RECENT_LAYERS);
    s->reading_credit += s->layers.items[depth - 1].stream.count * OLD_KEYS_READ_PER_STATE;
    if (s->reading_credit >= s->held) {
        s->reading_credit = 0;
        oldest = 0;
    }
    layer *next = add_layer(s->run, &s->layers, puzzle_words(p));
    if (next == NULL || !merge_batches(s->run, p, &s->batches, &s->layers.items[oldest], next,
                                       &s->buffers->block)) {
        return false;
    }
    empty_layers(s->run, &s->batches);
    s->held += next->stream.count;
    s->held -= forget_old_layer(s->run, &s->layers, s->held);
    return true;
}

static sb_status search_layers(lean_search *s, const puzzle *p) {
    while (s->layers.items[s->layers.count - 1].stream.count > 0) {
        s->run->lower_bound = (int)s->layers.count;
        bool expanded = expand_layer(s, p);
        size_t waiting = 0;
        for (size_t i = 0; i < s->batches.count; i++) {
            waiting += s->batches.items[i].stream.count;
        }
        sb_note_stored(s->run, s->held + waiting);
        if (s->found) {
            return recover_moves(s->run, p, &s->layers, s->goal);
        }
        if (!expanded || !add_next_layer(s, p)) {
            return s->run->failure;
        }
    }
    return SB_UNSOLVABLE;
}

static sb_status search(sb_run *run, const puzzle *p, const uint64_t *start) {
    size_t words = puzzle_words(p);
    size_t buffer_bytes = sizeof(lean_buffers) + echo_keys(words) * words * sizeof(uint64_t);
    lean_search s = {.run = run, .held = 1, .buffers = sb_alloc_zeroed(run, buffer_bytes)};
    layer *first = s.buffers != NULL ? add_layer(run, &s.layers, words) : NULL;
    sb_status status = SB_MEMOUT;
    if (first != NULL && stream_write(run, &first->stream, first->key, start, words)) {
        // Zeros could be a key that has not been seen; the start has been.
        for (size_t i = 0; i < echo_keys(words); i++) {
            key_copy(s.buffers->echoes + i * words, start, words);
        }
        status = search_layers(&s, p);
    }
    empty_layers(run, &s.batches);
    empty_layers(run, &s.layers);
    sb_free(run, s.batches.items, s.batches.capacity * sizeof(layer));
    sb_free(run, s.layers.items, s.layers.capacity * sizeof(layer));
    sb_free(run, s.candidates, s.candidate_words * sizeof *s.candidates);
    sb_free(run, s.buffers, buffer_bytes);
    return status;
}

sb_status KERNEL_NAME(sb_lean)(sb_run *run) {
    return open_and_search(run, search);
}
