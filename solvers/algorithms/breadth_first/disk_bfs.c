// BFS whose layers lie on disk. This is all that it needs of a kernel; containers/layered.h is the
// search.
#include "algorithms/dispatch.h"
#include "algorithms/parameters.h"
#include "containers/layered.h"
#include "kernel/kernel.h"

static size_t expand_keys(const void *context, const uint64_t *keys, size_t count,
                          uint64_t *restrict children) {
    const puzzle *p = context;
    size_t words = puzzle_words(p);
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        sb_move moves[PUZZLE_MAX_MOVES];
        made += puzzle_expand(p, keys + i * words, children + made * words, moves);
    }
    return made;
}

static size_t find_goal(const void *context, const uint64_t *keys, size_t count) {
    size_t position = 0;
    while (position < count && !puzzle_is_goal(context, keys + position * puzzle_words(context))) {
        position++;
    }
    return position;
}

static bool move_between(const void *context, const uint64_t *parent, const uint64_t *child,
                         sb_move *move) {
    return find_move(context, parent, child, move);
}

static sb_status search(sb_run *run, const puzzle *p, const uint64_t *start) {
    layered_space space = {.key_words = puzzle_words(p),
                           .most_children = puzzle_most_moves(p),
                           .spare_words = PUZZLE_MAX_MOVES * puzzle_words(p),
                           .starts = start,
                           .start_count = 1,
                           .context = p,
                           .expand = expand_keys,
                           .find_goal = find_goal,
                           .find_move = move_between};
    disk_traffic traffic;
    sb_status status = sb_layered_search(run, &space, &traffic);
    run->own.counters[COUNTER_DISK_HELD] = traffic.most_held;
    run->own.counters[COUNTER_DISK_READ] = traffic.read;
    run->own.counters[COUNTER_DISK_WRITTEN] = traffic.written;
    return status;
}

sb_status KERNEL_NAME(sb_disk_bfs)(sb_run *run) {
    return open_and_search(run, search);
}
