// IDA* for puzzles where many paths lead to one state.
//
// A table of bounded size keeps the shortest way found to the first states met, across iterations.
// Once it holds every reachable state, an iteration cuts nothing off, which proves an instance
// unsolvable. States that do not fit are only checked against the path, which still ends.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_IDASTAR_GRAPH_H
#define SB_ALGORITHMS_DEPTH_FIRST_IDASTAR_GRAPH_H

#include "containers/state_store.h"
#include "kernel/kernel.h"

#include <string.h>

enum { TABLE_BYTES = 16 << 20, NO_BOUND = INT32_MAX };

// The word after each key.
typedef struct visit_note {
    int32_t g;
    int32_t bound; // Of the iteration that last came by in g moves.
} __attribute__((may_alias)) visit_note;

typedef struct graph_frame {
    uint64_t children[SUCCESSOR_WORDS];
    search_step steps[PUZZLE_MAX_MOVES];
    size_t count;
    size_t tried;
    int g;
} graph_frame;

typedef struct graph_search {
    sb_run *run;
    state_store table;
    graph_frame *path;
    size_t depth;
    size_t capacity;
    int bound;
    int next_bound;
} graph_search;

SB_INLINE store_layout noted_keys(const puzzle *p) {
    return (store_layout){puzzle_words(p), puzzle_words(p) + 1};
}

SB_INLINE visit_note *note_of(const graph_search *s, const puzzle *p, size_t number) {
    return (visit_note *)(store_record(&s->table, noted_keys(p), number) + puzzle_words(p));
}

SB_INLINE bool is_on_path(const graph_search *s, const puzzle *p, const uint64_t *key) {
    size_t words = puzzle_words(p);
    for (size_t i = 0; i + 1 < s->depth; i++) {
        if (key_equal(s->path[i].children + (s->path[i].tried - 1) * words, key, words)) {
            return true;
        }
    }
    return false;
}

// Expands a state unless it is beyond the bound or has been seen to. False if the run has failed.
static bool enter_state(graph_search *s, const puzzle *p, const uint64_t *key, int g) {
    uint32_t number = store_find(&s->table, noted_keys(p), key, key_hash(key, puzzle_words(p)));
    bool has_room = s->table.count * s->table.record_bytes < TABLE_BYTES;
    if (number != STORE_ABSENT) {
        visit_note note = *note_of(s, p, number);
        if (note.g < g || (note.g == g && note.bound == s->bound)) {
            return true;
        }
    } else if (!has_room && is_on_path(s, p, key)) {
        return true;
    }
    int h = max_int(estimate(p, s->run, key), 1);
    if (h == SB_DEAD_END || g + h > s->bound) {
        s->next_bound = min_int(s->next_bound, h == SB_DEAD_END ? NO_BOUND : g + h);
        return true;
    }
    if (number == STORE_ABSENT && has_room &&
        (number = store_put(&s->table, noted_keys(p), key)) == STORE_ABSENT) {
        return false;
    }
    if (number != STORE_ABSENT) {
        *note_of(s, p, number) = (visit_note){g, s->bound};
    }
    if (run_claim(s->run, 1) == 0) {
        return false;
    }
    graph_frame *frame = &s->path[s->depth++];
    frame->count = expand_pruned(p, s->run, key, frame->children, frame->steps);
    frame->tried = 0;
    frame->g = g;
    return true;
}

static sb_status write_graph_solution(const graph_search *s, int length) {
    sb_move *moves = sb_solution(s->run, length);
    for (size_t i = 0; moves != NULL && i < s->depth; i++) {
        const search_step *step = &s->path[i].steps[s->path[i].tried - 1];
        memcpy(moves + s->path[i].g, step->moves, step->length);
    }
    return moves != NULL ? SB_SOLVED : SB_MEMOUT;
}

// SB_UNSOLVABLE means that no solution is within the bound.
static sb_status search_graph(graph_search *s, const puzzle *p, const uint64_t *start) {
    graph_frame *path = run_reserve(s->run, s->path, &s->capacity, (size_t)s->bound, sizeof *path);
    s->path = path != NULL ? path : s->path;
    if (path == NULL || !enter_state(s, p, start, 0)) {
        return s->run->failure;
    }
    while (s->depth > 0) {
        graph_frame *frame = &path[s->depth - 1];
        if (frame->tried == frame->count) {
            s->depth--;
            continue;
        }
        const uint64_t *child = frame->children + frame->tried * puzzle_words(p);
        int g = frame->g + frame->steps[frame->tried++].length;
        s->run->generated++;
        if (!puzzle_is_goal(p, child)) {
            if (!enter_state(s, p, child, g)) {
                return s->run->failure;
            }
        } else if (g <= s->bound) {
            return write_graph_solution(s, g);
        } else {
            s->next_bound = min_int(s->next_bound, g);
        }
    }
    return SB_UNSOLVABLE;
}

static sb_status deepen_graph(sb_run *run, const puzzle *p, const uint64_t *start) {
    graph_search s = {.run = run,
                      .table = store_open(run, noted_keys(p)),
                      .next_bound = max_int(run->initial_h, 1)};
    sb_status status = SB_UNSOLVABLE;
    while (status == SB_UNSOLVABLE && s.next_bound != NO_BOUND) {
        run->lower_bound = s.bound = s.next_bound;
        s.next_bound = NO_BOUND;
        status = search_graph(&s, p, start);
    }
    sb_note_stored(run, s.table.count);
    sb_free(run, s.path, s.capacity * sizeof *s.path);
    sb_store_close(&s.table);
    return status;
}

#endif
