// Keeps the sequences few enough for one merge to read them all within memory.
#include "containers/layers/checkpoint.h"

#include <stdlib.h>

// Only sequences of like size are merged if there is a choice, so a key is rewritten few times.
enum { LIKE_SIZE_WITHIN = 4, CROWD_OF_LAYERS = 16 };

typedef struct tidy_order {
    sequence_list *list;
    size_t kept;  // At its end, which are left alone.
    size_t crowd; // So many of like size become one.
    size_t most;  // Of the others.
} tidy_order;

static int by_count(const void *left, const void *right) {
    uint64_t a = ((const sequence *)left)->count;
    uint64_t b = ((const sequence *)right)->count;
    return (a > b) - (a < b);
}

static bool merge_within(layering *l, sequence_list *list, size_t first, size_t count) {
    sequence *inputs = list->items + first;
    bool are_batches = list == &l->batches;
    sequence merged;
    merge_order order = {.inputs = inputs, .input_count = count, .consume = are_batches};
    if (!sb_layers_merge(l, order, &merged)) {
        return false;
    }
    // The last checkpoint needs its pages until there is another.
    sequence retired[MOST_FAN_IN];
    memcpy(retired, inputs, count * sizeof *inputs);
    *inputs = merged;
    memmove(inputs + 1, inputs + count, (list->count - first - count) * sizeof *inputs);
    list->count -= count - 1;
    if (!are_batches) {
        sb_checkpoint_save(l);
    }
    for (size_t i = 0; i < count; i++) {
        sb_sequence_free(&l->archive, &retired[i]);
    }
    return !has_failed(l);
}

static bool tidy(layering *l, tidy_order order) {
    sequence_list *list = order.list;
    while (!has_failed(l)) {
        size_t count = list->count - order.kept;
        if (count < order.crowd && count <= order.most) {
            return true;
        }
        qsort(list->items, count, sizeof *list->items, by_count);
        size_t first = 0;
        while (first + order.crowd <= count && list->items[first + order.crowd - 1].count >
                                                   list->items[first].count * LIKE_SIZE_WITHIN) {
            first++;
        }
        if (first + order.crowd <= count) {
            merge_within(l, list, first, order.crowd);
        } else if (count > order.most) {
            merge_within(l, list, 0, min_size(count - order.most + 1, sb_layers_fan_in(l)));
        } else {
            return true;
        }
    }
    return false;
}

bool sb_layers_tidy_batches(layering *l) {
    return tidy(l, (tidy_order){&l->batches, 0, sb_layers_fan_in(l), SIZE_MAX});
}

bool sb_layers_tidy_all(layering *l) {
    size_t fan_in = sb_layers_fan_in(l);
    size_t most = fan_in / 2 - 1;
    size_t crowd = max_size(min_size(CROWD_OF_LAYERS, most / 2), 2);
    return (l->known.count == 0 || tidy(l, (tidy_order){&l->known, 1, crowd, most})) &&
           tidy(l, (tidy_order){&l->batches, 0, fan_in, fan_in - l->known.count});
}
