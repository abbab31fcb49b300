// The loop over the layers, for a search and for a count.
#include "containers/layers/checkpoint.h"

// Turns the batches into a layer. False if there is none, for want of new states or on failure.
static bool add_layer(layering *l) {
    sequence layer = {0};
    if (l->batches.count > 0 && sb_layers_tidy_all(l)) {
        merge_order order = {l->batches.items, l->batches.count, l->known.items, l->known.count,
                             .consume = true};
        sb_layers_merge(l, order, &layer);
    }
    sb_layers_empty(l, &l->batches);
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

sb_status sb_layered_search(sb_run *run, const sb_problem *problem, disk_traffic *traffic) {
    const census_space space = {problem, .starts = problem->start, .start_count = 1};
    layering l;
    sequence_list layers = {0};
    sb_layers_open(&l, run, problem, PAGES_ON_DISK);
    l.space = &space;
    bool going = sb_layers_sort_starts(&l);
    while (going && !l.found && add_layer(&l) && keep_layer(&l, &layers)) {
        run->lower_bound = (sb_cost)layers.count;
        going = sb_layers_expand(&l);
    }
    bool solved = l.found && !has_failed(&l) && sb_layers_recover(&l, &layers);
    sb_status status = solved                      ? SB_SOLVED
                       : l.found || has_failed(&l) ? run->failure
                                                   : SB_UNSOLVABLE;
    *traffic = l.archive.pages.traffic;
    sb_layers_close(&l);
    sb_layers_free(&l, &layers);
    return status;
}

static bool note_size(layering *l) {
    uint64_t *sizes = sb_reserve(l->run, l->sizes, &l->size_capacity, l->depth + 1, sizeof *sizes);
    if (sizes == NULL) {
        return sb_pages_fail(&l->archive.pages, SB_MEMOUT);
    }
    l->sizes = sizes;
    sizes[l->depth++] = last_layer(l)->count;
    return true;
}

bool sb_layered_count(sb_run *run, const census_space *space, const sb_enumeration *wanted) {
    layering l;
    checkpoint saved;
    sb_layers_open(&l, run, space->problem,
                   wanted->scratch == NULL ? PAGES_WHERE_THEY_FIT : PAGES_ON_DISK);
    l.space = space;
    l.watcher = wanted;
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
    sb_layers_close(&l);
    return counted;
}
