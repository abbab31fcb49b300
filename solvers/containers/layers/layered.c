// The loop over the layers, for a search and for a count.
#include "containers/layers/checkpoint.h"

static layering open_layers(sb_run *run, const layered_space *space) {
    return (layering){
        .run = run, .space = space, .archive = sb_archive_open(run, space->key_words)};
}

static void empty_list(layering *l, sequence_list *list) {
    while (list->count > 0) {
        sb_sequence_free(&l->archive, &list->items[--list->count]);
    }
}

static void free_list(layering *l, sequence_list *list) {
    empty_list(l, list);
    sb_free(l->run, list->items, list->capacity * sizeof *list->items);
}

static void close_layers(layering *l) {
    sb_pages_close(&l->archive.pages);
    free_list(l, &l->known);
    free_list(l, &l->batches);
    sb_free(l->run, l->sizes, l->size_capacity * sizeof *l->sizes);
    sb_free(l->run, l->workspace, l->lanes * l->lane_bytes);
}

// Turns the batches into a layer. False if there is none, for want of new states or on failure.
static bool add_layer(layering *l) {
    sequence layer = {0};
    if (l->batches.count > 0 && sb_layers_tidy_all(l)) {
        merge_order order = {l->batches.items, l->batches.count, l->known.items, l->known.count,
                             .consume = true};
        sb_layers_merge(l, order, &layer);
    }
    empty_list(l, &l->batches);
    if (layer.count == 0) {
        sb_sequence_free(&l->archive, &layer);
        return false;
    }
    l->run->stored += layer.count;
    return sb_layers_add(l, &l->known, &layer);
}

// The moves are found from the layers as they were made, so `known` only borrows them.
static bool keep_layer(layering *l, sequence_list *layers) {
    sequence owner = *last_layer(l);
    last_layer(l)->borrowed = true;
    return sb_layers_add(l, layers, &owner);
}

sb_status sb_layered_search(sb_run *run, const layered_space *space, disk_traffic *traffic) {
    layering l = open_layers(run, space);
    sequence_list layers = {0};
    sb_layers_share_memory(&l, false);
    bool going = sb_layers_sort_starts(&l);
    while (going && !l.found && add_layer(&l) && keep_layer(&l, &layers)) {
        run->lower_bound = (int)layers.count;
        going = sb_layers_expand(&l);
    }
    bool solved = l.found && !has_failed(&l) && sb_layers_recover(&l, &layers);
    sb_status status = solved                      ? SB_SOLVED
                       : l.found || has_failed(&l) ? run->failure
                                                   : SB_UNSOLVABLE;
    *traffic = l.archive.pages.traffic;
    close_layers(&l);
    free_list(&l, &layers);
    return status;
}

static bool note_size(layering *l) {
    uint64_t *sizes = run_reserve(l->run, l->sizes, &l->size_capacity, l->depth + 1, sizeof *sizes);
    if (sizes == NULL) {
        return sb_pages_fail(&l->archive.pages, SB_MEMOUT);
    }
    l->sizes = sizes;
    sizes[l->depth++] = last_layer(l)->count;
    return true;
}

bool sb_layered_count(sb_run *run, const layered_space *space, const sb_enumeration *wanted) {
    layering l = open_layers(run, space);
    checkpoint saved;
    l.watcher = wanted;
    sb_layers_share_memory(&l, wanted->scratch == NULL);
    bool going = wanted->scratch == NULL || sb_checkpoint_open(&l, &saved);
    bool resumed = l.depth > 0;
    for (size_t i = 0; going && i < l.depth; i++) {
        wanted->visit((int64_t)i, l.sizes[i], wanted->context);
    }
    going = going && (resumed ? sb_layers_expand(&l) : sb_layers_sort_starts(&l));
    while (going && add_layer(&l) && note_size(&l) && sb_checkpoint_save(&l)) {
        wanted->visit((int64_t)l.depth - 1, last_layer(&l)->count, wanted->context);
        going = sb_layers_expand(&l);
    }
    bool counted = !has_failed(&l);
    // A full disk should not stay full, but a limit set too low must not cost an earlier run's
    // work.
    sb_checkpoint_close(&l, !counted && (resumed || run->failure == SB_TIMEOUT));
    close_layers(&l);
    return counted;
}
