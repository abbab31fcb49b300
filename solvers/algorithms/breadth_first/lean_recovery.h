// Which layers `lean` may forget, and how it finds the moves from those that are left.
#ifndef SB_ALGORITHMS_BREADTH_FIRST_LEAN_RECOVERY_H
#define SB_ALGORITHMS_BREADTH_FIRST_LEAN_RECOVERY_H

#include "algorithms/breadth_first/lean_layers.h"

#ifdef PUZZLE_IS_ACYCLIC

#include "algorithms/breadth_first/backward_states.h"

enum { KEPT_EVERY = 8, FORGET_AFTER = 8, FORGET_FROM_STATES = 1 << 16 };

// A forgotten state may be met and expanded again, but play ends, so the search does too. Returns
// how many states are gone.
SB_INLINE size_t forget_old_layer(sb_run *run, layer_list *layers, size_t held) {
    size_t depth = layers->count - min_size(layers->count, FORGET_AFTER + 1);
    if (held < FORGET_FROM_STATES || depth % KEPT_EVERY == 0) {
        return 0;
    }
    key_stream *stream = &layers->items[depth].stream;
    size_t count = stream->count;
    sb_stream_free(run, stream, NULL);
    *stream = (key_stream){0};
    return count;
}

// Searches back from `target` across the forgotten layers, and stops `kept` on a state found.
SB_OUTLINE bool bridge_forgotten(sb_run *run, const puzzle *p, layer *kept, const uint64_t *target,
                                 size_t distance, sb_move *moves) {
    backward_side back;
    bool grown = backward_open_at(&back, p, run, target);
    for (size_t i = 0; grown && i < distance; i++) {
        grown = backward_grow(&back, p);
    }
    if (grown) {
        while (backward_first_met(&back, p, kept->key, 1) != 0) {
            stream_read(&kept->cursor, kept->key, puzzle_words(p));
        }
        backward_moves(&back, p, kept->key, (int)distance, moves);
    }
    backward_close(&back);
    return grown;
}

#else

// With cycles, a search that forgot would never end on an unsolvable instance.
SB_INLINE size_t forget_old_layer(sb_run *run, layer_list *layers, size_t held) {
    (void)run;
    (void)layers;
    (void)held;
    return 0;
}

#endif

// Walks back from a goal that is one move past the last layer.
static sb_status recover_moves(sb_run *run, const puzzle *p, layer_list *layers,
                               const uint64_t *goal) {
    sb_move *moves = sb_solution(run, (int)layers->count);
    const uint64_t *target = goal;
    for (size_t depth = layers->count; moves != NULL && depth > 0;) {
        size_t distance = 1;
        while (layers->items[depth - distance].stream.count == 0) {
            distance++;
        }
        depth -= distance;
        layer *kept = &layers->items[depth];
        rewind_layer(kept, puzzle_words(p));
#ifdef PUZZLE_IS_ACYCLIC
        if (distance > 1 && !bridge_forgotten(run, p, kept, target, distance, moves + depth)) {
            return run->failure;
        }
#endif
        while (distance == 1 && !find_move(p, kept->key, target, &moves[depth])) {
            stream_read(&kept->cursor, kept->key, puzzle_words(p));
        }
        target = kept->key;
    }
    return moves != NULL ? SB_SOLVED : SB_MEMOUT;
}

#endif
