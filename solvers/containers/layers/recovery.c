// No state knows its parent. Each layer is expanded again until the next state of the solution
// turns up, from the page nearest to that state outwards, since a move seldom changes a key much.
#include "containers/layers/layers.h"

enum { CHILDREN_AT_ONCE = 512 };

typedef struct parent_hunt {
    layering *l;
    const sequence *layer;
    size_t group;
    size_t nearest; // Page.
    size_t first_task;
    KEY_ROOM(child);
    atomic_size_t best_task; // The first that has found a parent, whatever the threads' pace.
    KEY_ROOM(parent);
    sb_move move;
} parent_hunt;

static uint64_t *carve_children(const parent_hunt *h, carver *c) {
    const sb_problem *problem = h->l->problem;
    return carve(c, (h->group * problem->most_moves + problem->spare_keys) * problem->key_words *
                        sizeof(uint64_t));
}

static size_t page_of_task(const parent_hunt *h, size_t task) {
    size_t below = h->nearest;
    size_t above = h->layer->page_count - 1 - h->nearest;
    if (task > 2 * min_size(below, above)) {
        return below < above ? task : h->layer->page_count - 1 - task;
    }
    return task % 2 == 0 ? h->nearest + task / 2 : h->nearest - (task + 1) / 2;
}

static void note_parent(parent_hunt *h, size_t task, const uint64_t *parent) {
    const sb_problem *problem = h->l->problem;
    sb_step step;
    while (!problem->find_step(problem, parent, h->child, &step)) {
        parent += problem->key_words;
    }
    run_lock(h->l->run);
    if (task < h->best_task) {
        h->best_task = task;
        h->move = step.moves[0];
        key_copy(h->parent, parent, problem->key_words);
    }
    run_unlock(h->l->run);
}

static void search_page(void *context, size_t number, carver memory) {
    parent_hunt *h = context;
    const sb_problem *problem = h->l->problem;
    size_t task = h->first_task + number;
    sequence_reader reader = sb_reader_open(&h->l->archive, h->layer, &memory);
    uint64_t *children = carve_children(h, &memory);
    reader.next_page = page_of_task(h, task);
    reader.end_page = reader.next_page + 1;
    while (task < h->best_task && sb_reader_fill(&reader)) {
        size_t count = min_size(reader.count, h->group);
        const uint64_t *parents = reader_take(&reader, count);
        size_t made = problem->expand_keys(problem, parents, count, children);
        if (key_position(children, made, h->child, problem->key_words) < made) {
            note_parent(h, task, parents);
        }
    }
}

static bool find_parent(parent_hunt *h) {
    carver needed = {0};
    sb_reader_open(&h->l->archive, h->layer, &needed);
    carve_children(h, &needed);
    h->nearest = sb_sequence_find(&h->l->archive, h->layer, h->child);
    h->best_task = SIZE_MAX;
    // The nearest page goes alone, since it seldom leaves a team anything to do.
    h->first_task = 0;
    bool going = sb_layers_work(h->l, needed.used, 1, search_page, h);
    h->first_task = 1;
    return going && (h->best_task == 0 ||
                     sb_layers_work(h->l, needed.used, h->layer->page_count - 1, search_page, h));
}

bool sb_layers_recover(layering *l, const sequence_list *layers) {
    size_t words = l->archive.words;
    parent_hunt h = {.l = l,
                     .group = max_size(CHILDREN_AT_ONCE / words / l->problem->most_moves, 1)};
    key_copy(h.parent, l->goal, words);
    sb_move *moves = sb_solution(l->run, (int)layers->count);
    for (size_t depth = layers->count; moves != NULL && depth-- > 0;) {
        h.layer = &layers->items[depth];
        key_copy(h.child, h.parent, words);
        if (!find_parent(&h)) {
            return false;
        }
        moves[depth] = h.move;
    }
    return moves != NULL;
}
