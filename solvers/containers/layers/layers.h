// What the steps of a layered search share.
//
// The last layer is expanded into batches, each sorted in memory and written out. The batches are
// merged into the next layer while all the earlier states are read alongside, to drop repeats.
// Threads split each step by spans of keys.
#ifndef SB_CONTAINERS_LAYERS_LAYERS_H
#define SB_CONTAINERS_LAYERS_LAYERS_H

#include "containers/layers/sequence.h"

#define KEY_ROOM(name) uint64_t name[SB_MAX_KEY_WORDS]

typedef struct sequence_list {
    sequence *items;
    size_t count;
    size_t capacity;
} sequence_list;

typedef struct layering {
    sb_run *run;
    const sb_problem *problem;
    const census_space *space;
    const sb_enumeration *watcher; // NULL in a search.
    struct checkpoint *checkpoint; // Or NULL.
    archive archive;

    // Every state so far. The last layer comes last; the others are merged when they are many.
    sequence_list known;
    sequence_list batches;
    uint64_t *sizes; // Of the layers.
    size_t depth;    // How many there are.
    size_t size_capacity;
    bool found;
    KEY_ROOM(goal);

    size_t lanes; // Threads that memory allows.
    size_t largest_page;
    uint64_t bytes_at_start; // Of the run's memory, with that set aside for pages.
    uint8_t *workspace;
    size_t lane_bytes;
} layering;

SB_INLINE bool has_failed(const layering *l) {
    return l->archive.pages.failed;
}

SB_INLINE sequence *last_layer(const layering *l) {
    return &l->known.items[l->known.count - 1];
}

// workspace.c
typedef enum page_place { PAGES_ON_DISK, PAGES_WHERE_THEY_FIT, PAGES_IN_MEMORY } page_place;
void sb_layers_open(layering *l, sb_run *run, const sb_problem *problem, page_place place);
void sb_layers_close(layering *l);
// The most working memory that a lane can have now.
size_t sb_layers_allowance(const layering *l);
// For a sequence of about so many keys, such that every lane gets several.
size_t sb_layers_page_bytes(const layering *l, uint64_t keys);
// How many lanes so many keys are worth.
size_t sb_layers_lanes_for(const layering *l, uint64_t keys);
// Does the tasks in order on the lanes, each with so much working memory. False on failure.
typedef void layer_task(void *context, size_t number, carver room);
bool sb_layers_work(layering *l, size_t bytes, size_t tasks, layer_task *task, void *context);
// False if the search has failed, as it does now if its time is up.
bool sb_layers_go_on(layering *l);
// The list takes the sequence, or on failure frees it.
bool sb_layers_add(layering *l, sequence_list *list, sequence *s);
void sb_layers_empty(layering *l, sequence_list *list);
void sb_layers_free(layering *l, sequence_list *list);

// expansion.c. Both fill `batches`, and the second stops early if it finds a goal.
bool sb_layers_sort_starts(layering *l);
bool sb_layers_expand(layering *l);

// merging.c. The keys of the inputs that are in none of the sieves.
typedef struct merge_order {
    const sequence *inputs;
    size_t input_count;
    const sequence *sieves;
    size_t sieve_count;
    bool consume;         // Its inputs, whose pages it may then release.
    const uint64_t *keys; // In place of inputs, on one lane: distinct keys in order.
    size_t key_count;
} merge_order;

bool sb_layers_merge(layering *l, merge_order order, sequence *merged);
// How many inputs and sieves one merge can read within memory. A key_set could number no more.
enum { LEAST_FAN_IN = 4, MOST_FAN_IN = 128 };
size_t sb_layers_fan_in(const layering *l);

// tidying.c. Merges within a list: batches that have piled up, and all that is too much for the
// merge that makes the next layer.
bool sb_layers_tidy_batches(layering *l);
bool sb_layers_tidy_all(layering *l);

// recovery.c. Finds the moves to the goal, which lies one past the last of the layers.
bool sb_layers_recover(layering *l, const sequence_list *layers);

#endif
