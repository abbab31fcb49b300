// From the last layer to sorted batches of its children.
//
// Each lane has a span of the layer, and makes one batch a round. No lane's work depends on the
// pace of another, so a search gives the same counts and moves each time.
#include "containers/layers/layers.h"

enum {
    CHILDREN_AT_ONCE = 512,
    ECHO_WORDS = 1 << 15,
    CACHED_BATCH_WORDS = 1 << 18, // It sorts fastest, so only a large layer has larger ones.
    LARGEST_BATCH = 1 << 30,
    SCOUTED_IN_A_ROUND = 1 << 16,
    PARENTS_BETWEEN_CHECKS = 1024,
};

typedef struct lane {
    key_span span; // What is left of it.
    KEY_ROOM(done);
    bool finished;
    uint64_t quota;
    uint64_t expanded; // These are of the last round.
    uint64_t generated;
    sequence batch;
    bool found; // Then `done` is the goal.
} lane;

typedef struct expansion {
    layering *l;
    sequence layer;
    bool scouting; // For a goal only: no child is kept.
    size_t group;  // Parents expanded at once.
    size_t batch_keys;
    size_t echo_keys;
    size_t page_bytes;
    lane *lanes;
} expansion;

typedef struct lane_room {
    sequence_reader reader;
    sequence_writer writer;
    uint64_t *echoes; // Recent keys by hash: repeats are often close, and dear to sort.
    uint64_t *keys;
    uint64_t *scratch;
} lane_room;

static lane_room lay_out(expansion *e, sequence *batch, carver *c) {
    archive *a = &e->l->archive;
    lane_room room = {.reader = sb_reader_open(a, &e->layer, c)};
    room.writer = sb_writer_open(a, batch, e->page_bytes, c);
    room.echoes = carve(c, e->echo_keys * a->words * sizeof(uint64_t));
    room.keys = carve(c, (e->batch_keys + e->l->problem->spare_keys) * a->words * sizeof(uint64_t));
    room.scratch = carve(c, sort_scratch_words(e->batch_keys, a->words) * sizeof(uint64_t));
    return room;
}

// Sizes the batches for a lane with so many keys to sort in all, and returns its bytes.
static size_t fit_batches(expansion *e, uint64_t keys, size_t least) {
    size_t words = e->l->archive.words;
    size_t key_bytes = words * sizeof(uint64_t);
    size_t allowance = sb_layers_allowance(e->l);
    size_t echoes = min_size(min_size(ECHO_WORDS / words, allowance / 8 / key_bytes), keys);
    e->echo_keys = bit_at(highest_bit(echoes | 1));
    e->batch_keys = 0;
    carver fixed = {0};
    lay_out(e, NULL, &fixed);
    size_t affordable = (allowance - min_size(fixed.used + 128, allowance)) /
                        (2 * key_bytes + (words > 1 ? 10 : 1));
    size_t wanted = min_size(keys + least, max_size(CACHED_BATCH_WORDS / words, keys / 32));
    e->batch_keys = max_size(min_size(min_size(wanted, affordable), LARGEST_BATCH), least);
    carver all = {0};
    lay_out(e, NULL, &all);
    return all.used;
}

static void write_batch(const archive *a, lane_room *room, size_t count) {
    sb_writer_put(&room->writer, room->keys,
                  a->work->sort(room->keys, count, room->scratch, a->words));
    sb_writer_finish(&room->writer);
}

// Returns how many of the children are kept.
static size_t expand_group(const expansion *e, lane *me, uint64_t *echoes, const uint64_t *parents,
                           size_t count, uint64_t *children) {
    const sb_problem *problem = e->l->problem;
    const key_work *work = e->l->archive.work;
    size_t words = problem->key_words;
    if (!e->scouting) {
        work->drop_echoes(echoes, e->echo_keys - 1, parents, count, children, words);
    }
    size_t made = problem->expand_keys(problem, parents, count, children);
    size_t goal = e->l->watcher == NULL ? problem->find_goal(problem, children, made) : made;
    me->found = goal < made;
    key_copy(me->done, me->found ? children + goal * words : parents + (count - 1) * words, words);
    me->span.after = me->done;
    me->expanded += count;
    me->generated += made;
    return e->scouting
               ? 0
               : work->drop_echoes(echoes, e->echo_keys - 1, children, made, children, words);
}

static void make_batch(void *context, size_t number, carver memory) {
    expansion *e = context;
    lane *me = &e->lanes[number];
    if (me->quota == 0) {
        return;
    }
    const archive *a = &e->l->archive;
    lane_room room = lay_out(e, &me->batch, &memory);
    for (size_t i = 0; i < e->echo_keys; i++) {
        key_copy(room.echoes + i * a->words, first_key(a, &e->layer, 0), a->words);
    }
    sb_reader_start(&room.reader, me->span, false);
    size_t most = e->group * max_size(e->l->problem->most_moves, 1);
    size_t count = 0;
    for (uint64_t next_check = 0; !me->found;) {
        sb_reader_fill(&room.reader);
        size_t ready = sb_reader_ready(&room.reader, me->span.last);
        size_t parents = min_size(min_size(ready, e->group), me->quota - me->expanded);
        me->finished = ready == 0;
        if (parents == 0 || count + most > e->batch_keys) {
            write_batch(a, &room, count);
            return;
        }
        if (me->expanded >= next_check) {
            next_check += PARENTS_BETWEEN_CHECKS;
            if (!sb_layers_go_on(e->l)) {
                return;
            }
        }
        count += expand_group(e, me, room.echoes, reader_take(&room.reader, parents), parents,
                              room.keys + count * a->words);
    }
}

// Shares what the node limit leaves among the unfinished lanes.
static void set_quotas(const expansion *e, size_t count) {
    const sb_run *run = e->l->run;
    lane *lanes = e->lanes;
    size_t busy = 0;
    for (size_t i = 0; i < count; i++) {
        busy += !lanes[i].finished;
    }
    uint64_t left = min_size(run->limits.nodes - run->expanded,
                             e->scouting ? busy * SCOUTED_IN_A_ROUND : UINT64_MAX);
    for (size_t i = 0, rank = 0; i < count; i++) {
        lanes[i].quota = lanes[i].finished ? 0 : left / busy + (rank++ < left % busy);
    }
}

static void gather_round(layering *l, lane *lanes, size_t count) {
    for (lane *one = lanes; one < lanes + count; one++) {
        l->run->expanded += one->expanded;
        l->run->generated += one->generated;
        one->expanded = one->generated = 0;
        if (one->found && !l->found) {
            l->found = true;
            key_copy(l->goal, one->done, l->archive.words);
        }
        if (one->batch.index != NULL) {
            sb_layers_add(l, &l->batches, &one->batch);
        }
    }
}

static bool expand_layer(layering *l, bool scouting) {
    sb_run *run = l->run;
    size_t branching = max_size(l->problem->most_moves, 1);
    expansion e = {.l = l, .layer = *last_layer(l), .scouting = scouting};
    e.group = max_size(min_size(CHILDREN_AT_ONCE / l->archive.words / branching, e.layer.count), 1);
    e.page_bytes = sb_layers_page_bytes(l, e.layer.count);
    size_t count = max_size(min_size(sb_layers_lanes_for(l, e.layer.count), e.layer.page_count), 1);
    e.lanes = sb_archive_alloc(&l->archive, count * sizeof *e.lanes);
    for (size_t i = 0; e.lanes != NULL && i < count; i++) {
        size_t end = (i + 1) * e.layer.page_count / count;
        e.lanes[i] = (lane){.span = {i > 0 ? e.lanes[i - 1].span.last : NULL,
                                     i + 1 < count ? first_key(&l->archive, &e.layer, end) : NULL}};
    }
    uint64_t before = run->expanded;
    while (e.lanes != NULL && !l->found && run->expanded - before < e.layer.count &&
           sb_layers_tidy_batches(l)) {
        if (run->expanded == run->limits.nodes) {
            sb_pages_fail(&l->archive.pages, SB_TIMEOUT);
            break;
        }
        set_quotas(&e, count);
        size_t bytes =
            fit_batches(&e, (e.layer.count / count + 1) * branching, e.group * branching);
        sb_layers_work(l, bytes, count, make_batch, &e);
        gather_round(l, e.lanes, count);
        if (l->watcher != NULL && l->watcher->progress != NULL) {
            l->watcher->progress((int64_t)l->depth - 1,
                                 (double)(run->expanded - before) / (double)e.layer.count,
                                 l->watcher->context);
        }
    }
    sb_free(run, e.lanes, count * sizeof *e.lanes);
    return !has_failed(l);
}

// Where layers grow fast, the last one's children are much of all the work, and sorting them is
// wasted. So such a layer is first expanded just to look for a goal. It is counted once.
bool sb_layers_expand(layering *l) {
    sb_run *run = l->run;
    uint64_t size = last_layer(l)->count;
    if (l->watcher == NULL && size >= SCOUTED_IN_A_ROUND && size >= run->stored / 3) {
        uint64_t generated = run->generated;
        if (!expand_layer(l, true) || l->found) {
            return !has_failed(l);
        }
        run->expanded -= size;
        run->generated = generated;
    }
    return expand_layer(l, false);
}

static void sort_some_starts(void *context, size_t number, carver memory) {
    expansion *e = context;
    const census_space *space = e->l->space;
    size_t words = space->problem->key_words;
    lane *me = &e->lanes[number];
    lane_room room = lay_out(e, &me->batch, &memory);
    size_t count = min_size(space->start_count - me->quota, e->batch_keys);
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a task's carver has memory
    memcpy(room.keys, space->starts + me->quota * words, count * words * sizeof *room.keys);
    write_batch(&e->l->archive, &room, count);
    me->quota += count;
}

bool sb_layers_sort_starts(layering *l) {
    size_t count = l->space->start_count;
    lane only = {0}; // Its quota counts the starts that are done.
    expansion e = {.l = l, .page_bytes = sb_layers_page_bytes(l, count), .lanes = &only};
    while (only.quota < count && sb_layers_tidy_batches(l)) {
        sb_layers_work(l, fit_batches(&e, count, l->archive.block_keys), 1, sort_some_starts, &e);
        gather_round(l, &only, 1);
    }
    return !has_failed(l);
}
