// How a layered search shares out its memory and its threads.
#include "containers/layers/layers.h"

enum {
    KIB = 1024,
    PAGES_IN_A_LANE = 128,
    LARGEST_PAGE = 256 * KIB,
    LARGEST_HELD_PAGE = 8 * KIB,    // Small ones are freed sooner, and no disk wants them large.
    LEAST_LANE_BLOCKS = 128,        // A lane with less memory would merge too few batches at once.
    LEAST_WORKING = 4096 * KIB,     // No page stays in memory at its expense.
    LEAST_HELD_WORKING = 512 * KIB, // With all in memory, lanes get this and a share of the layers.
    KEYS_FOR_A_LANE = 4096,
};

static size_t power_below(size_t value) {
    return bit_at(highest_bit(value | 1));
}

static size_t page_within(const layering *l, size_t wanted, size_t most) {
    return max_size(power_below(min_size(wanted, most)), sb_place_bytes(l->archive.block_bytes));
}

void sb_layers_open(layering *l, sb_run *run, const sb_problem *problem, page_place place) {
    *l = (layering){run, problem,
                    .archive = sb_archive_open(run, problem->key_words, place == PAGES_IN_MEMORY)};
    uint64_t bytes = run->limits.bytes - run->live_bytes;
    uint64_t resident =
        place == PAGES_WHERE_THEY_FIT ? (bytes - min_size(bytes, LEAST_WORKING)) / 2 : 0;
    size_t affordable = (bytes - resident) / (LEAST_LANE_BLOCKS * l->archive.block_bytes);
    l->archive.pages.resident_room = resident;
    l->bytes_at_start = run->live_bytes + resident;
    l->lanes = max_size(min_size((size_t)run->threads, affordable), 1);
    l->largest_page = page_within(l, (bytes - resident) / l->lanes / PAGES_IN_A_LANE,
                                  place == PAGES_IN_MEMORY ? LARGEST_HELD_PAGE : LARGEST_PAGE);
    run->threads = (int)l->lanes;
}

void sb_layers_close(layering *l) {
    sb_pages_close(&l->archive.pages);
    sb_layers_free(l, &l->known);
    sb_layers_free(l, &l->batches);
    sb_free(l->run, l->sizes, l->size_capacity * sizeof *l->sizes);
    sb_free(l->run, l->workspace, l->lanes * l->lane_bytes);
}

// The indexes of pages grow while the lanes work, so room is left for them to treble.
size_t sb_layers_allowance(const layering *l) {
    const sb_run *run = l->run;
    uint64_t taken = run->live_bytes - l->lanes * l->lane_bytes + l->archive.pages.resident_room;
    // These lists grow by the threads' timing, on which the size of a batch should not depend.
    taken -= l->archive.pages.vacant_bytes % (run->limits.bytes / 32 + 1);
    uint64_t left = run->limits.bytes - min_size(taken, run->limits.bytes);
    uint64_t indexes = taken - min_size(l->bytes_at_start, taken);
    uint64_t usable = left - max_size(left / 8, min_size(2 * indexes, left / 3 * 2));
    if (l->archive.pages.never_spills) {
        usable = min_size(usable, LEAST_HELD_WORKING + indexes / 2);
    }
    // The heap rounds a small block up by as much as a quarter.
    return (usable > KIB * KIB ? usable : usable / 5 * 4) / l->lanes / 64 * 64;
}

size_t sb_layers_page_bytes(const layering *l, uint64_t keys) {
    return page_within(l, keys / 8 / l->lanes, l->largest_page);
}

size_t sb_layers_lanes_for(const layering *l, uint64_t keys) {
    return max_size(min_size(keys / KEYS_FOR_A_LANE, l->lanes), 1);
}

static bool reserve_workspace(layering *l, size_t bytes) {
    size_t allowed = max_size(sb_layers_allowance(l), bytes);
    if (l->lane_bytes < bytes || l->lane_bytes > allowed + allowed / 32) {
        sb_free(l->run, l->workspace, l->lanes * l->lane_bytes);
        bytes = min_size(bytes + bytes / 256 * 64, allowed);
        l->workspace = sb_archive_alloc(&l->archive, l->lanes * bytes);
        l->lane_bytes = l->workspace != NULL ? bytes : 0;
    }
    return !has_failed(l);
}

typedef struct task_queue {
    layering *l;
    layer_task *task;
    void *context;
    size_t count;
    atomic_size_t next_lane;
    atomic_size_t next_task;
} task_queue;

static void take_tasks(void *context) {
    task_queue *queue = context;
    layering *l = queue->l;
    carver room = {.memory = l->workspace + queue->next_lane++ * l->lane_bytes};
    for (size_t number; (number = queue->next_task++) < queue->count && sb_layers_go_on(l);) {
        queue->task(queue->context, number, room);
    }
}

bool sb_layers_work(layering *l, size_t bytes, size_t tasks, layer_task *task, void *context) {
    task_queue queue = {.l = l, .task = task, .context = context, .count = tasks};
    if (!reserve_workspace(l, bytes)) {
        return false;
    }
    if (tasks > 1 && l->lanes > 1) {
        sb_run_team(l->run, take_tasks, &queue);
    } else {
        take_tasks(&queue);
    }
    return !has_failed(l);
}

bool sb_layers_go_on(layering *l) {
    return sb_run_is_late(l->run) ? sb_pages_fail(&l->archive.pages, SB_TIMEOUT) : !has_failed(l);
}

bool sb_layers_add(layering *l, sequence_list *list, sequence *s) {
    sequence *items = has_failed(l) ? NULL
                                    : sb_reserve(l->run, list->items, &list->capacity,
                                                 list->count + 1, sizeof *s);
    if (items == NULL) {
        sb_sequence_free(&l->archive, s);
        return sb_pages_fail(&l->archive.pages, SB_MEMOUT);
    }
    list->items = items;
    items[list->count++] = *s;
    *s = (sequence){0};
    return true;
}

void sb_layers_empty(layering *l, sequence_list *list) {
    while (list->count > 0) {
        sb_sequence_free(&l->archive, &list->items[--list->count]);
    }
}

void sb_layers_free(layering *l, sequence_list *list) {
    sb_layers_empty(l, list);
    sb_free(l->run, list->items, list->capacity * sizeof *list->items);
}
