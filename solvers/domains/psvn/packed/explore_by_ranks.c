#include "domains/psvn/packed/explorer.h"

#include <stdatomic.h>

typedef struct ranked_explorer {
    explorer *e;
    atomic_bool *failed;
} ranked_explorer;

SB_INLINE uint64_t expand_keys(const explorer *e, size_t words, const uint64_t *keys, size_t count,
                               const two_bit_layers *layers, size_t *work) {
    enum { AT_ONCE = 512 };
    uint64_t parents[EXPLORED_WORDS];
    rule_move moves[EXPLORED_WORDS + SPARE_MOVES];
    size_t listed = expand_batch(&e->program, words, keys, count, NULL, NULL, parents, moves);
    uint64_t added = 0;
    for (size_t first = 0; first < listed; first += AT_ONCE) {
        uint64_t ranks[AT_ONCE];
        size_t some = min_size(AT_ONCE, listed - first);
        sb_psvn_rank(&e->ranking, parents + first * words, some, ranks);
        added += sb_two_bits_add(layers, ranks, some);
    }
    *work += listed;
    return added;
}

static uint64_t expand(const void *context, const uint64_t *ranks, size_t count,
                       const two_bit_layers *layers) {
    const ranked_explorer *r = context;
    const explorer *e = r->e;
    const exploration *order = e->order;
    size_t words = e->store.key_words;
    uint64_t added = 0;
    size_t work = 0;
    uint64_t keys[RANK_BATCH * PSVN_MAX_WORDS];
    for (size_t first = 0; first < count && !*r->failed; first += e->batch) {
        uint64_t *batch = keys + first * words;
        size_t some = min_size(e->batch, count - first);
        sb_psvn_unrank(&e->ranking, ranks + first, some, batch);
        added += words == 1 ? expand_keys(e, 1, batch, some, layers, &work)
                            : expand_keys(e, words, batch, some, layers, &work);
    }
    if (order->counts == NULL && count > 0) {
        run_lock(e->run);
        e->run->generated += work;
        *r->failed = *r->failed || !order->visit(order->context, e->distance, keys, count);
        run_unlock(e->run);
    }
    return added;
}

static void move_layer(const explorer *e, size_t first, size_t end, two_bit_layers *layers) {
    for (; first < end; first += RANK_BATCH) {
        uint64_t ranks[RANK_BATCH];
        size_t count = min_size(RANK_BATCH, end - first);
        sb_psvn_rank(&e->ranking, sb_store_key(&e->store, first), count, ranks);
        layers->next_states += sb_two_bits_add(layers, ranks, count);
    }
    sb_two_bits_advance(layers);
}

bool sb_psvn_explore_by_ranks(explorer *e) {
    const exploration *order = e->order;
    two_bit_layers layers;
    if (!sb_two_bits_open(&layers, e->run, e->ranking.size)) {
        return false;
    }
    move_layer(e, 0, e->layer_start, &layers);
    move_layer(e, e->layer_start, e->layer_end, &layers);
    sb_store_close(&e->store);

    atomic_bool failed = false;
    ranked_space space = {e->ranking.size, 0, expand, &(ranked_explorer){e, &failed}};
    if (order->counts != NULL && !sb_two_bits_count(&layers, &space, e->distance, order->counts)) {
        failed = true;
    }
    for (uint64_t met = e->layer_start; !failed && layers.states > 0; e->distance++) {
        met += layers.states;
        if (met > order->most_states || e->run->generated > order->most_work) {
            e->end = EXPLORE_TOO_LARGE;
            failed = true;
        } else if (!sb_two_bits_expand(&layers, &space)) {
            failed = true;
        }
    }
    sb_two_bits_close(&layers);
    return !failed;
}
